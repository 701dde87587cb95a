"""Imports the libraries that a function's arguments need before the student's clock starts."""

from grader.course.papers import Paper
from grader.questions.function_judge import FunctionJudge
from grader.sandbox.inside.libraries import PRELOADS
from grader.sandbox.process import Starter


def starter_for(paper: Paper, start: Starter) -> Starter:
    """Code that is given a tensor need not import PyTorch itself."""
    judges = (item.judge for item in paper if isinstance(item.judge, FunctionJudge))
    modules = {module for judge in judges for module in judge.argument_libraries}
    needed = {module.partition(".")[0] for module in modules} & PRELOADS.keys()
    if not needed:
        return start
    return lambda libraries, limits: start(libraries | needed | {"random"}, limits)
