"""The question types, by the name that a spec's `type` gives them."""

from grader.questions.array import ArrayQuestion
from grader.questions.base import Question
from grader.questions.choice import ChoiceQuestion
from grader.questions.function import FunctionQuestion
from grader.questions.number import NumberQuestion
from grader.questions.value import DataQuestion
from grader.questions.written import WrittenQuestion

TYPES: dict[str, type[Question]] = {
    "array": ArrayQuestion,
    "choice": ChoiceQuestion,
    "function": FunctionQuestion,
    "number": NumberQuestion,
    "value": DataQuestion,
    "written": WrittenQuestion,
}
