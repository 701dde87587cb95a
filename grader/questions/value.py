"""`type: value`: any plain data, such as a text, a truth value or a form with several fields."""

from typing import Any

from grader.questions.base import RIGHT, Judgement, ValueQuestion
from grader.questions.plain_data import Match, match, show_data
from grader.questions.precision import ATOL, refuse_tiny
from grader.questions.reading.data import read_data
from grader.questions.reading.sameness import as_compared
from grader.text import Typed


class DataQuestion(ValueQuestion[Any]):
    OPTIONS = {  # noqa: RUF012
        "tolerance": {"type": "number", "minimum": 0, "default": ATOL},
        "exact_text": {
            "description": "Letter case, spacing and notation count in text.",
            "type": "boolean",
            "default": False,
        },
    }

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

    def _match(self, answer: Any, key: Any) -> Match:
        return match(answer, key, self.options.get("tolerance", ATOL))

    def _is_same(self, answer: Any, key: Any) -> bool:
        return self._match(answer, key) is Match.SAME

    def compare(self, answer: Any, key: Any) -> Judgement:
        answer = as_compared(answer, key, self._is_same, self.options.get("exact_text", False))
        found = self._match(answer, key)
        if found is Match.SAME:
            return RIGHT
        fault = "does not have the right form" if found is Match.OTHER_SHAPE else "is not right"
        return Judgement(0, f"The answer {fault}.")
