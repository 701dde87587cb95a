"""Keeps the log of decisions and its copy in `decisions/` alike, so that it travels by git."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from grader.errors import GraderError
from grader.gradebook.connection import Database, now
from grader.gradebook.decisions import Decision, Subject, Topic, add, read_rows, standing_ids
from grader.text import decode

FOLDER = "decisions"

_ENDING = ".jsonl"
_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")  # both sides are simply kept


def decide(db: Database, subject: Subject, value: Any, change: str, author: str) -> None:
    """Call it within a transaction, whose commit writes the line."""
    add(db, [Decision(subject, value, change, author, now(), standing_ids(db, subject))])
    db.before_commit.add(sync)


def sync(db: Database) -> None:
    """Take in the lines that are new, and write those that the files lack."""
    folder = db.state.parent / FOLDER
    if _stamps(folder) == _known_stamps(db) and not _has_unwritten(db):
        return
    with db.transaction():
        if (stamps := _stamps(folder)) != _known_stamps(db):
            _take_in(db, [one for name in stamps for one in _read(folder / name)])
        if not db.is_draft:
            stamps |= _append(folder, read_rows(db, "NOT written", []))
        db.execute("UPDATE decisions SET written = 1 WHERE NOT written")
        db.execute("DELETE FROM decision_files")
        db.execute_many("INSERT INTO decision_files VALUES (?, ?)", stamps.items())


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns}"


def _stamps(folder: Path) -> dict[str, str]:
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    return {n: _stamp(os.stat(folder / n)) for n in names if n.endswith(_ENDING) and n[0] != "."}


def _known_stamps(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT name, stamp FROM decision_files"))


def _has_unwritten(db: Database) -> bool:
    return bool(db.value("SELECT 1 FROM decisions WHERE NOT written"))


def _take_in(db: Database, decisions: list[Decision]) -> None:
    known = set(db.column("SELECT id FROM decisions"))
    filed = {one.id: one for one in decisions}
    new = sorted((filed[id] for id in filed.keys() - known), key=lambda one: (one.at, one.id))
    add(db, new)
    db.execute("UPDATE decisions SET written = 1 WHERE NOT written")
    lacking = ([id] for id in known - filed.keys())
    db.execute_many("UPDATE decisions SET written = 0 WHERE id = ?", lacking)
    changed = {one.subject.assignment for one in new if one.subject.topic != Topic.UPLOAD}
    query = "UPDATE assignments SET indexed = NULL WHERE assignment = ?"
    db.execute_many(query, ([name] for name in changed))


def _read(path: Path) -> Iterator[Decision]:
    for number, line in enumerate(decode(path.read_bytes()).split("\n"), 1):
        if not line.strip() or line.startswith(_CONFLICT_MARKERS):
            continue
        try:
            fields = json.loads(line)
            decision = Decision(
                Subject(*(fields.get(name, "") for name in Subject._fields)),
                fields.get("value"),
                fields.get("change", ""),
                fields.get("author", ""),
                fields.get("at", ""),
                tuple(fields.get("replaces", ())),
            )
            is_whole = decision.id == fields["id"]
        except ValueError, TypeError, KeyError, AttributeError, RecursionError:
            is_whole = False
        if not is_whole:
            raise GraderError(
                f"{FOLDER}/{path.name}, line {number} was edited or cut off. Restore it from git, "
                "or delete it. Decisions are changed with `grader mark` and `grader extend`."
            )
        yield decision


def _line(decision: Decision) -> str:
    fields = {"at": decision.at, "author": decision.author} | decision.subject._asdict()
    fields |= {"change": decision.change, "value": decision.value, "replaces": decision.replaces}
    given = {name: value for name, value in fields.items() if value not in (None, "", ())}
    return json.dumps(given | {"id": decision.id}, ensure_ascii=False) + "\n"


def _append(folder: Path, decisions: list[Decision]) -> dict[str, str]:
    """Return the new stamps. Uploads have a file of their own, as CI writes to that one."""
    lines = defaultdict(list)
    for one in decisions:
        kind = ".uploads" if one.subject.topic == Topic.UPLOAD else ""
        lines[quote(one.subject.assignment, safe="") + kind + _ENDING].append(_line(one))
    if lines and not (attributes := folder / ".gitattributes").exists():
        folder.mkdir(exist_ok=True)
        attributes.write_text(f"*{_ENDING} merge=union\n")
    for name, new in lines.items():
        _append_whole(folder / name, "".join(new).encode(errors="backslashreplace"))
    return {name: _stamp(os.stat(folder / name)) for name in lines}


def _append_whole(path: Path, content: bytes) -> None:
    with open(path, "a+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        if size and os.pread(file.fileno(), 1, size - 1) != b"\n":
            content = b"\n" + content
        if file.write(content) != len(content):
            file.truncate(size)
            raise GraderError(f"There is no room on the disk for {FOLDER}/{path.name}.")
