"""Lays manual marks over automatic results."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.gradebook.book import Gradebook
from grader.gradebook.decisions import Topic, in_force
from grader.gradebook.mark_record import Mark
from grader.gradebook.rubric import Rubric
from grader.gradebook.settled import SETTLED
from grader.messages import Message, amount, reworded, sentences, show
from grader.results import MARKED_DOWN, UNDECIDED, PartResult, StudentResult, Verdict
from grader.spec import translate
from grader.text import points_text

Marks = dict[str, dict[str, Mark]]  # one student's, by part and then by answer


def answer_digest(part: PartResult, submission_digest: str) -> str:
    """Where no answer was found, a mark judges the submission as a whole."""
    judged = (part.answer, part.code) if part.answer or part.code else submission_digest
    return hashlib.sha256(ascii(judged).encode()).hexdigest()[:32]


def read_marks(book: Gradebook, student: str) -> Marks:
    marks: Marks = defaultdict(dict)
    for decision in in_force(book.db, book.name, Topic.MARK, student):
        part, mark = decision.subject.part, Mark.from_value(decision.value)
        if other := marks[part].get(mark.answer):
            mark = replace(mark, rival=other.rival or mark.rival)
            if (other.points, other.ticks) != (mark.points, mark.ticks):
                mark = replace(mark, rival=_gave(other, book.rubric(part)))
        marks[part][mark.answer] = mark
    return dict(marks)


def on_same_answers(marks: Marks, result: StudentResult, digest: str) -> dict[str, Mark]:
    return {
        name: mark
        for name in marks.keys() & result.parts.keys()
        if (mark := marks[name].get(answer_digest(result.parts[name], digest)))
    }


def bearing_on(marks: Marks, result: StudentResult, digest: str) -> dict[str, Mark]:
    """For each part, the mark on this answer; else on these files; else the latest."""
    nearest = {
        name: max(own.values(), key=lambda one: (one.submission == digest, one.marked_at))
        for name, own in marks.items()
        if name in result.parts
    }
    return nearest | on_same_answers(marks, result, digest)


def overlay(
    book: Gradebook, result: StudentResult, digest: str, marks: Mapping[str, Mark]
) -> StudentResult:
    if not marks:
        return result
    parts = result.parts | {
        name: _marked(result.parts[name], mark, digest, book.rubric(name), result.language)
        for name, mark in marks.items()
    }
    # Staff who marked every part have dealt with a file that the grader could not open.
    opened = result.opened or all(part.marked for part in parts.values())
    result = replace(result, parts=parts, opened=opened)
    if result.notes and not result.held:
        result.notes = [left for note in result.notes if (left := reworded(note, SETTLED))]
    return result


def _marked(part: PartResult, mark: Mark, digest: str, rubric: Rubric, language: str) -> PartResult:
    """A marked part has a `staff_note` only if the mark should be looked at again."""
    same_answer = mark.answer == answer_digest(part, digest)
    same_work = same_answer or mark.submission == digest
    if mark.rival and same_work:
        reason = Message("Two members of staff marked this differently, so they will look again.")
        return _suspended(part, reason, [mark.rival, _gave(mark, rubric)])
    if mark.points is None:
        if same_work and part.score == mark.automatic and part.verdict not in UNDECIDED:
            return replace(part, comment=mark.comment, marked=True, staff_note="")
        return part
    if not same_work and part.verdict is Verdict.GRADER_ERROR:
        return part  # the answer may well be the same; the fault must be seen first
    if cause := _why_it_lapsed(part, mark, rubric, same_work):
        return _suspended(part, cause, [_gave(mark, rubric)])
    score, note = mark.score(rubric, part.max_score), ""
    if part.score > max(score, mark.automatic):
        note = f"Since it was marked, the automatic score rose to {points_text(part.score)}."
    elif not same_answer:
        note = "Since it was marked, the same files are read differently."
    if score == part.max_score:
        part = replace(
            part, reason="", hint="", withheld_hint="", case=None, mistake="", tables=None
        )
        part = replace(part, diagnosis="", counterexample=None)
    elif part.verdict is Verdict.CORRECT:
        part = replace(part, reason="", mistake=MARKED_DOWN)
    elif part.verdict is Verdict.GRADER_ERROR or (
        part.verdict is Verdict.REVIEW and part.answer and rubric.stands_alone
    ):
        part = replace(part, reason="")  # it does not say why points are lost
    ticked = "\n".join(
        f"- {translate(item.text, language).strip()} "
        f"({show(amount(signed(item.points)), language)})"
        for name, item in rubric.items.items()
        if name in mark.ticks
    )
    verdict = Verdict.PARTIAL if score else Verdict.WRONG
    return replace(
        part,
        verdict=Verdict.CORRECT if score == part.max_score else verdict,
        score=score,
        reason=sentences(reworded(part.reason, SETTLED), Message("Marked by staff.")),
        hint="\n\n".join(filter(None, [part.hint, part.withheld_hint, ticked])),
        comment=mark.comment,
        marked=True,
        staff_note=note,
    )


def _why_it_lapsed(part: PartResult, mark: Mark, rubric: Rubric, same_work: bool) -> Message | None:
    if not same_work:
        return Message("The answer changed after it was marked, so staff will look at it again.")
    if any(tick not in rubric.items for tick in mark.ticks):
        return Message(
            "An item was taken out of the rubric after it was marked, "
            "so staff will look at it again."
        )
    if mark.points and mark.max_score != part.max_score:
        return Message(
            "The part's points changed after it was marked, so staff will look at it again."
        )
    return None


def _gave(mark: Mark, rubric: Rubric) -> str:
    score = f"{points_text(mark.score(rubric, mark.max_score))} of {points_text(mark.max_score)}"
    return f"{mark.author} gave {score} on {mark.marked_at[:10]}."


def _suspended(part: PartResult, reason: Message, notes: Sequence[str]) -> PartResult:
    """The mark is kept, but does not count until a person has looked again."""
    return replace(part, verdict=Verdict.REVIEW, reason=reason, staff_note=" ".join(notes))


def signed(points: float) -> str:
    return f"{'−' if points < 0 else '+'}{points_text(abs(points))}"
