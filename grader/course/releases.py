"""The files under releases/, which say what was handed out.

Each student has a file of their own, so git merges the releases of two clones, and reports a
conflict only if they gave one student different numbers.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from grader.course.roster import id_key
from grader.errors import CourseError, GraderError

RELEASES = "releases"

_SUMMARY = "release.json"
_STUDENTS = "students"
_FORMER_NAMES = "former-names.json"


@dataclass
class Given:
    """An exercise's data, as a handout had it."""

    values: dict[str, Any] = field(default_factory=dict)
    formulas: dict[str, str] = field(default_factory=dict)  # of what JSON cannot hold, such as 1/3


@dataclass
class ReleasedStudent:
    id: str
    name: str
    email: str
    exercises: dict[str, Given]  # those with variants

    @classmethod
    def from_json(cls, id: str, name: str, email: str, exercises: Any) -> ReleasedStudent:
        given = {key: Given(**one) for key, one in exercises.items()}
        return cls(id.strip(), name, email, given)


@dataclass
class ReleasedExercise:
    parts: list[str]
    draw: str = ""  # a digest of all in its spec that decides a draw; empty without variants
    data: dict[str, Any] = field(default_factory=dict)  # what everyone got, without variants

    @property
    def has_numbers(self) -> bool:
        return bool(self.draw or self.data)


@dataclass
class Release:
    """An assignment's record. `secret` and `roster` are as they were when it was begun."""

    secret: str  # a fingerprint
    roster: list[str]
    exercises: dict[str, ReleasedExercise] = field(default_factory=dict)
    students: dict[str, ReleasedStudent] = field(default_factory=dict)  # by `id_key`

    @classmethod
    def from_json(cls, secret: str, roster: list[str], exercises: Any) -> Release:
        return cls(secret, roster, {key: ReleasedExercise(**one) for key, one in exercises.items()})


@dataclass
class FormerNames:
    """For each present name, the first one, which numbers are still drawn from."""

    assignments: dict[str, str] = field(default_factory=dict)
    exercises: dict[str, str] = field(default_factory=dict)
    students: dict[str, str] = field(default_factory=dict)  # all as `id_key` gives them


def released_assignments(root: Path) -> list[str]:
    return sorted(path.parent.name for path in (root / RELEASES).glob(f"*/{_SUMMARY}"))


def load_release(root: Path, assignment: str) -> Release | None:
    folder = root / RELEASES / assignment
    paths = sorted((folder / _STUDENTS).glob("*.json"))
    if not paths and not (folder / _SUMMARY).exists():
        return None
    release: Release = _read(root, folder / _SUMMARY, Release.from_json)
    for path in paths:
        student: ReleasedStudent = _read(root, path, ReleasedStudent.from_json)
        if release.students.setdefault(id_key(student.id), student) != student:
            raise CourseError(
                f"{RELEASES}/{assignment}/{_STUDENTS} has two different records of {student.id}. "
                "Keep the one that they were given."
            )
    return release


def save_release(root: Path, assignment: str, release: Release) -> None:
    """Write the files that differ. `forget_students` removes those that are no longer wanted."""
    folder = root / RELEASES / assignment
    exercises = {key: asdict(one) for key, one in release.exercises.items()}
    summary = {"secret": release.secret, "roster": release.roster, "exercises": exercises}
    _write(folder / _SUMMARY, summary)
    for student in release.students.values():
        _write(_student_path(root, assignment, student.id), asdict(student))


def forget_students(root: Path, assignment: str, students: list[str]) -> None:
    for student in students:
        _student_path(root, assignment, student).unlink(missing_ok=True)


def load_former_names(root: Path) -> FormerNames:
    path = root / RELEASES / _FORMER_NAMES
    former: FormerNames = _read(root, path, FormerNames) if path.exists() else FormerNames()
    return former


def release_files(root: Path, assignment: str) -> list[Path]:
    """All that another machine needs of releases/ to grade this assignment."""
    paths = [root / RELEASES / _FORMER_NAMES, *(root / RELEASES / assignment).rglob("*")]
    return sorted(path for path in paths if path.is_file())


