"""Tells which assignment a source answers, where staff did not say."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from grader.course.load import answer_names
from grader.errors import CourseError, GraderError
from grader.gradebook.assignments import best_score, present_name
from grader.gradebook.attempts import all_attempts, current
from grader.gradebook.connection import Database
from grader.intake.sources import FileRef, read_manifest, student_id
from grader.intake.unpack import WORK_FILE, unpack
from grader.lms.export import Export, Work
from grader.lms.names import letters
from grader.spec import Course
from grader.text import decode

_SAMPLE = 12  # submissions
_FEW = 3  # submissions, which may all be weak by chance
_POOR = 0.25  # of an assignment's parts
_READ_BYTES = 2 << 20  # of each file


@dataclass(frozen=True)
class _Evidence:
    """What one submission shows."""

    handout: str  # the assignment that its manifest names
    file_names: set[str]
    words: set[str]


def recognise_assignment(course: Course, db: Database, export: Export, is_upload: bool) -> str:
    """Stop rather than put one assignment's work into another's results or column."""
    step = max(1, len(export.works) // _SAMPLE)
    sample = [read for work in export.works[::step] if (read := _read(work, db)).words]
    parts = _parts_by_assignment(course)
    default = next(iter(course.assignments))
    if not sample or not parts:
        return default
    votes = Counter(name for one in sample for name in _likeliest(one, parts))
    if leaders := [name for name in parts if votes[name] and votes[name] == max(votes.values())]:
        titled = [name for name in leaders if _is_titled(course, name, export.title)]
        # One assignment may have all the parts of another, and more that nobody named.
        whole = [name for name in leaders if any(parts[name] <= one.words for one in sample)]
        is_telling = len(sample) >= _FEW or default not in leaders or default in whole
        leaders = titled or (whole if is_telling else []) or leaders
    if len(leaders) > 1 and (
        is_upload or default not in leaders or _would_replace(db, default, export)
    ):
        raise GraderError(
            f"These submissions fit {' and '.join(leaders)} alike. Name one with --assignment."
        )
    name = leaders[0] if leaders else default
    own = parts.get(name, set())
    if own and not any(one.handout == name for one in sample):
        found = max(len(own & one.words) for one in sample)
        _refuse_poor_fit(db, name, found, len(own), len(sample), is_upload)
    return name


def _read(work: Work, db: Database) -> _Evidence:
    files = unpack(work.attempts[-1].files).files
    texts = {
        name: decode(data[:_READ_BYTES]) for name, data in files.items() if WORK_FILE.search(name)
    }
    # In a notebook's JSON, a name may follow an escaped line break.
    words = {
        word for text in texts.values() for word in re.findall(r"\w+", text.replace(r"\n", " "))
    }
    words |= {f"{step.removesuffix('.py')}/" for name in texts for step in name.split("/")}
    said = read_manifest(files).get("assignment", "")
    names = {letters(student_id(name.rpartition("/")[2])) for name in texts}
    return _Evidence(said and present_name(db, said), names, words)


def _parts_by_assignment(course: Course) -> dict[str, set[str]]:
    """A slip in another assignment's spec must not stop this one."""
    by_exercise: dict[str, list[str]] = {}
    for exercise in {one for own in course.assignments.values() for one in own["exercises"]}:
        with suppress(CourseError):
            by_exercise[exercise] = answer_names(course, exercise)
    found = {
        name: {part for exercise in own["exercises"] for part in by_exercise.get(exercise, ())}
        for name, own in course.assignments.items()
    }
    return {name: parts for name, parts in found.items() if parts}


def _likeliest(evidence: _Evidence, parts: Mapping[str, set[str]]) -> Sequence[str]:
    """Those that explain the most of its names. Among them, one that its files are named after."""
    if evidence.handout in parts:
        return [evidence.handout]
    hits = {name: len(own & evidence.words) for name, own in parts.items()}
    best = [name for name in parts if hits[name] == max(hits.values()) > 0]
    return [name for name in best if letters(name) in evidence.file_names] or best


def _would_replace(db: Database, assignment: str, export: Export) -> bool:
    """Whether it has work under one of these ids that came from another folder or download."""

    def places_of(files: Iterable[FileRef]) -> set[tuple[str, ...]]:
        """The ends of their paths, as the course may have been moved since."""
        return {ref.path.parts[-2:] for ref in files if ref.path}

    places = {w.id: places_of(ref for one in w.attempts for ref in one.files) for w in export.works}
    return any(
        one.files and places[one.label].isdisjoint(places_of(one.files))
        for own in all_attempts(db, assignment).values()
        for one in current(own)
        if one.label in places
    )


def _is_titled(course: Course, name: str, title: str) -> bool:
    settings = course.assignments[name]
    own = settings.get("title", name)
    titles = [
        name,
        settings.get("lms_column", name),
        *([own] if isinstance(own, str) else own.values()),
    ]
    return bool(title) and letters(title) in map(letters, map(str, titles))


def _refuse_poor_fit(
    db: Database, name: str, found: int, parts: int, sampled: int, is_upload: bool
) -> None:
    if found and (found >= _POOR * parts or sampled < _FEW):
        return
    # Without an upload, the harm would be to the results that the assignment has already.
    if is_upload or (sampled >= _FEW and best_score(db, name) > 0.5):
        raise GraderError(
            f"These submissions do not look like any assignment of the course: they name "
            f"{found} of the {parts} parts of {name} at most. Nothing was recorded. "
            f"If they are meant for it, add --assignment {name}."
        )
