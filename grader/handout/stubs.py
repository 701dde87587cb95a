"""What a student finds in place of each answer."""

import ast
import contextlib
import inspect
from collections.abc import Sequence

from grader.course.papers import Item
from grader.handout.extract import arity
from grader.messages import Message, Words, plural, show
from grader.questions.array import ArrayQuestion
from grader.questions.function_judge import FunctionJudge
from grader.questions.precision import Precision

_PROSE_TYPES = ("derivation", "written")


def is_prose(item: Item) -> bool:
    return item.part.type in _PROSE_TYPES


def python_stub(item: Item, language: str) -> str:
    name, judge = item.part.name, item.judge
    if isinstance(judge, FunctionJudge):
        starter: str = item.part.options.get("starter", "")
        return starter.strip("\n") or f"def {name}{_signature(judge)}:\n    ..."
    if is_prose(item):  # raw, so that LaTeX keeps its backslashes
        return f'{name} = r"""\n\n"""'
    wanted = show(what_to_give(item, quote='"'), language)
    return f"{name} = ..." + (wanted and f"  # {wanted}")


def what_to_give(item: Item, quote: str = "") -> Words:
    """The form of the answer. `quote` is what text needs around it in this kind of file."""
    options, question = item.part.options, item.judge.question
    match item.part.type:
        case "number" if options.get("integer"):
            return Message("a whole number")
        case "number":
            return _rounded(Message("a number"), Precision(options))
        case "array" if isinstance(question, ArrayQuestion) and question.shape:
            return _rounded(_lists(question.shape), Precision(options))
        case "choice":
            names = ", ".join(f"{quote}{name}{quote}" for name in options["options"])
            if options.get("multiple"):
                return Message("a list of any of {options}", options=names)
            return Message("one of {options}", options=names)
        case "expression":
            names = ", ".join(options.get("variables", ()))
            what = Message("a formula in {names}", names=names) if names else Message("a formula")
            return Message("{what}, between quotes", what=what) if quote else what
        case "derivation":
            start = " ".join(options["start"].split())
            return Message("a chain of equalities that starts from {start}", start=start)
    return ""


def _lists(shape: Sequence[int]) -> Message:
    *rows, length = shape
    if rows in ([], [1]):  # a single row may be written flat
        return plural("a list of {n} number", "a list of {n} numbers", length)
    what = plural("{n} number", "{n} numbers", length)
    for count in reversed(rows):
        what = plural("{n} list of {what}", "{n} lists of {what}", count, what=what)
    return what


def _rounded(what: Message, precision: Precision) -> Message:
    if (n := precision.decimals) is not None:
        return plural("{what} to {n} decimal", "{what} to {n} decimals", n, what=what)
    if n := precision.figures:
        return plural(
            "{what} to {n} significant figure", "{what} to {n} significant figures", n, what=what
        )
    return what


def _signature(judge: FunctionJudge) -> str:
    """The parameters that cases fill, with a default only where a case relies on it."""
    try:
        parameters = list(inspect.signature(judge.key.answer).parameters.values())
    except TypeError, ValueError:
        return "(*arguments)"
    always_given = min(len(case.arguments) for case in judge.cases)
    shown = []
    for index, parameter in enumerate(parameters[: arity(judge)]):
        if parameter.kind is parameter.VAR_POSITIONAL:
            shown.append(f"*{parameter.name}")
            break
        default = "" if index < always_given else f"={_literal(parameter.default)}"
        shown.append(parameter.name + default)
    return f"({', '.join(shown)})"


def _literal(value: object) -> str:
    with contextlib.suppress(ValueError, SyntaxError):
        ast.literal_eval(repr(value))
        return repr(value)
    return "None"
