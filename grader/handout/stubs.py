"""What a student finds in place of each answer."""

import ast
import contextlib
import inspect

from grader.course.papers import Item
from grader.handout.extract import arity
from grader.questions.array import ArrayQuestion
from grader.questions.function_judge import FunctionJudge
from grader.questions.precision import Precision

_PROSE_TYPES = ("derivation", "written")


def is_prose(item: Item) -> bool:
    return item.part.type in _PROSE_TYPES


def python_stub(item: Item) -> str:
    name, judge = item.part.name, item.judge
    if isinstance(judge, FunctionJudge):
        starter: str = item.part.options.get("starter", "")
        return starter.strip("\n") or f"def {name}{_signature(judge)}:\n    ..."
    if is_prose(item):  # raw, so that LaTeX keeps its backslashes
        return f'{name} = r"""\n\n"""'
    wanted = what_to_give(item, quote='"')
    return f"{name} = ..." + (wanted and f"  # {wanted}")


def what_to_give(item: Item, quote: str = "") -> str:
    """The form of the answer. `quote` is what text needs around it in this kind of file."""
    options, question = item.part.options, item.judge.question
    match item.part.type:
        case "number":
            return "a whole number" if options.get("integer") else f"a number{Precision(options)}"
        case "array" if isinstance(question, ArrayQuestion) and question.shape:
            *rows, length = question.shape
            rows = [] if rows == [1] else rows  # a single row may be written flat
            lists = "".join(f"{count} list{'s' * (count > 1)} of " for count in rows)
            return f"{lists or 'a list of '}{length} number{'s' * (length > 1)}{Precision(options)}"
        case "choice":
            names = ", ".join(f"{quote}{name}{quote}" for name in options["options"])
            return f"a list of any of {names}" if options.get("multiple") else f"one of {names}"
        case "expression":
            names = ", ".join(options.get("variables", ()))
            return f"a formula{names and ' in '}{names}{quote and ', between quotes'}"
        case "derivation":
            return f"a chain of equalities that starts from {' '.join(options['start'].split())}"
    return ""


def _signature(judge: FunctionJudge) -> str:
    """The parameters that cases fill, with a default only where a case relies on it."""
    try:
        parameters = list(inspect.signature(judge.key.answer).parameters.values())
    except (TypeError, ValueError):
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
