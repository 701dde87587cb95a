"""`type: value`: any data, such as a text, a truth value, a table or a form with several fields."""

from dataclasses import dataclass, replace
from typing import Any

from grader.messages import Message, Words, sentences, words_of
from grader.questions import comparison
from grader.questions.base import RIGHT, Ambiguous, Judgement, Key, Unreadable
from grader.questions.data_forms import built_in, for_author, libraries_in, thawed
from grader.questions.difference import Difference, Match
from grader.questions.interface import Layout
from grader.questions.kinds import describe
from grader.questions.plain_data import grids, show_data, with_tables
from grader.questions.reading.data import read_data
from grader.questions.reading.sameness import as_compared
from grader.questions.tolerance import Tolerance, refuse_tiny
from grader.questions.value_question import ValueQuestion
from grader.questions.written_data import as_written, from_written
from grader.results import Verdict
from grader.sandbox.inside.standins import Foreign
from grader.spec import Part
from grader.text import Typed
lazy from grader.intake.statements import Statement
lazy from grader.questions.data_slips import Pair, find_data_slip, gauge


@dataclass(frozen=True)
class _TextOnly:
    """In a self-check, an answer that can be read only if the key turns out to be text."""

    text: str
    fault: Words


class DataQuestion(ValueQuestion[Any]):
    OPTIONS = comparison.TABLE_OPTIONS | {
        "tolerance": {"description": "Absolute.", "type": "number", "minimum": 0},
        "relative_tolerance": {"type": "number", "minimum": 0},
        "exact_text": {
            "description": "Letter case, spacing and notation count in text.",
            "type": "boolean",
            "default": False,
        },
    }
    PUBLIC = (*comparison.TABLE_OPTIONS, "tolerance", "relative_tolerance")
    LAYOUT = Layout.NESTED

    def __init__(self, part: Part) -> None:
        super().__init__(part)
        tolerance = Tolerance(part.options.get("tolerance"), part.options.get("relative_tolerance"))
        self.comparison = comparison.Comparison(tolerance, part.options)
        self.is_judged_by_rules = False
        # The kind of each piece of the key, never its value, settles whether `007` is text.
        self._like: Any = None
        self._key: Any = None
        self._has_key = False
        self._libraries: frozenset[str] = frozenset()

    def is_blank(self, raw: Any) -> bool:
        # An empty list may be the answer.
        return isinstance(raw, str) and raw.strip() not in ("[]", "{}") and super().is_blank(raw)

    def meant(self, text: str) -> str:
        return text  # a tab or a form feed may be what was asked for

    def rescued(self, statement: Statement) -> None:
        """Any code would pass for text."""

    def readable(self, sent: Any) -> Any:
        return thawed(sent)  # a table or a tensor is not just its numbers

    def read(self, raw: Any) -> Any:
        try:
            return read_data(raw, self._like) if isinstance(raw, Typed) else raw
        except Unreadable as error:
            if self._has_key:
                raise
            return _TextOnly(raw.strip(), words_of(error))

    def check(self, answer: Any) -> Judgement | None:
        if not isinstance(answer, _TextOnly):
            return None
        return Judgement(1, sentences(Message("It could be read only as text."), answer.fault))

    def expect(self, key: Key) -> None:
        self.is_judged_by_rules, self._has_key = bool(key.rules), True

    def read_key(self, raw: Any) -> Any:
        if (raw is None or self.is_blank(raw)) and not self.is_judged_by_rules:
            raise Unreadable(
                f"The key is {raw!r}, which cannot be told from an unanswered part. "
                "Ask for another value, or make it a `choice`."
            )
        if self.comparison.tolerance.is_default and not self.is_judged_by_rules:
            refuse_tiny([raw], "`relative_tolerance` or `tolerance`")
        order = self.options.get("row_order", None if comparison.is_ranking(raw) else False)
        self.comparison = replace(self.comparison.fitted(raw), dict_order=order)
        self._key, self._like, self._libraries = raw, as_written(raw), libraries_in(raw)
        return raw

    def show(self, answer: Any) -> str:
        return show_data(answer.text if isinstance(answer, _TextOnly) else answer)

    def for_author(self, answer: Any) -> Any:
        if isinstance(answer, _TextOnly):
            return answer.text
        return for_author(from_written(answer, self._key), self._libraries)

    def is_settled_by(self, answer: Any, wrong: Any) -> bool:
        """What the spec leaves open, such as the order of rows, a named mistake settles."""
        return self.is_mistake(answer, wrong)

    def _is_same(self, answer: Any, key: Any) -> bool:
        return self.comparison.of_whole(answer, key) is None

    def is_mistake(self, answer: Any, wrong: Any) -> bool:
        try:
            return self._is_same(self._as_read(answer, wrong), wrong)
        except Ambiguous:
            return False

    def _as_read(self, answer: Any, key: Any) -> Any:
        exact_text = self.options.get("exact_text", False)
        return from_written(as_compared(answer, as_written(key), self._is_same, exact_text), key)

    def compare(self, answer: Any, key: Any) -> Judgement:
        try:
            read = self._as_read(answer, key)
        except Ambiguous as doubt:  # as a judgement, it can be settled by a named mistake
            if self._is_same(from_written(answer, key), key):  # the text was a date, or NaN
                return RIGHT
            return Judgement(0, words_of(doubt), Verdict.REVIEW)
        if (found := self.comparison.of_whole(read, key)) is None:
            return RIGHT
        tables = with_tables({"answer": grids("", answer, spots=found.spots[:1])})
        if found.match is Match.UNDECIDED:
            return Judgement(0, found.undecided(), Verdict.REVIEW, tables=tables)
        try:
            diagnosis = self._diagnosis(Pair(read, key, found), found)
        except Exception:  # it is not worth a grade
            diagnosis = ""
        return Judgement(0, _reason(answer, found), tables=tables, diagnosis=diagnosis)

    def _diagnosis(self, pair: Pair, found: Difference) -> Words:
        if found.remark:
            return found.remark
        slip = find_data_slip([pair], typed=True)
        if found.cell:
            return sentences(found.locate(), slip.sure)
        return slip.sure or sentences(gauge(pair, self._is_same), slip.unsure)


def _reason(answer: Any, found: Difference) -> Words:
    if isinstance(answer, Foreign) and answer.kind == "iterator" and built_in(answer) == []:
        return Message(
            "The answer is an iterator with no items left. Store its items with `list(...)`."
        )
    if found.remark or found.cell or found.match is not Match.OTHER_SHAPE:
        return Message("The answer is not right.")
    return Message("The answer does not have the right form. It is {kind}.", kind=describe(answer))


QUESTION = DataQuestion
