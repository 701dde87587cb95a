"""Imports the libraries that a function's arguments need before the student's clock starts."""

from grader.course.papers import Paper
from grader.sandbox.inside.libraries import PRELOADS
from grader.sandbox.process import Starter


def starter_for(paper: Paper, start: Starter) -> Starter:
    """Code that is given a tensor need not import PyTorch itself."""
    modules = {module for item in paper for module in item.judge.libraries()}
    needed = {module.partition(".")[0] for module in modules} & PRELOADS.keys()
    if not needed:
        return start
    return lambda libraries, limits: start(libraries | needed | {"random"}, limits)
