"""All that the rest of the grader knows of a question type.

A `Question` has only the spec. With the key it makes a `Judge`, and for `verify` an `Audit`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from grader.authoring import Mistake
from grader.messages import Words
from grader.questions.answers import Answer, Binding
from grader.questions.base import Judgement, Key
from grader.results import PartResult
from grader.spec import Limits, Part, Text
from grader.text import Typed

if TYPE_CHECKING:  # a record's annotations would load even a lazy import
    from grader.intake.statements import Statement
    from grader.sandbox.process import Starter
    from grader.sandbox.session import Calls, Session

Public = Mapping[str, Any]  # what a handout has of a part's key, as JSON data
Example = list[tuple[Words, str]]  # rows of a label and a value
Order = Callable[[Sequence[str]], list[int]]  # from answers to their indices
Remark = tuple[str, str]  # a subject, and what `verify` says of it
Bound = Callable[[], AbstractContextManager[None]]  # stops an endless loop in a mutant


class Layout(Enum):
    """How far an answer reaches in answers.yaml."""

    PLAIN = auto()
    NESTED = auto()  # it may have keys of its own
    TEXT = auto()  # it may have any lines


class Question(ABC):
    """One part of one paper. Building it checks the spec: ValueError names an author's error."""

    OPTIONS: ClassVar[Mapping[str, Any]] = {}  # JSON Schemas of the type's own keys in a spec
    REQUIRED: ClassVar[tuple[str, ...]] = ()
    PUBLIC: ClassVar[tuple[str, ...]] = ()  # the keys that a handout may have
    NEEDS_REFERENCE: ClassVar[bool] = True  # whether the reference must define the part's name
    LAYOUT: ClassVar[Layout | None] = None  # None if answers.yaml cannot hold the answer

    starter = ""  # code that the author gives students to edit
    code_names: tuple[str, ...] = ()  # the student's names whose code is run and kept as the answer
    modules: tuple[str, ...] = ()  # if the answer is whole files or packages: bank.py, shapes

    def __init__(self, part: Part) -> None:
        self.part = part
        self.options = part.options

    @abstractmethod
    def judge(self, key: Key) -> Judge:
        """Check the key. Any exception is reported as an error in the reference."""

    @abstractmethod
    def audit(self, judge: Any) -> Audit:
        """`judge` is the one that this question made."""

    # The handout

    def public_options(self) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name in self.PUBLIC}

    def form(self, quote: str = "") -> Words:
        """What to give, as in "a whole number". `quote` is what text needs around it there."""
        return ""

    def default_prompt(self) -> Words:
        return ""

    def listed(self) -> Mapping[str, Text]:
        """What stands under the prompt, by label."""
        return {}

    def examples(self, public: Public) -> Iterable[Example]:
        return ()

    @abstractmethod
    def stub(self, public: Public, language: str) -> str:
        """What the notebook and the script have in place of the answer."""

    @abstractmethod
    def sheet_stub(self, remark: str, language: str) -> str:
        """The same for answers.yaml. `remark` is a comment that states the task."""

    # The self-check

    @abstractmethod
    def self_check(self, public: Public) -> Judge:
        """A judge that knows only what `Judge.public` gave."""

    @abstractmethod
    def success(self, public: Public, result: PartResult) -> Success:
        """What to say of an answer in which that judge found no fault."""

    def unchecked(self) -> Words:
        """What else grading looks at."""
        return ""

    # Finding the answer

    @abstractmethod
    def in_sheet(self, typed: Typed) -> Answer | None:
        """None if this entry of answers.yaml leaves the part unanswered."""

    @abstractmethod
    def in_program(self, binding: Binding) -> Answer | None:
        """None if this program leaves the part unanswered."""

    def rescued(self, statement: Statement) -> Typed | None:
        """The text of an assignment that failed, if it reads as an answer: `8 000`, `[A, C]`."""
        return None

    def read_alike(self, one: Answer, other: Answer) -> bool:
        """Whether two files' answers agree, apart from the code behind `code_names`."""
        return True

    # Review

    @classmethod
    def rubric(cls, part: Part) -> Mapping[str, Mapping[str, Any]]:
        """The `text` and `points` of what staff can tick, by id."""
        return {}

    def prose_in(self, result: PartResult) -> str:
        """The student's own words, which are shown as a text and compared for copying."""
        return ""

    def reading_order(self) -> Order | None:
        """What sorts the answers that wait for staff. By default the most common come first."""
        return None


