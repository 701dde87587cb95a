"""Reads a folder of solution modules and their pytest or unittest files."""

import ast
import json
import keyword
import os
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from grader.errors import GraderError
from grader.importing.draft import Draft
from grader.text import decode

_MAX_FILES = 2000
_MAX_MB = 100
_TEST_NAME = re.compile(r"test_(.*)\.py|(.*)_test\.py")
_HELPER_NAME = re.compile(r"conftest|common|support|fixtures?|tests?|.*(util|helper).*|test_.*")
_TEST_LIBRARIES = frozenset({"pytest", "unittest", "hypothesis"})
_EXERCISM = ".meta/config.json"


def read_folder(source: Path) -> Draft:
    files = _files_in(source)
    starters = _swap_in_examples(source, files)
    code = {name: _parsed(source, name, files[name]) for name in files if name.endswith(".py")}
    tests = [name for name, tree in code.items() if _has_tests(name, tree)]
    if not tests:
        raise GraderError(f"{source} has no test_*.py or *_test.py file with tests in it.")
    folder = _Folder(code, tests)
    name = re.sub(r"[^\w.-]+", "_", source.resolve().name).lstrip(".-") or "imported"
    parts: dict[str, dict[str, object]] = {}
    for test in tests:
        if not (modules := folder.solutions_of(test)):
            raise GraderError(f"{source / test} imports no solution module that lies in {source}.")
        part = _part_name(test, parts)
        parts[part] = {"name": part, "type": "tests", "points": 0}
        parts[part] |= {"modules": modules, "tests": [test]}
    placed = {f"reference_solutions/{name}/{path}": one for path, one in files.items()}
    placed |= {f"exercises/{name}/{path}": one for path, one in starters.items()}
    draft = Draft(name, {"title": source.resolve().name, "parts": list(parts.values())}, placed)
    _share_out(draft, folder, files)
    return draft


def _share_out(draft: Draft, folder: _Folder, files: dict[str, bytes]) -> None:
    """Students get what the solution itself imports or names. The rest stays with the tests."""
    solutions = {module for test in folder.tests for module in folder.solutions_of(test)}
    used = folder.reached_from(solutions)
    helpers = {name: files[name] for one in used - solutions for name in folder.modules[one]}
    data = {name: one for name, one in files.items() if not name.endswith(".py")}

    def named_in(paths: Iterable[str]) -> dict[str, bytes]:
        text = "\n".join(decode(files[path]) for path in paths)
        return {name: one for name, one in data.items() if posixpath.basename(name) in text}

    draft.provide(helpers | named_in(name for one in used for name in folder.modules[one]))
    draft.spare_data = named_in(folder.code)
    if guessed := sorted(one for one in used - solutions if not folder.is_helper(one)):
        draft.notes.append(
            f"Students will be given {', '.join(guessed)}, which only the solution imports. If "
            f"they are to write it, move it from `files` to `modules` in {draft.spec_file}."
        )


class _Folder:
    def __init__(self, code: dict[str, ast.Module], tests: list[str]) -> None:
        self.code, self.tests = code, tests
        self.modules: dict[str, list[str]] = {}  # bank.py or shapes -> its files
        for name in code:
            self.modules.setdefault(name.partition("/")[0], []).append(name)
        self.subjects = {_subject(test) for test in tests}

    def imported_by(self, files: Iterable[str]) -> list[str]:
        names = [name for file in files for name in _imports(self.code[file])]
        found = (one for name in names for one in (f"{name}.py", name) if one in self.modules)
        return list(dict.fromkeys(found))

    def reached_from(self, modules: Iterable[str]) -> set[str]:
        reached = list(modules)
        for module in reached:
            reached += (one for one in self.imported_by(self.modules[module]) if one not in reached)
        return set(reached)

    def is_helper(self, module: str) -> bool:
        files, stem = self.modules[module], module.removesuffix(".py")
        if any(file in self.tests for file in files):
            return True
        libraries = {name for file in files for name in _imports(self.code[file])}
        is_for_tests = _HELPER_NAME.fullmatch(stem) or libraries & _TEST_LIBRARIES
        return bool(is_for_tests) and stem not in self.subjects

    def solutions_of(self, test: str) -> list[str]:
        """The one that the test is named after comes first."""
        files = [test, *(name for name in self.code if posixpath.basename(name) == "conftest.py")]
        solutions: list[str] = []
        for file in files:
            for module in self.imported_by([file]):
                if not self.is_helper(module):
                    solutions.append(module)
                else:
                    others = (one for one in self.modules[module] if one not in self.tests)
                    files += (one for one in others if one not in files)
        return sorted(
            dict.fromkeys(solutions), key=lambda m: m.removesuffix(".py") != _subject(test)
        )


def _files_in(source: Path) -> dict[str, bytes]:
    paths: list[Path] = []
    for parent, folders, names in os.walk(source):
        if "pyvenv.cfg" in names or "grader.yaml" in names:
            folders.clear()
            continue
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        paths += (Path(parent, name) for name in names if name[0] != ".")
        if len(paths) > _MAX_FILES:
            raise GraderError(f"{source} has more than {_MAX_FILES} files.")
    if sum(path.stat().st_size for path in paths) > _MAX_MB << 20:
        raise GraderError(f"{source} holds more than {_MAX_MB} MB.")
    return {path.relative_to(source).as_posix(): path.read_bytes() for path in sorted(paths)}


def _swap_in_examples(source: Path, files: dict[str, bytes]) -> dict[str, bytes]:
    """Exercism keeps the solution apart, and a starter in its place. Return the starters."""
    if not (source / _EXERCISM).is_file():
        return {}
    try:
        named = json.loads((source / _EXERCISM).read_bytes())["files"]
        pairs = zip(named["solution"], named.get("example") or named["exemplar"], strict=True)
        solutions = {name: (source / ".meta" / Path(one).name).read_bytes() for name, one in pairs}
        starters = {name: files[name] for name in solutions if files[name] != solutions[name]}
    except ValueError, LookupError, TypeError:
        raise GraderError(
            f"{source / _EXERCISM} does not name a solution and its example."
        ) from None
    files |= solutions
    return starters


def _parsed(source: Path, name: str, content: bytes) -> ast.Module:
    try:
        return ast.parse(decode(content))
    except SyntaxError as error:
        raise GraderError(f"{source / name}, line {error.lineno}: {error.msg}.") from None


def _has_tests(name: str, tree: ast.Module) -> bool:
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    is_named = _TEST_NAME.fullmatch(posixpath.basename(name))
    return bool(is_named) and any(node.name.startswith("test") for node in functions)


def _imports(tree: ast.Module) -> list[str]:
    names: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return [name.partition(".")[0] for name in names]


def _subject(test: str) -> str:
    named = _TEST_NAME.fullmatch(posixpath.basename(test))
    return (named[1] or named[2] or "") if named else ""


def _part_name(test: str, taken: Iterable[str]) -> str:
    name = re.sub(r"\W", "_", _subject(test))
    if not name.isidentifier() or keyword.iskeyword(name):
        name = f"test_{name}"
    while name in taken:
        name += "_"
    return name
