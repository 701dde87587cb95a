"""Times as staff write them. A time without a zone is refused, never guessed."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from grader.messages import Message, Words, joined
from grader.text import closest, shorten

EXAMPLE = "2027-03-04 23:59 Europe/Budapest"

_TIME = re.compile(
    r"(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|\s+)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(\S*)"
)
_OFFSET = re.compile(r"(?:UTC|GMT)?([-+])([01]?\d):?([0-5]\d)?")


def read_zone(name: str) -> tzinfo:
    if name.upper() in ("Z", "UTC", "GMT"):
        return UTC
    if offset := _OFFSET.fullmatch(name):
        span = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(span if offset[1] == "+" else -span)
    try:
        if "/" in name:  # people write EST for a city that is on summer time
            return ZoneInfo(name)
    except ZoneInfoNotFoundError, ValueError, OSError:
        pass
    near = closest(name, (zone for zone in available_timezones() if "/" in zone))
    raise ValueError(
        f"'{shorten(name, 50)}' is not a time zone. "
        f"Give an offset such as +01:00, or a name such as {near or 'Europe/Budapest'}."
    )


def in_zone(wall_time: datetime, zone: tzinfo) -> datetime:
    """Attach the zone as a fixed offset, so that differences are in real time."""
    earlier, later = (wall_time.replace(tzinfo=zone, fold=n).utcoffset() for n in (0, 1))
    if earlier is None or earlier != later:
        raise ValueError(
            f"The clocks change around {wall_time:%Y-%m-%d %H:%M} in {zone}. Give an offset."
        )
    return wall_time.replace(tzinfo=timezone(earlier))


def on_the_clock(time: datetime, zone: tzinfo) -> datetime:
    """What the zone's clocks show at that time."""
    return time.astimezone(zone).replace(tzinfo=None)


def moved(time: datetime, span: timedelta, zone: tzinfo) -> datetime:
    """Move by the zone's clocks. Where they skip or repeat the new time, take the later reading."""
    wall_time = on_the_clock(time, zone) + span
    latest = max(wall_time.replace(tzinfo=zone, fold=n).astimezone(UTC) for n in (0, 1))
    return in_offset(latest, zone)


def in_offset(time: datetime, zone: tzinfo) -> datetime:
    """The same moment, with the offset that the zone has then."""
    return time.astimezone(timezone(time.astimezone(zone).utcoffset() or timedelta()))


def read_time(text: str, second: int = 59) -> datetime:
    """A deadline of 23:59 includes that whole minute, so the seconds default to 59."""
    return in_zone(*read_clock_and_zone(text, second))


def read_clock_and_zone(text: str, second: int = 59) -> tuple[datetime, tzinfo]:
    if not (found := _TIME.fullmatch(text.strip())):
        raise ValueError(f"'{shorten(text, 60)}' is not a time. Write it as {EXAMPLE}.")
    if not found[7]:
        raise ValueError(f"'{text}' has no time zone. Write it as {EXAMPLE}, or end it in +01:00.")
    year, month, day, hour, minute = map(int, found.groups()[:5])
    try:
        wall_time = datetime(year, month, day, hour, minute, int(found[6] or second))
    except ValueError as error:
        raise ValueError(f"'{text}' is not a time: {error}.") from None
    return wall_time, read_zone(found[7])


def time_text(time: datetime) -> str:
    offset = time.isoformat(timespec="minutes")[-6:] if time.utcoffset() else "UTC"
    return f"{time:%Y-%m-%d %H:%M} {offset}"


def span_text(seconds: float) -> Words:
    """Return "1 d 2 h 5 min", rounded up to the minute."""
    hours, minutes = divmod(-int(-seconds // 60), 60)
    days, hours = divmod(hours, 24)
    pieces = [Message("{n} d", n=days) if days else "", Message("{n} h", n=hours) if hours else ""]
    return joined(
        " ", [*pieces, Message("{n} min", n=minutes) if minutes or not any(pieces) else ""]
    )
