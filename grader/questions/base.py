"""What a question type provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from grader.authoring import Alternative, Cases, Follows, Hint, Mistake, Plot, Rule, Solution
from grader.messages import Words
from grader.results import Grid, Verdict
from grader.spec import Part, Text

_BLANKS = {"", "...", "…", "?", "??", "???", "~", "null", "todo", "[]", "{}"}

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
    reason: str = ""  # plain text, which never reveals the key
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


class Question:
    """One part of one paper. Building it checks the spec: ValueError names an author's error."""

    # JSON Schemas of the type's own keys in a spec, and those of them that must be there.
    OPTIONS: ClassVar[Mapping[str, Any]] = {}
    REQUIRED: ClassVar[tuple[str, ...]] = ()
    NEEDS_REFERENCE: ClassVar[bool] = True

    def __init__(self, part: Part) -> None:
        self.part = part
        self.options = part.options


class ValueQuestion[Answer](Question, ABC):
    """A question whose answer is a variable, or a key of answers.yaml."""

    def is_blank(self, raw: Any) -> bool:
        if isinstance(raw, str):
            return raw.strip().casefold() in _BLANKS or raw.strip() == "None"
        return raw is None or (isinstance(raw, list | tuple | set | dict) and not raw)

    @abstractmethod
    def read(self, raw: Any) -> Answer:
        """Read plain data or typed text, without the key. Raises Unreadable or Ambiguous."""

    def read_key(self, raw: Any) -> Answer:
        """Read the reference's answer, once, before any student's."""
        return self.read(raw)

    @abstractmethod
    def show(self, answer: Answer) -> str:
        """Say how the answer was read. Answers that show alike are grouped for review."""

    @abstractmethod
    def compare(self, answer: Answer, key: Answer) -> Judgement: ...

    def is_mistake(self, answer: Answer, wrong: Answer) -> bool:
        """Whether the answer makes the named mistake whose value is `wrong`."""
        return self.compare(answer, wrong).share == 1

    def check(self, answer: Answer) -> Judgement | None:
        """Say what can be said without the key, for a student's self-check."""
        return None

    def for_author(self, answer: Answer) -> Any:
        """The answer as rules, plots and follow-through receive it."""
        return answer
