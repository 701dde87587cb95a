"""What grading produces. Every report, the gradebook and the server read these."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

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


UNDECIDED = frozenset({Verdict.REVIEW, Verdict.GRADER_ERROR})


@dataclass
class PartResult:
    """One part's grade. Only `hint` is Markdown; other text may quote the student."""

    exercise: str
    verdict: Verdict
    score: float
    max_score: float
    reason: str = ""
    hint: str = ""
    mistake: str = ""  # the id of the named mistake that matched
    answer: str = ""  # how a value was read
    file: str = ""  # the file that the answer came from
    case: dict[str, str] | None = None  # a failing shown case: input, expected, got
    curves: dict[str, list[list[float]]] | None = None  # label -> [xs, ys]
    comment: str = ""  # from the member of staff who marked it
    marked: bool = False  # a person gave this score
    # The rest is for staff, and is in nothing that a student receives.
    code: str = ""  # the statements that a function answer uses
    group: str = ""  # equal for answers that read or behave alike
    staff_note: str = ""

    @property
    def message(self) -> str:
        """All the feedback as one text."""
        case = [f"{label.capitalize()}: {text}" for label, text in (self.case or {}).items()]
        return "\n".join(filter(None, [self.reason, self.hint, *case, self.comment]))


@dataclass(frozen=True)
class Lateness:
    """What the late policy makes of one submission."""

    deadline: str  # this student's own; ISO 8601
    seconds: float | None  # past the deadline; None where there is no reliable time
    penalty: float = 0  # in points
    note: str = ""  # for the student; empty if the work was on time


@dataclass
class StudentResult:
    id: str
    parts: dict[str, PartResult]
    name: str = ""
    variant_id: str = ""  # the identity that this student's numbers were drawn from
    language: str = "en"
    submitted_at: str = ""  # ISO 8601 with its offset, if the time is reliable
    notes: list[str] = field(default_factory=list)  # failed statements and unreadable files
    opened: bool = True  # false when no file of the submission could be read
    manifest: dict[str, str] = field(default_factory=dict)  # what the handout says; not trusted
    # These two are worked out for each report, and never recorded.
    late: Lateness | None = None
    holds: tuple[str, ...] = ()  # reasons, besides the parts, to keep the total back

    @property
    def score(self) -> float:
        return round(sum(part.score for part in self.parts.values()), SCORE_DECIMALS)

    @property
    def penalty(self) -> float:
        return self.late.penalty if self.late else 0

    @property
    def total(self) -> float:
        """The score less the late penalty: what is uploaded."""
        return round(self.score - self.penalty, SCORE_DECIMALS)

    @property
    def max_score(self) -> float:
        return round(sum(part.max_score for part in self.parts.values()), SCORE_DECIMALS)

    @property
    def undecided_points(self) -> float:
        """What the parts that wait for a person could still add."""
        return sum(p.max_score - p.score for p in self.parts.values() if p.verdict in UNDECIDED)

    @property
    def held(self) -> bool:
        """Whether the total must wait for a person before it is uploaded."""
        undecided = any(part.verdict in UNDECIDED for part in self.parts.values())
        return undecided or not self.opened or bool(self.holds)

    def to_record(self) -> dict[str, Any]:
        """Return every lasting field as JSON data, the staff's included."""
        lasting = {key: value for key, value in vars(self).items() if key not in ("late", "holds")}
        return lasting | {"parts": {name: vars(part) for name, part in self.parts.items()}}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        parts = {
            name: PartResult(**part | {"verdict": Verdict(part["verdict"])})
            for name, part in record["parts"].items()
        }
        fields: dict[str, Any] = {**record, "parts": parts}
        return cls(**fields)
