"""Gathers a part's tests, solution and starters from the course's folders."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.authoring import Alternative, Mistake
from grader.questions.base import Key
from grader.questions.types.tests.solutions import Solution
from grader.questions.types.tests.suite import TEST_FILE, Suite, belongs_to, files_in
from grader.spec import Part
from grader.text import decode, did_you_mean


@dataclass(frozen=True)
class Sources:
    part: Part
    suite: Suite
    solution: Solution
    starters: Mapping[str, bytes]  # of the modules
    folder: Mapping[str, bytes]  # all the files beside the tests

    def variant_of(self, other: Mistake | Alternative) -> Solution:
        """The solution, with a mistake or an alternative in place of the reference's answer."""
        solution, answer = self.solution, other.answer
        if not solution.modules:
            if not (name := getattr(answer, "__qualname__", "")).isidentifier():
                raise ValueError("A mistake or an alternative is a top-level function or class.")
            line = f"\n{self.part.name} = {name}\n".encode()
            return solution.changed({solution.program: solution.files[solution.program] + line})
        if (
            isinstance(answer, str)
            and answer in self.folder
            and solution.modules[0].endswith(".py")
        ):
            return solution.changed({solution.modules[0]: self.folder[answer]})
        inside = {name.removeprefix(f"{answer}/"): name for name in self.folder}
        files = {short: self.folder[name] for short, name in inside.items() if short != name}
        if not files or not all(belongs_to(name, solution.modules) for name in files):
            raise ValueError(
                f"{answer!r} is no file in {self.suite.folder}/, nor a folder of modules there."
            )
        return solution.changed(files)


def gather(part: Part, modules: tuple[str, ...], key: Key) -> Sources:
    """Raises ValueError, which names what is missing."""
    origin = key.origin
    assert origin is not None
    exercise, references = origin.exercise, origin.path.parent
    root, label = references.parent, posixpath.join(references.name, exercise.id)
    if not (references / exercise.id).is_dir():
        raise ValueError(f"Its tests belong in the folder {label}/, which is missing.")
    folder = files_in(references / exercise.id)
    public = tuple(part.options.get("public", ()))
    listed = part.options.get("tests") or [name for name in folder if TEST_FILE.fullmatch(name)]
    paths = tuple(dict.fromkeys([*filter(TEST_FILE.fullmatch, public), *listed]))
    for name in (*paths, *public, *modules):
        is_package = name in modules and any(belongs_to(file, (name,)) for file in folder)
        if name not in folder and not is_package:
            raise ValueError(f"There is no {label}/{name}.{did_you_mean(name, folder)}")
    if not paths:
        raise ValueError(f"{label}/ has no file named test_*.py or *_test.py.")
    if given_away := [name for name in public if belongs_to(name, modules)]:
        raise ValueError(f"{given_away[0]} is the solution, so it cannot be public.")
    provided = {name: (root / "exercises" / name).read_bytes() for name in exercise.files}
    beside = {name: one for name, one in folder.items() if not belongs_to(name, modules)}
    suite = Suite(provided | beside, paths, frozenset(public), origin.data, key.seed, label)
    if modules:
        files = {name: one for name, one in folder.items() if belongs_to(name, modules)}
    else:
        files = {path.name: path.read_bytes() for path in references.glob("*.py")}
        files[origin.path.name] = origin.source.encode()
    starters = files_in(root / "exercises" / exercise.id)
    return Sources(
        part,
        suite,
        Solution(exercise, origin.data, files, modules, re.sub(r"\W", "_", exercise.id)),
        {name: one for name, one in starters.items() if belongs_to(name, modules)},
        folder,
    )


def public_data(suite: Suite) -> dict[str, Any]:
    """Those of the exercise's data that the public files ask for by name."""
    code = "\n".join(decode(suite.files[name]) for name in suite.public)
    asked = set(re.findall(r"\bdata\(\)\.(\w+)", code))
    return {name: value for name, value in suite.data.items() if name in asked}
