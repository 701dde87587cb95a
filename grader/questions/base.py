"""A key, and a judgement against it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from grader.authoring import Alternative, Cases, Follows, Hint, Mistake, Plot, Rule, Solution
from grader.messages import Words
from grader.results import Grid, Verdict
from grader.spec import Exercise, Text

TEXT_SCHEMA = {
    "description": "Markdown, or a mapping from language code to Markdown.",
    "type": ["string", "object"],
    "additionalProperties": {"type": "string"},
    "propertyNames": {"pattern": "^[a-z]{2,3}(-[A-Za-z]+)?$"},
    "minProperties": 1,
}


class Unreadable(Exception):
    """The answer cannot be read, so it is `invalid`. The message is for the student."""


class Ambiguous(Unreadable):
    """The answer has two readings that differ, so it goes to `review`."""


@dataclass(frozen=True)
class Judgement:
    share: float  # of the part's points, from 0 to 1
    reason: Words = ""  # plain text, which never reveals the key
    verdict: Verdict | None = None  # by default it follows from the share
    hints: tuple[Text, ...] = ()  # the author's Markdown
    mistake: str = ""
    case: dict[str, str] | None = None
    tables: dict[str, list[Grid]] | None = None  # as in PartResult
    # How the answer stands to the key: a slip, "too large", how many entries are wrong. It goes
    # here and not in `reason`, as it is kept from a student who can still resubmit.
    diagnosis: Words = ""
    # A failing input that is none of the graded cases: input, expected, got.
    counterexample: dict[str, str] | None = None


RIGHT = Judgement(1)


class Diagnosis(NamedTuple):
    finding: Words = ""  # what is sure
    advice: Words = ""  # what may have caused it; an author's hint takes its place


class Origin(NamedTuple):
    """The reference that a key comes from."""

    exercise: Exercise
    path: Path
    source: str
    data: Mapping[str, Any]  # the variant that it ran on


@dataclass
class Key:
    """All that the reference says about one part."""

    answer: Any = None
    seed: int = 0
    cases: list[Cases] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    follows: list[Follows] = field(default_factory=list)
    alternatives: list[Alternative] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    solutions: list[Solution] = field(default_factory=list)
    origin: Origin | None = None
    names: Mapping[str, Any] = field(default_factory=dict)  # all that the reference defined
