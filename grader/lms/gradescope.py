"""Gradescope: "Export Submissions" with its submission_metadata.yml, and the grades CSV."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

import yaml

from grader.course.times import read_time
from grader.errors import GraderError
from grader.intake.sources import clean_id
from grader.lms.export import Clues, Delivery, Export, Person, Work
from grader.lms.sheet import Column, GradeSheet, Seat, person_in
from grader.lms.tree import DAMAGE, Node
from grader.spreadsheet import Spreadsheet

NAME = "Gradescope"
METADATA = "submission_metadata.yml"

_UNUSED = (":results", ":history")  # nearly all of the file
_MAX_DEPTH = 100


def recognises(folder: Node) -> bool:
    return folder.has(METADATA)


def read_export(folder: Node, clues: Clues) -> Export:
    export = Export(NAME)
    nodes = {node.name: node for node in folder.children}
    for name, entry in _read_metadata(nodes.pop(METADATA, None)).items():
        entry = entry if isinstance(entry, dict) else {}
        people = people_of(entry.get(":submitters"), ":name", ":sid", ":email")
        if not people:
            continue
        node = nodes.pop(name, None)
        files = node.refs("" if node.is_folder else name) if node else ()
        attempt = Delivery(files, _time(entry.get(":created_at")))
        export.works.append(work_of(name.removeprefix("submission_"), people, attempt))
    export.strays = dict.fromkeys(nodes, f"{METADATA} names no student for it")
    return export


def people_of(listed: Any, name: str, *ids: str) -> tuple[Person, ...]:
    return tuple(
        Person(
            clean_id(str(one.get(name) or "")),
            tuple(clean_id(str(one[k])) for k in ids if one.get(k)),
        )
        for one in (listed if isinstance(listed, list) else [])
        if isinstance(one, dict)
    )


def work_of(submission: str, people: tuple[Person, ...], attempt: Delivery) -> Work:
    names = ", ".join(person.name for person in people)
    return Work(clean_id(submission), names, people, [attempt], names if len(people) > 1 else "")


def _time(written: Any) -> datetime | None:
    with suppress(ValueError):
        return read_time(str(written.get("utc") if isinstance(written, dict) else written))
    return None


def _read_metadata(node: Node | None) -> dict[str, Any]:
    """It repeats every autograder run's output, so it is streamed and never built whole."""
    if node is None:
        raise GraderError(f"A Gradescope export has a {METADATA}, and this has none.")
    try:
        with node.open() as stream:
            events = yaml.parse(stream, yaml.CBaseLoader)
            first = next((e for e in events if isinstance(e, yaml.NodeEvent)), None)
            data = _build(first, events, {}, 0, keep=True)
    except (yaml.YAMLError, *DAMAGE) as error:
        raise GraderError(f"{METADATA} cannot be read: {error}") from None
    if not isinstance(data, dict):
        raise GraderError(f"{METADATA} lists no submissions.")
    return data


def _build(
    event: Any, events: Iterator[Any], anchors: dict[str, Any], depth: int, keep: bool
) -> Any:
    if depth > _MAX_DEPTH:
        raise GraderError(f"{METADATA} is nested more than {_MAX_DEPTH} levels deep.")
    if event is None or isinstance(event, yaml.AliasEvent):
        return event and anchors.get(event.anchor or "")
    value: Any = getattr(event, "value", None)
    if isinstance(event, yaml.CollectionStartEvent):
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        value = {} if is_mapping else []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            item = _build(inner, events, anchors, depth + 1, keep)
            if is_mapping:
                wanted = keep and isinstance(item, str) and item not in _UNUSED
                entry = _build(next(events), events, anchors, depth + 1, wanted)
                value.update({item: entry} if wanted else {})
            elif keep:
                value.append(item)
    if event.anchor:
        anchors[event.anchor] = value
    return value


def read_gradebook(table: Spreadsheet) -> GradeSheet | None:
    if table.column("SID") is None:
        return None
    names = [table.column(title) for title in ("Name", "First Name", "Last Name")]
    ids = [table.column("SID"), table.column("Email")]
    seats = [Seat(row, person_in(table, row, names, ids)) for row in table.rows]
    columns = []
    for index, title in enumerate(table.titles):
        limit = "Max Points" if title == "Total Score" else f"{title} - Max Points"
        if (at := table.column(limit)) is not None:
            columns.append(Column(index, title, next((r[at] for r in table.rows if r[at]), "")))
    return GradeSheet(NAME, table, seats, columns) if columns else None
