"""Reads grader.yaml and the specs. No reference is touched here."""

import ast
import keyword
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from grader.course import schema
from grader.course.document import Document
from grader.errors import CourseError
from grader.questions import question_for
from grader.spec import Assignment, Course, Exercise, Forbid, Limits, Part
from grader.text import did_you_mean

CONFIG = "grader.yaml"


def load_course(root: Path) -> Course:
    if not (root / CONFIG).is_file():
        raise CourseError(
            f"{root.resolve()} has no {CONFIG}. "
            "Name the course with --course, or start one with `grader init DIR`."
        )
    document = Document(root, CONFIG)
    document.validate(schema.COURSE)
    settings = document.data
    known = {path.stem for path in (root / "exercises").glob("*.yaml")}
    _check_libraries(document, [], settings)
    for name, assignment in settings["assignments"].items():
        _check_libraries(document, ["assignments", name], assignment)
        assignment["exercises"] = [str(exercise) for exercise in assignment["exercises"]]
        for index, exercise in enumerate(assignment["exercises"]):
            if exercise not in known:
                message = f"There is no exercises/{exercise}.yaml.{did_you_mean(exercise, known)}"
                raise document.error(["assignments", name, "exercises", index], message)
    return Course(root.resolve(), settings.get("title", ""), settings["assignments"], settings)


def load_assignment(course: Course, name: str | None = None) -> Assignment:
    name = name or next(iter(course.assignments))
    if name not in course.assignments:
        raise CourseError(
            f"{CONFIG} has no assignment '{name}'.{did_you_mean(name, course.assignments)}"
        )
    settings = course.assignments[name]
    owners: dict[str, str] = {}
    exercises = tuple(
        _load_exercise(course, exercise, settings.get("variants", True), owners)
        for exercise in settings["exercises"]
    )
    language = settings.get("language") or course.settings.get("language", "en")
    title = settings.get("title", name)
    declared = [*course.settings.get("libraries", ()), *settings.get("libraries", ())]
    libraries = tuple(dict.fromkeys(declared))
    return Assignment(name, title, exercises, course.root, language, settings, libraries)


def chosen_exercises(assignment: Assignment, only: Iterable[str]) -> list[str]:
    """Read the names in an --only option. Empty means all."""
    known = [exercise.id for exercise in assignment.exercises]
    chosen = [name.strip() for name in only if name.strip()]
    for name in chosen:
        if name not in known:
            raise CourseError(
                f"{assignment.name} has no exercise '{name}'.{did_you_mean(name, known)}"
            )
    return chosen


def part_names(course: Course, exercise: str) -> list[str]:
    """Without the cost of checking the spec."""
    spec = Document(course.root, f"exercises/{exercise}.yaml").data
    try:
        return [str(part["name"]) for part in spec["parts"]]
    except TypeError, LookupError:
        raise CourseError(f"exercises/{exercise}.yaml does not name its parts.") from None


def answer_names(course: Course, exercise: str) -> list[str]:
    """What a submission has of each part: its name; or its first module, written as `bank/`."""
    spec = Document(course.root, f"exercises/{exercise}.yaml").data
    try:
        return [
            f"{str(modules[0]).removesuffix('.py')}/"
            if (modules := part.get("modules"))
            else str(part["name"])
            for part in spec["parts"]
        ]
    except TypeError, LookupError, AttributeError:
        raise CourseError(f"exercises/{exercise}.yaml does not name its parts.") from None


def _check_libraries(document: Document, path: list[str], settings: Mapping[str, Any]) -> None:
    for index, library in enumerate(settings.get("libraries", ())):
        where: list[str | int] = [*path, "libraries", index]
        if library in sys.stdlib_module_names:
            raise document.error(where, f"{library} is part of Python. Leave it out.")
        if not _is_package(library):
            raise document.error(where, "Give one package as pip names it: pandas, or pandas>=2.2.")


def _is_package(library: str) -> bool:
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        requirement = Requirement(library)
    except InvalidRequirement:
        return False
    return not (requirement.url or requirement.marker) and library == library.strip()


def _load_exercise(course: Course, exercise: str, varies: bool, owners: dict[str, str]) -> Exercise:
    document = Document(course.root, f"exercises/{exercise}.yaml")
    document.validate(schema.EXERCISE)
    spec = document.data
    parts = tuple(_load_part(document, index, owners) for index in range(len(spec["parts"])))
    for index, name in enumerate(spec.get("files", ())):
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise document.error(["files", index], "Give a path inside exercises/.")
        if not (course.root / "exercises" / name).is_file():
            raise document.error(["files", index], f"There is no exercises/{name}.")
    _check_code(document)
    _check_variants(document, varies)
    forbid = {key: tuple(names) for key, names in spec.get("forbid", {}).items()}
    return Exercise(
        exercise,
        spec["title"],
        spec.get("prompt", ""),
        parts,
        _limits({**course.settings.get("limits", {}), **spec.get("limits", {})}),
        spec.get("data", {}),
        spec.get("variants", {}) if varies else {},
        tuple(spec.get("constraints", ())),
        Forbid(**forbid) if forbid else None,
        tuple(spec.get("files", ())),
        spec.get("given", ""),
    )


def _load_part(document: Document, index: int, owners: dict[str, str]) -> Part:
    options = dict(document.data["parts"][index])
    common = [options.pop(key) for key in ("name", "type", "points")]
    prompt = options.pop("prompt", "")
    where = document.where(["parts", index])
    part = Part(*common, prompt=prompt, options=options, where=where)  # type: ignore[misc]
    if keyword.iskeyword(part.name):
        raise document.error(["parts", index, "name"], "A Python keyword cannot be a name.")
    if part.name in owners:
        message = f"'{part.name}' is already a part in {owners[part.name]}. Rename one of them."
        raise document.error(["parts", index, "name"], message)
    owners[part.name] = document.name
    try:
        question_for(part)
    except ValueError as error:
        raise document.error(["parts", index], str(error)) from None
    return part


def _check_code(document: Document) -> None:
    spec = document.data
    snippets: list[tuple[list[str | int], str, str]] = [(["given"], spec.get("given", ""), "exec")]
    for index, constraint in enumerate(spec.get("constraints", ())):
        snippets.append((["constraints", index], constraint, "eval"))
    for name, variant in spec.get("variants", {}).items():
        if isinstance(variant, dict) and "formula" in variant:
            snippets.append((["variants", name, "formula"], variant["formula"], "eval"))
    for path, code, mode in snippets:
        try:
            ast.parse(code, mode=mode)
        except SyntaxError as error:
            raise document.error(path, f"This is not valid Python: {error.msg}.") from None


def _check_variants(document: Document, varies: bool) -> None:
    for name, variant in document.data.get("variants", {}).items():
        path = ["variants", name]
        if not varies and name not in document.data.get("data", {}):
            raise document.error(
                path, f"An assignment has `variants: false`; add {name} to `data`."
            )
        if isinstance(variant, dict):
            if len(variant.keys() - {"shape"}) != 1:
                raise document.error(path, "Give exactly one of integers, choose and formula.")
            if variant.get("integers", []) != sorted(variant.get("integers", [])):
                raise document.error(path, "Give the least integer first.")


def _limits(given: Mapping[str, Any]) -> Limits:
    statement = given.get("statement_seconds", Limits.statement_seconds)
    return Limits(**{"total_seconds": 12 * statement, **given})
