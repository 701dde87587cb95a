"""Digests of all that a grade rests on, so that a regrade can redo only what changed."""

import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from grader.course.papers import Papers
from grader.course.reference import FOLDER
from grader.grading.dependencies import files_under, reached_by
from grader.questions import question_for
from grader.sandbox.policy import import_path

# For each exercise: the name of an input ("spec", "submission", ...) -> its digest.
Basis = dict[str, dict[str, str]]

_ENGINE = ("algebra", "course", "grading", "intake", "questions", "sandbox")


def digest(*things: object) -> str:
    return hashlib.sha256(ascii(things).encode()).hexdigest()[:16]


def _digest_files(paths: Iterable[Path], root: Path) -> str:
    """Of their names and contents, wherever `root` lies."""
    digests = []
    for path in sorted(paths):
        with path.open("rb") as file:
            name = Path(os.path.relpath(path, root)).as_posix()
            digests.append((name, hashlib.file_digest(file, "sha256").digest()))
    return digest(digests)


def code_digest() -> str:
    """Of the grader's own code, as far as it decides a grade."""
    package = Path(__file__).parents[1]
    code = [*package.glob("*.py"), *(p for name in _ENGINE for p in (package / name).rglob("*.py"))]
    return _digest_files(code, package)


def engine_digest() -> str:
    installed = [n for folder in import_path() for n in os.listdir(folder) if n.endswith("-info")]
    return digest(code_digest(), sys.version_info, sorted(installed))


def course_basis(papers: Papers) -> Basis:
    assignment = papers.assignment
    root = assignment.root
    references = {root / FOLDER / f"{spec.stem}.py" for spec in (root / "exercises").glob("*.yaml")}
    # Besides the references, the folder has the secret, and helpers or data that any may use.
    helpers = set(files_under(root / FOLDER)) - references
    # These decide how a submission is run and searched, whichever exercise is being judged.
    outline = (
        [(name, part.type, question_for(part).starter) for name, part in assignment.parts.items()],
        [question_for(part).modules for part in assignment.parts.values()],
        [exercise.given for exercise in assignment.exercises],
        assignment.limits,
    )
    shared = {
        "engine": engine_digest(),
        "assignment": digest(outline),
        "data": digest(_digest_files(assignment.data_files.values(), root), papers.numbers.digest),
        "secret or helpers": _digest_files(helpers, root),
    }
    basis = {}
    for exercise in assignment.exercises:
        own = papers.references[exercise.id].source
        reached = reached_by([own, exercise.given], root) - helpers
        reference = digest(own, _digest_files(reached, root))
        basis[exercise.id] = shared | {"spec": digest(exercise), "reference": reference}
    return basis
