"""`type: value`: any plain data, such as a text, a truth value or a form with several fields."""

from typing import Any

from grader.questions.base import RIGHT, Judgement, ValueQuestion
from grader.questions.plain_data import Match, match, show_data
from grader.questions.precision import ATOL, refuse_tiny
from grader.questions.reading.data import as_compared, read_data
from grader.text import Typed


class DataQuestion(ValueQuestion[Any]):
    OPTIONS = {"tolerance": {"type": "number", "minimum": 0, "default": ATOL}}  # noqa: RUF012

    # The kind of each piece of the key, never its value, settles whether `007` is text.
    _like: Any = None

    def is_blank(self, raw: Any) -> bool:
        # An empty list may be the answer.
        return isinstance(raw, str) and raw.strip() not in ("[]", "{}") and super().is_blank(raw)

    def read(self, raw: Any) -> Any:
        return read_data(raw, self._like) if isinstance(raw, Typed) else raw

    def read_key(self, raw: Any) -> Any:
        if "tolerance" not in self.options:
            refuse_tiny(raw, "`tolerance`")
        self._like = raw
        return raw

    def show(self, answer: Any) -> str:
        return show_data(answer)

    def compare(self, answer: Any, key: Any) -> Judgement:
        answer, key = as_compared(answer, key)
        found = match(answer, key, self.options.get("tolerance", ATOL))
        if found is Match.SAME:
            return RIGHT
        fault = "does not have the right form" if found is Match.OTHER_SHAPE else "is not right"
        return Judgement(0, f"The answer {fault}.")
