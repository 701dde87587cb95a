"""Reads the dates that an LMS writes for people: a wall-clock time, with no zone."""

import re
from datetime import datetime

from grader.lms.names import words

# How each month's name begins in English, Hungarian, Russian, German, French, Spanish, Dutch
# and Italian. Spanish and French Tuesdays begin like March, so March is told by whole words.
_MONTHS = (
    "jan jän янв ene gen",
    "feb фев fév",
    "márc мар mär march mars marzo maart mrt",
    "apr ápr апр avr abr",
    "may máj мая май mai mei mag",
    "jun jún июн juin giu",
    "jul júl июл juil lug",
    "aug авг aoû ago",
    "sep szep сен set",
    "oct okt окт ott",
    "nov ноя",
    "dec дек dez déc dic",
)
_ISO = re.compile(r"(\d{4})\s*[-./年]\s*(\d\d?)\s*[-./月]\s*(\d\d?)(?!\d)")
_CLOCK = re.compile(
    r"(?<!\d)(\d\d?)[:_.]?([0-5]\d)(?::([0-5]\d))?\s*(?:([ap])\.?\s?m\.?|(de|du)\.)?$",
    re.IGNORECASE,
)


def read_wall_time(text: str) -> datetime | None:
    """None unless it has one reading: 03/04/2027 has two."""
    if not (clock := _CLOCK.search(text := text.strip())):
        return None
    hour, half = int(clock[1]), (clock[4] or clock[5] or "").lower()
    if half:
        hour = hour % 12 + 12 * (half in ("p", "du"))
    if not (date := _read_date(text[: clock.start()])):
        return None
    try:
        return datetime(*date, hour, int(clock[2]), int(clock[3] or 0))
    except ValueError:
        return None


def _read_date(text: str) -> tuple[int, int, int] | None:
    if numeric := _ISO.search(text):
        return int(numeric[1]), int(numeric[2]), int(numeric[3])
    months = {
        number
        for word in words(text)
        for number, starts in enumerate(_MONTHS, 1)
        if word.startswith(tuple(starts.split())) or (word, number) == ("mar", 3)
    }
    numbers = sorted(re.findall(r"\d+", text), key=len)
    if len(months) == 1 and [len(n) for n in numbers] in ([1, 4], [2, 4]):
        return int(numbers[1]), months.pop(), int(numbers[0])
    return None
