"""The question types, by the name that a spec's `type` gives them."""

from grader.questions.array import ArrayQuestion
from grader.questions.base import Question
from grader.questions.choice import ChoiceQuestion
from grader.questions.derivation import DerivationQuestion
from grader.questions.expression import ExpressionQuestion
from grader.questions.function import FunctionQuestion
from grader.questions.number import NumberQuestion
from grader.questions.value import DataQuestion
from grader.questions.written import WrittenQuestion

TYPES: dict[str, type[Question]] = {
    "array": ArrayQuestion,
    "choice": ChoiceQuestion,
    "derivation": DerivationQuestion,
    "expression": ExpressionQuestion,
    "function": FunctionQuestion,
    "number": NumberQuestion,
    "value": DataQuestion,
    "written": WrittenQuestion,
}
