"""What grading produces. Every report, the gradebook and the server read these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self, TypedDict

from grader.messages import Message, Words, from_json, show, to_json

SCORE_DECIMALS = 4


class Verdict(StrEnum):
    CORRECT = "correct"
    PARTIAL = "partial"
    WRONG = "wrong"
    MISSING = "missing"
    INVALID = "invalid"
    ERROR = "error"
    TIMEOUT = "timeout"
    LIMIT = "limit"
    REVIEW = "review"
    GRADER_ERROR = "grader_error"


_VERDICTS = {verdict.value: verdict for verdict in Verdict}
_REQUIRED = ("exercise", "score", "max_score", "answer")  # in a record, even if empty
UNDECIDED = frozenset({Verdict.REVIEW, Verdict.GRADER_ERROR})
# Mistakes that cost points though the key may accept the answer.
FORBIDDEN_CODE = "forbidden_code"
MARKED_DOWN = "marked_down_by_staff"
NOT_BY_THE_KEY = frozenset({FORBIDDEN_CODE, MARKED_DOWN})
VERDICT_LABELS = {
    Verdict.CORRECT: Message("Correct"),
    Verdict.PARTIAL: Message("Partly right"),
    Verdict.WRONG: Message("Wrong"),
    Verdict.MISSING: Message("Not answered"),
    Verdict.INVALID: Message("Could not be read"),
    Verdict.ERROR: Message("Error in the code"),
    Verdict.TIMEOUT: Message("Out of time"),
    Verdict.LIMIT: Message("Over a limit"),
    Verdict.REVIEW: Message("Waiting for staff"),
    Verdict.GRADER_ERROR: Message("Waiting for staff"),
}
WORKED_SOLUTION = Message("Worked solution")
STAFF_COMMENT = Message("Comment from staff")
COUNTEREXAMPLE = Message("A small input on which it fails:")
_CASE_LABELS = {"input": Message("Input"), "expected": Message("Expected"), "got": Message("Got")}
_CASE_LABELS |= {"test": Message("Test"), "failure": Message("What happened")}


def case_label(key: str) -> Words:
    """The heading of one entry of a failing case."""
    return _CASE_LABELS.get(key) or key.capitalize()


class Grid(TypedDict):
    """A table as feedback draws it. Without rows, it is a line of text among tables."""

    caption: str
    rows: list[list[str]]  # the first holds the columns' labels
    labels: int  # how many cells at the start of each row are its labels
    # The row and the column of the first cell that differs, or empty. Without rows, the start
    # and the end of what is marked in the caption.
    marked: list[int]


def _case_lines(case: dict[str, str] | None, language: str) -> list[str]:
    return [f"{show(case_label(key), language)}: {text}" for key, text in (case or {}).items()]


@dataclass
class PartResult:
    """One part's grade. `hint` and `solution` are Markdown; other text may quote the student."""

    exercise: str
    verdict: Verdict
    score: float
    max_score: float
    reason: Words = ""
    hint: str = ""
    mistake: str = ""  # the id of the named mistake that matched
    answer: str = ""  # how a value was read
    file: str = ""  # the file that the answer came from
    cell: str = field(default="", kw_only=True)  # and its cell, as in "hw.ipynb, cell 3"
    case: dict[str, str] | None = None  # a failing shown case: input, expected, got
    curves: dict[str, list[list[float]]] | None = None  # label -> [xs, ys]
    # What a page draws in place of the text of "answer", or of an entry of `case`.
    tables: dict[str, list[Grid]] | None = field(default=None, kw_only=True)
    comment: str = ""  # from the member of staff who marked it
    marked: bool = False  # a person gave this score
    # These say something of the key. `reports.disclosure` decides when a student sees them.
    diagnosis: Words = ""
    counterexample: dict[str, str] | None = None  # like `case`, but none of the graded cases
    solution: str = ""
    withheld_hint: str = ""  # the general hint of an undecided part, in case staff mark it down
    published: bool = False  # the solution may be shown; never recorded
    # The rest is for staff, and is in nothing that a student receives.
    code: str = ""  # the statements that a function answer uses
    group: str = ""  # equal for answers that read or behave alike
    broken_rule: str = ""  # what the rule that `mistake` names says is wrong
    staff_note: str = ""

    @property
    def message(self) -> str:
        """All the feedback in English, for staff."""
        return self.message_in("en")

    def message_in(self, language: str) -> str:
        """All the feedback as one text, less the solution."""
        reason = show(self.reason, language)
        if not (self.hint or self.case or self.comment or self.diagnosis or self.counterexample):
            return reason
        lines = [reason, show(self.diagnosis, language), self.hint]
        lines += _case_lines(self.case, language)
        if self.counterexample:
            lines += [show(COUNTEREXAMPLE, language), *_case_lines(self.counterexample, language)]
        if self.comment:
            lines.append(f"{show(STAFF_COMMENT, language)}: {self.comment}")
        return "\n".join(filter(None, lines))

    @property
    def shown_solution(self) -> str:
        return self.solution if self.published else ""


