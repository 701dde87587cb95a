"""The base of every type whose answer is a variable, or a key of answers.yaml."""

from typing import Any

from grader.intake.quotes import restore_latex, unquote
from grader.messages import Message, show, words_of
from grader.questions.answers import Answer, Binding
from grader.questions.base import Ambiguous, Judgement, Key, Unreadable
from grader.questions.interface import Audit, Layout, Public, Success
from grader.questions.plain_data import show_data
from grader.questions.reading.assignments import bare, has_letter, right_side
from grader.questions.value_reader import ValueReader
from grader.results import PartResult, Verdict
from grader.sandbox.replies import Value
from grader.text import Typed, shorten
lazy from grader.intake.statements import Statement
lazy from grader.questions.value_judge import ValueAudit, ValueJudge


class ValueQuestion[Read](ValueReader[Read]):
    """A type needs only `read`, `show` and `compare`."""

    LAYOUT = Layout.PLAIN

    def judge(self, key: Key) -> ValueJudge:
        return ValueJudge(self, key)

    def audit(self, judge: ValueJudge) -> Audit:
        return ValueAudit(judge)

    def stub(self, public: Public, language: str) -> str:
        if self.LAYOUT is Layout.TEXT:  # raw, so that LaTeX keeps its backslashes
            return f'{self.part.name} = r"""\n\n"""'
        wanted = show(self.form(quote='"'), language)
        return f"{self.part.name} = ..." + (wanted and f"  # {wanted}")

    def sheet_stub(self, remark: str, language: str) -> str:
        return f"{remark}\n{self.part.name}: {'|' if self.LAYOUT is Layout.TEXT else ''}"

    def self_check(self, public: Public) -> ValueJudge:
        self.wording = str(public.get("wording", ""))
        return ValueJudge(self, key=None)

    def success(self, public: Public, result: PartResult) -> Success:
        return Success(Message("read as {answer}", answer=shorten(result.answer, 400)))

    def in_sheet(self, typed: Typed) -> Answer | None:
        return None if self.is_blank(typed) else Answer(raw=typed)

    def in_program(self, binding: Binding) -> Answer | None:
        held = binding.held
        if binding.own and (retyped := self._retyped(binding)):
            return retyped
        is_blank = held == "blank" or (isinstance(held, Value) and self.is_blank(held.data))
        if binding.failure and (is_blank or binding.was_stopped):
            return binding.blame()
        if is_blank or binding.is_given_function:
            return None
        if not isinstance(held, Value):
            return binding.refuse(
                Message("{name} must be a value, not a function.", name=binding.name)
            )
        raw = self.meant(held.data) if isinstance(held.data, str) else held.data
        return Answer(raw=raw, packed=held.packed)

    def _retyped(self, binding: Binding) -> Answer | None:
        """An answer that is clear as text, though not as Python."""
        last, held = binding.own[-1], binding.held
        if binding.failure:
            typed = self.rescued(last) if binding.may_be_text else None
        else:
            try:
                typed = self.misread(last, held.data if isinstance(held, Value) else None)
            except Ambiguous as error:
                return Answer(raw=last.text, fault=Judgement(0, words_of(error), Verdict.REVIEW))
        return None if typed is None else Answer(raw=typed)

    def meant(self, text: str) -> str:
        r"""A Python string as it was typed: in `"\frac"`, Python sees a form feed."""
        return restore_latex(text)

    def misread(self, statement: Statement, value: Any) -> Typed | None:
        """The text of an assignment that ran, but to another value. Raises Ambiguous."""
        return None

    def rescued(self, statement: Statement) -> Typed | None:
        code = right_side(self.part.name, statement.text)
        text = unquote(code, keep_lines=True)
        typed = Typed(bare(code) if text is None else text)
        try:
            self.read(typed)
        except Ambiguous:  # with a name in it, it is more likely code that failed
            return None if text is None and has_letter(typed) else typed
        except Unreadable:
            return None
        return None if self.is_blank(typed) else typed

    def read_alike(self, one: Answer, other: Answer) -> bool:
        if one.packed and other.packed:
            return one.packed == other.packed
        try:
            return self.show(self.read(one.raw)) == self.show(self.read(other.raw))
        except Exception:  # judging deals with it, at the cost of this part alone
            return show_data(one.raw).strip("'") == show_data(other.raw).strip("'")