def watched_paths(root: Path) -> list[str]:
    """One of them changes with any release. A folder stands for its files, which are replaced."""
    return [str(path) for pattern in ("*", "*/*") for path in (root / RELEASES).glob(pattern)]


def rename_assignment(root: Path, old: str, new: str) -> None:
    """Like the other renames, it may come before or after the edit, and needs no record."""
    source, target = root / RELEASES / old, root / RELEASES / new
    if source.is_dir():
        if target.exists() and not target.samefile(source):
            raise GraderError(
                f"Both {RELEASES}/{old} and {RELEASES}/{new} exist. "
                "Delete the one whose handouts nobody has."
            )
        source.rename(target)
    _keep_former_name(root, "assignments", old, new)


def rename_exercise(root: Path, old: str, new: str) -> None:
    found = {name: one for name, one in _all_releases(root) if old in one.exercises}
    if both := [name for name, one in found.items() if new in one.exercises and new != old]:
        raise GraderError(f"{both[0]} was released with both {old} and {new}.")
    for name, release in found.items():
        release.exercises = _with_key_renamed(release.exercises, old, new)
        for student in release.students.values():
            student.exercises = _with_key_renamed(student.exercises, old, new)
        save_release(root, name, release)
    _keep_former_name(root, "exercises", old, new)


def rename_student(root: Path, old: str, new: str) -> None:
    if (old_key := id_key(old)) == (new_key := id_key(new)):
        return
    found = {name: one for name, one in _all_releases(root) if old_key in one.students}
    if both := [name for name, one in found.items() if new_key in one.students]:
        raise GraderError(
            f"{both[0]} was released to both {old} and {new}. In {RELEASES}/{both[0]}/{_STUDENTS}, "
            "delete the file of the one whose handout was not used."
        )
    for name, release in found.items():
        release.students[old_key].id = new
        save_release(root, name, release)
        forget_students(root, name, [old])
    _keep_former_name(root, "students", old_key, new_key)


def _keep_former_name(root: Path, kind: str, old: str, new: str) -> None:
    former = asdict(load_former_names(root))
    names = former[kind]
    if old in names or new not in names:  # else this rename has been made already
        names[new] = names.pop(old, old)
    former[kind] = {name: first for name, first in sorted(names.items()) if name != first}
    _write(root / RELEASES / _FORMER_NAMES, former)


def _with_key_renamed[Record](mapping: dict[str, Record], old: str, new: str) -> dict[str, Record]:
    return {new if key == old else key: value for key, value in mapping.items()}


def _all_releases(root: Path) -> Iterator[tuple[str, Release]]:
    for name in released_assignments(root):
        if release := load_release(root, name):
            yield name, release


def _student_path(root: Path, assignment: str, student: str) -> Path:
    """A name that every file system keeps as it is, and apart from all others."""
    key = id_key(student)
    stem = re.sub(r"[^a-z0-9_@.+-]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)\b)", "_", key)[:50]
    if stem != key:
        stem += f"~{hashlib.sha256(key.encode()).hexdigest()[:10]}"
    return root / RELEASES / assignment / _STUDENTS / f"{stem}.json"


def _read(root: Path, path: Path, build: Any) -> Any:
    try:
        content = path.read_bytes()
        return build(**json.loads(content))
    except OSError as error:
        cause = f"cannot be read: {error.strerror}. Restore it"
    except ValueError, TypeError, AttributeError, RecursionError:
        cause = "is damaged. Restore it"
        if b"<<<<<<<" in content:
            cause = "has a merge conflict. Keep the side whose handouts were given out"
    raise CourseError(f"{path.relative_to(root).as_posix()} {cause}.")


def _write(path: Path, record: dict[str, Any]) -> None:
    text = _json_lines(record) + "\n"
    try:
        if path.exists() and path.read_text("utf-8", "replace") == text:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        (draft := path.with_name(f".{path.name}.part")).write_bytes(text.encode())
        draft.replace(path)
    except OSError as error:
        raise GraderError(f"Cannot write {path}: {error.strerror}.") from error


def _json_lines(value: Any, indent: str = "") -> str:
    """JSON with one key on a line, so that a matrix stays in one piece."""
    if not (isinstance(value, dict) and value):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    lines = (f"{inner}{_json_lines(key)}: {_json_lines(one, inner)}" for key, one in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
