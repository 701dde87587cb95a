"""Checks that the libraries which a course declares are where student code will look for them."""

import re
from collections.abc import Iterable
from importlib import metadata

lazy from packaging.requirements import Requirement

from grader.errors import GraderError
from grader.messages import Message, Words, joined
from grader.sandbox.policy import import_path
from grader.spec import Assignment


def require_libraries(assignment: Assignment) -> None:
    """Stop before right code loses points to an import that fails on this machine."""
    if problems := library_problems(assignment.libraries, import_path()):
        heading = f"{assignment.name} cannot be graded here without the libraries in grader.yaml."
        raise GraderError(joined("\n", [heading, *problems]))


def library_problems(libraries: Iterable[str], folders: list[str]) -> list[Words]:
    """A sentence for each library that code which imports from `folders` would lack."""
    return [problem for library in libraries if (problem := _problem_with(library, folders))]


def package_name(library: str) -> str:
    """`scikit-learn` for `scikit_learn>=1.4`."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", library)[0]).lower()


def _problem_with(library: str, folders: list[str]) -> Words:
    wanted = Requirement(library)
    name, command = wanted.name, f'python -m pip install "{library}"'
    installed = next(iter(metadata.distributions(name=name, path=folders)), None)
    if installed is None:
        if packages := metadata.packages_distributions().get(name):
            if package_name(packages[0]) != package_name(name):
                return Message(
                    "{name} is a name to import. In `libraries`, write {package}.",
                    name=name,
                    package=packages[0],
                )
            return Message(
                "{name} lies outside Python's own folders of packages. Run: {command}",
                name=name,
                command=command,
            )
        return Message("{name} is not installed. Run: {command}", name=name, command=command)
    if not wanted.specifier.contains(installed.version, prereleases=True):
        return Message(
            "The course needs {library}, but {version} is installed. Run: {command}",
            library=library,
            version=installed.version,
            command=command,
        )
    if re.search(r'"editable":\s*true', installed.read_text("direct_url.json") or ""):
        return Message(
            "{name} is an editable install, which grading cannot reach. Install it without -e.",
            name=name,
        )
    return ""
