"""The question types. Each module in `types` is one, and its name is a spec's `type`."""

import pkgutil
from importlib import import_module

from grader.questions import types
from grader.questions.interface import Question
from grader.spec import Part

TYPES: dict[str, type[Question]] = {
    module.name: import_module(f"{types.__name__}.{module.name}").QUESTION
    for module in pkgutil.iter_modules(types.__path__)
}


def question_for(part: Part) -> Question:
    return TYPES[part.type](part)
