"""How a type of value is read and compared."""

from abc import abstractmethod
from functools import cached_property
from typing import Any, ClassVar

from grader.questions.base import Diagnosis, Judgement, Key
from grader.questions.data_forms import for_reader
from grader.questions.interface import Question
from grader.spec import Text

_BLANKS = {"", "...", "…", "?", "??", "???", "~", "null", "todo", "[]", "{}"}


class ValueReader[Read](Question):
    # With few possible answers, a match with a classmate's key says nothing.
    HAS_FEW_ANSWERS: ClassVar[bool] = False

    @cached_property
    def wording(self) -> str:
        """The prompt, in all its languages. It may settle how an answer is read."""
        prompt = self.part.prompt
        return prompt if isinstance(prompt, str) else "\n".join(prompt.values())

    def is_blank(self, raw: Any) -> bool:
        if isinstance(raw, str):
            return raw.strip().casefold() in _BLANKS or raw.strip() == "None"
        return raw is None or (isinstance(raw, list | tuple | set | dict) and not raw)

    def readable(self, sent: Any) -> Any:
        """What `read` gets of a variable's value: a table or a tensor is just its numbers."""
        return sent if isinstance(sent, str) else for_reader(sent)

    @abstractmethod
    def read(self, raw: Any) -> Read:
        """Read plain data or typed text, without the key. Raises Unreadable or Ambiguous."""

    def expect(self, key: Key) -> None:
        """See all that the reference declares, before `read_key`."""

    def read_key(self, raw: Any) -> Read:
        """Read the reference's answer, once, before any student's."""
        return self.read(raw)

    @abstractmethod
    def show(self, answer: Read) -> str:
        """Say how the answer was read. Answers that show alike are grouped for review."""

    @abstractmethod
    def compare(self, answer: Read, key: Read) -> Judgement: ...

    def diagnose(self, answer: Read, key: Read) -> Diagnosis:
        """How an answer that has lost points stands to the key. It must not quote the key."""
        return Diagnosis()

    def explain(self, answer: Read, key: Read) -> Diagnosis:
        """The same where no hint gives the cause, so that a longer search for it pays."""
        return self.diagnose(answer, key)

    def placed(self, hint: Text, answer: Read, wrongs: list[Read]) -> Text:
        """The hint that these named mistakes earn, with the place in the answer that it means."""
        return hint

    def is_mistake(self, answer: Read, wrong: Read) -> bool:
        """Whether the answer makes the named mistake whose value is `wrong`."""
        return self.compare(answer, wrong).share == 1

    def is_settled_by(self, answer: Read, wrong: Read) -> bool:
        """Whether that mistake also decides an answer that `compare` left to a person."""
        return False

    def check(self, answer: Read) -> Judgement | None:
        """Say what can be said without the key, for a student's self-check."""
        return None

    def for_author(self, answer: Read) -> Any:
        """The answer as rules, plots and follow-through receive it."""
        return answer

    def rounding_faults(self, key: Read, where: str) -> list[str]:
        """How a right answer could fail on rounding, for the audit."""
        return []