@dataclass(frozen=True)
class Lateness:
    """What the late policy makes of one submission."""

    deadline: str  # this student's own; ISO 8601
    seconds: float | None  # past the deadline; None where there is no reliable time
    penalty: float = 0  # in points
    note: Words = ""  # for the student; empty if the work was on time


@dataclass
class StudentResult:
    id: str
    parts: dict[str, PartResult]
    name: str = ""
    variant_id: str = ""  # the identity that this student's numbers were drawn from
    language: str = "en"
    submitted_at: str = ""  # ISO 8601 with its offset, if the time is reliable
    notes: Sequence[Words] = field(default_factory=list)  # failed statements and unreadable files
    opened: bool = True  # false when no file of the submission could be read
    manifest: dict[str, str] = field(default_factory=dict)  # what the handout says; not trusted
    holds: tuple[str, ...] = ()  # why the source of the work keeps its total back
    doubt: str = ""  # why points lost on the `doubted` parts need a person
    doubted: list[str] = field(default_factory=list)
    late: Lateness | None = None  # worked out for each report, and never recorded

    @property
    def score(self) -> float:
        return round(sum([part.score for part in self.parts.values()]), SCORE_DECIMALS)

    @property
    def penalty(self) -> float:
        return self.late.penalty if self.late else 0

    @property
    def total(self) -> float:
        """The score less the late penalty: what is uploaded."""
        return round(self.score - self.penalty, SCORE_DECIMALS)

    @property
    def max_score(self) -> float:
        return round(sum([part.max_score for part in self.parts.values()]), SCORE_DECIMALS)

    @property
    def undecided_points(self) -> float:
        """What the parts that wait for a person could still add."""
        return sum(p.max_score - p.score for p in self.parts.values() if p.verdict in UNDECIDED)

    @property
    def in_doubt(self) -> bool:
        parts = (self.parts[name] for name in self.doubted if name in self.parts)
        return any(part.score < part.max_score and not part.marked for part in parts)

    @property
    def why_held(self) -> tuple[str, ...]:
        """The reasons, besides the parts' verdicts, to keep the total back."""
        return (*self.holds, self.doubt) if self.doubt and self.in_doubt else self.holds

    @property
    def held(self) -> bool:
        """Whether the total must wait for a person before it is uploaded."""
        undecided = not UNDECIDED.isdisjoint([part.verdict for part in self.parts.values()])
        return undecided or not self.opened or bool(self.why_held)

    def to_record(self) -> dict[str, Any]:
        """Return every lasting field as JSON data, the staff's included."""
        lasting = {key: value for key, value in vars(self).items() if key != "late"}
        parts = {
            name: {key: value for key, value in vars(part).items() if value or key in _REQUIRED}
            for name, part in self.parts.items()
        }
        for part in parts.values():
            if "reason" in part:
                part["reason"] = to_json(part["reason"])
            if "diagnosis" in part:
                part["diagnosis"] = to_json(part["diagnosis"])
            part.pop("published", None)
        return lasting | {"parts": parts, "notes": [to_json(note) for note in self.notes]}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        parts = {name: PartResult(**part) for name, part in record["parts"].items()}
        for part in parts.values():
            part.verdict = _VERDICTS[part.verdict]
            part.reason = from_json(part.reason)
            part.diagnosis = from_json(part.diagnosis)
        fields: dict[str, Any] = {**record, "parts": parts, "holds": tuple(record.get("holds", ()))}
        fields["notes"] = [from_json(note) for note in record.get("notes", ())]
        return cls(**fields)
