"""`type: written`: prose, which only a person marks."""

from typing import Any

from grader.questions.base import TEXT_SCHEMA, Judgement, Unreadable, ValueQuestion
from grader.results import Verdict
from grader.text import printable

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

    def read(self, raw: Any) -> str:
        if isinstance(raw, list | tuple) and all(isinstance(line, str) for line in raw):
            raw = "\n".join(raw)
        if not isinstance(raw, str):
            raise Unreadable("Write this answer as text, between quotes.")
        if len(raw) > MAX_LENGTH:
            raise Unreadable(f"The answer is longer than {MAX_LENGTH:,} characters.")
        return printable(raw.strip())

    def read_key(self, raw: Any) -> str:
        return ""

    def show(self, answer: str) -> str:
        return answer

    def compare(self, answer: str, key: str) -> Judgement:
        return Judgement(0, "A member of staff will mark this answer.", Verdict.REVIEW)
