"""Manual marks. Each is tied to the answer that it judged, and outlives every regrade."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.connection import now
from grader.gradebook.decision_files import decide
from grader.gradebook.decisions import Subject, Topic, in_force
from grader.gradebook.following import changing
from grader.gradebook.index import reindex
from grader.gradebook.mark_record import Mark, Scope
from grader.gradebook.overlay import answer_digest
from grader.gradebook.rubric import Rubric
from grader.gradebook.saves import own_marks, save_marks
from grader.gradebook.standing import Counted, standing_of
from grader.gradebook.students import id_of
from grader.results import SCORE_DECIMALS, UNDECIDED, PartResult
from grader.text import did_you_mean, points_text, printable

MAX_COMMENT = 5000


class Conflict(GraderError):
    """Someone else got there first. Nothing was changed."""


@dataclass(frozen=True)
class Marking:
    """What a person entered. With neither points nor ticks, it confirms the automatic result."""

    points: float | None = None  # the score; None leaves it to the ticks
    comment: str = ""
    ticks: tuple[str, ...] = ()


def read_points(text: str) -> float:
    from grader.questions.base import Unreadable
    from grader.questions.reading.numbers import read_number

    try:
        return round(float(read_number(text)), SCORE_DECIMALS)
    except Unreadable as error:
        raise GraderError(f"The points cannot be read. {error}") from None
    except OverflowError:
        raise GraderError("That is too many points.") from None


def is_unscored(automatic: PartResult, rubric: Rubric) -> bool:
    """Whether the ticks make the score, as the grader gave none for them to add to."""
    return rubric.stands_alone or automatic.verdict in UNDECIDED


def starting_points(automatic: PartResult, rubric: Rubric) -> float:
    """What ticks add to."""
    if rubric.from_full and is_unscored(automatic, rubric):
        return automatic.max_score
    return automatic.score


def set_marks(
    book: Gradebook,
    students: Iterable[str],
    part: str,
    marking: Marking,
    author: str,
    scope: Scope = Scope.STUDENT,
) -> None:
    """Give all of them the mark, or none."""
    if len(comment := printable(marking.comment.replace("\r\n", "\n").strip())) > MAX_COMMENT:
        raise GraderError(f"A comment may have {MAX_COMMENT:,} characters at most.")
    with changing(book):
        rubric, marks, change = book.rubric(part), {}, ""
        if not rubric.items.keys() >= set(marking.ticks):
            raise Conflict("A ticked item is no longer in the rubric.")
        for student in students:
            entry = counted_with(book, student, part).entry
            automatic = entry.result.parts[part]
            points = _own_points(part, automatic, marking, rubric)
            by_ticks = bool(marking.ticks) and points == starting_points(automatic, rubric)
            mark = Mark(
                points=points,
                ticks=tuple(name for name in rubric.items if name in marking.ticks),
                comment=comment,
                answer=answer_digest(automatic, entry.digest),
                submission=entry.digest,
                origin=entry.attempt.origin,
                automatic=automatic.score,
                max_score=automatic.max_score,
                author=author,
                marked_at=now(),
                scope=scope,
                by_ticks=by_ticks and is_unscored(automatic, rubric),
            )
            marks[student] = own_marks(book, student, part) | {mark.answer: mark}
            change = _describe(mark, rubric)
        if marking.ticks:
            set_rubric_start(book, part, rubric.from_full, "", author)
        save_marks(book, part, marks, change, author)


def set_rubric_start(book: Gradebook, part: str, from_full: bool, change: str, author: str) -> None:
    starts = in_force(book.db, book.name, Topic.RUBRIC_START)
    if [one.value for one in starts if one.subject.part == part] != [from_full]:
        subject = Subject(book.name, Topic.RUBRIC_START, part=part)
        decide(book.db, subject, from_full, change, author)


def _own_points(name: str, automatic: PartResult, marking: Marking, rubric: Rubric) -> float | None:
    """The points that are not the ticks', so that a changed item moves the score by as much."""
    if marking.points is not None:
        if not (math.isfinite(marking.points) and 0 <= marking.points <= automatic.max_score):
            raise GraderError(f"{name} is marked from 0 to {points_text(automatic.max_score)}.")
        return round(marking.points - rubric.worth(set(marking.ticks)), SCORE_DECIMALS)
    if marking.ticks:
        return starting_points(automatic, rubric)
    if automatic.verdict in UNDECIDED:
        raise GraderError(f"{name} has no automatic score to keep. Give points, or tick an item.")
    return None


def _describe(mark: Mark, rubric: Rubric) -> str:
    verb = "confirmed" if mark.points is None else "marked"
    ticks = f" ({', '.join(mark.ticks)})" if mark.ticks else ""
    score = points_text(mark.score(rubric, mark.max_score))
    return f"{verb} {score}{ticks}" + (mark.comment and f": {mark.comment}")


def clear_marks(book: Gradebook, students: Iterable[str], part: str, author: str) -> None:
    with changing(book):
        cleared: dict[str, dict[str, Mark]] = {student: {} for student in students}
        for student in cleared:
            if not own_marks(book, student, part):
                counted_with(book, student, part)
                raise GraderError(f"{id_of(book, student)} has no manual mark on {part}.")
        save_marks(book, part, cleared, "cleared the mark", author)


def set_apart(book: Gradebook, part: str, labels: Mapping[str, str], author: str) -> None:
    """Split a group: students with one label stay together. An empty label rejoins the group."""
    with changing(book):
        for student, label in labels.items():
            entry = counted_with(book, student, part).entry
            value = [answer_digest(entry.result.parts[part], entry.digest), label]
            subject = Subject(book.name, Topic.SPLIT, student, part)
            decide(book.db, subject, value if label else None, "", author)
        reindex(book, labels)


def confirm_unmarked(book: Gradebook, student: str, author: str) -> None:
    """Let the automatic results of a submission that is held as a whole count as they are."""
    with changing(book):
        if counted := standing_of(book, student).counted:
            for name, part in counted.result.parts.items():
                if not part.marked and part.verdict not in UNDECIDED:
                    set_marks(book, [student], name, Marking(), author)


def counted_with(book: Gradebook, student: str, part: str) -> Counted:
    """The student's attempt that counts, which has that part."""
    if (counted := standing_of(book, student).counted) is None:
        raise GraderError(f"{id_of(book, student)} has no result in {book.name} yet.")
    if part not in (parts := counted.result.parts):
        raise GraderError(f"'{part}' is not a graded part.{did_you_mean(part, parts)}")
    return counted