class Success(NamedTuple):
    words: Words
    is_proved: bool = False  # else the answer only has the right form


@dataclass
class Finding:
    """All that a judge makes of one answer."""

    judgement: Judgement
    answer: str = ""  # how it was read
    behaviour: str = ""  # answers are grouped by this, else by how they were read
    plotted: list[Any] = field(default_factory=list)  # what a plot may see, if anything
    calls: tuple[Calls, ...] = ()  # into the student's code: the shown, then the hidden
    staff_note: str = ""
    # Adds a counterexample to the judgement. Its process has seen no hidden case.
    search: Callable[[Judgement, Session, Limits], Judgement] | None = None


class TellingKey(NamedTuple):
    """A key that a classmate with other numbers would hardly hit by chance."""

    value: Any
    read: Callable[[Typed], Any]  # raises Unreadable
    accepts: Callable[[Any], bool]  # what `read` gave


class Judge(ABC):
    """For a submission, every part's `run_shown` comes before any `run_hidden`.

    Once the student's process has seen one hidden case, nothing that it says may be quoted.
    """

    question: Question
    key: Key
    runs_reference: ClassVar[bool] = False  # in the sandbox, which `prepare` is then given

    def prepare(self, start: Starter) -> None:  # noqa: B027
        """Called before each submission or audit. CourseError names an author's error."""

    def libraries(self) -> Iterable[str]:
        """The modules that the student's process needs before its clock starts."""
        return ()

    def run_shown(self, answer: Answer, session: Session, limits: Limits) -> Any:
        """Whatever this returns is given to `run_hidden`."""
        return None

    def run_hidden(self, answer: Answer, session: Session, limits: Limits, shown: Any) -> Any:
        """Whatever this returns is given to `find`."""
        return shown

    @abstractmethod
    def find(self, answer: Answer, ran: Any, earlier: dict[str, Any]) -> Finding:
        """`earlier` has the student's answers that later parts may follow from; add this one."""

    def public(self) -> Public:
        """All that the handout gets of the key."""
        return {"by_rules": bool(self.key.rules)}

    def check_public(self, start: Starter) -> None:  # noqa: B027
        """Raises CourseError if the reference fails the self-check. Only if `runs_reference`."""

    def natural_points(self) -> float:
        """What an imported part is worth, once it is prepared."""
        return self.question.part.points

    def starter_files(self) -> Mapping[str, bytes]:
        """What the handout has of the question's `modules`."""
        return {}

    def shown_key(self) -> str:
        """The right answer as staff read it, if there is just one."""
        return ""

    def telling_key(self) -> TellingKey | None:
        return None


class Audit(ABC):
    """Judges the author's own answers, in the grader's process."""

    @abstractmethod
    def try_answer(self, answer: Any, earlier: Mapping[str, Any] | None = None) -> Judgement:
        """Judge an answer as a reference gives it."""

    @abstractmethod
    def try_mistakes(self) -> Iterable[tuple[Mistake, Judgement]]: ...

    def try_value(self, value: Any) -> Judgement:
        """Judge an answer that comes to this value."""
        return self.try_answer(value)

    def try_starter(self, given: str) -> Judgement | None:
        """Judge the starter as if a student had made a trivial change to it."""
        return None

    def rounding_faults(self, where: str) -> Iterable[str]:
        """How a right answer could fail on rounding. `where` names the variant, if any."""
        return ()

    def faults(self) -> Iterable[Remark]:
        """What only this type checks."""
        return ()

    def remarks(self) -> Iterable[Remark]:
        """The same, for what does not fail the audit."""
        return ()

    def on_trust(self) -> Iterable[Remark]:
        """Those of the remarks that say where a student's code is believed."""
        return ()

    def mutable_sources(self) -> Mapping[str, str]:
        """Files whose mutants `passes_with` tries, where the judge runs the reference itself."""
        return {}

    def passes_with(self, file: str, source: str) -> bool:
        raise NotImplementedError

    def passes(self, mutant: Any, bound: Bound) -> bool:
        return self.try_answer(mutant).share == 1

    @abstractmethod
    def is_shown_wrong(self, mutant: Any, drops_term: bool, bound: Bound) -> bool:
        """Whether there is proof that a mutant which passes differs from the reference."""
