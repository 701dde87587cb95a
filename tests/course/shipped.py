"""The shipped course: a copy to run commands in, and its judges to call directly."""

import shutil
from functools import cache

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from tests.courses import ROOT


def copy_course(folder):
    for name in ("exercises", "reference_solutions"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "grader.yaml", folder)
    return folder


@cache
def assignment(name):
    return load_assignment(load_course(ROOT), name)


def items_of(exercise, name="homework", student="ann", secret=b"a secret for tests"):
    chosen = next(one for one in assignment(name).exercises if one.id == exercise)
    return {item.part.name: item for item in _papers(name, secret).items_for(chosen, student)}


@cache
def _papers(name, secret):
    return Papers(assignment(name), secret)


@cache
def paper(name, student="ann"):
    exercises = assignment(name).exercises
    return {part: item for e in exercises for part, item in items_of(e.id, name, student).items()}


def judge(part, answer, name="homework", **earlier):
    """Judge a value or a function. `earlier` has the same student's other answers."""
    items = paper(name)
    read = {
        other: items[other].judge.question.for_author(items[other].judge.question.read(raw))
        for other, raw in earlier.items()
    }
    return items[part].audit().try_answer(answer, read)
