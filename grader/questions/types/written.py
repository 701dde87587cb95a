"""`type: written`: prose, which only a person marks."""

from collections.abc import Mapping
from typing import Any

from grader.intake.quotes import unquote
from grader.messages import Message, plural
from grader.questions.base import TEXT_SCHEMA, Judgement, Unreadable
from grader.questions.interface import Layout, Order, Public, Success
from grader.questions.reading.assignments import right_side
from grader.questions.value_question import ValueQuestion
from grader.results import PartResult, Verdict
from grader.spec import Part
from grader.text import Typed, printable
lazy from grader.intake.statements import Statement
lazy from grader.questions.reading_order import similar_together

MAX_LENGTH = 50_000


class WrittenQuestion(ValueQuestion[str]):
    OPTIONS = {  # noqa: RUF012
        "rubric": {
            "description": "For staff only: what earns points, by a short id.",
            "type": "object",
            "additionalProperties": {
                "type": "object",
                "properties": {"text": TEXT_SCHEMA, "points": {"type": "number"}},
                "required": ["text", "points"],
                "additionalProperties": False,
            },
        }
    }
    NEEDS_REFERENCE = False
    LAYOUT = Layout.TEXT

    def success(self, public: Public, result: PartResult) -> Success:
        return Success(
            plural(
                "{n} word, for staff to mark",
                "{n} words, for staff to mark",
                len(result.answer.split()),
            )
        )

    @classmethod
    def rubric(cls, part: Part) -> Mapping[str, Mapping[str, Any]]:
        return dict(part.options.get("rubric", {}))

    def prose_in(self, result: PartResult) -> str:
        return result.answer

    def reading_order(self) -> Order:
        return similar_together

    def rescued(self, statement: Statement) -> Typed | None:
        """Only between quotes, as any code would pass for prose."""
        text = unquote(right_side(self.part.name, statement.text), keep_lines=True)
        return None if text is None else super().rescued(statement)

    def read(self, raw: Any) -> str:
        if isinstance(raw, list | tuple) and all(isinstance(line, str) for line in raw):
            raw = "\n".join(raw)
        if not isinstance(raw, str):
            raise Unreadable(Message("Write this answer as text, between quotes."))
        if len(raw) > MAX_LENGTH:
            raise Unreadable(
                Message("The answer is longer than {limit} characters.", limit=MAX_LENGTH)
            )
        return printable(raw.strip())

    def read_key(self, raw: Any) -> str:
        return ""

    def show(self, answer: str) -> str:
        return answer

    def compare(self, answer: str, key: str) -> Judgement:
        return Judgement(0, Message("A member of staff will mark this answer."), Verdict.REVIEW)


QUESTION = WrittenQuestion
