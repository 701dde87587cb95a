"""Runs an exercise's reference, and gathers what it says about each part."""

import contextlib
import importlib.util
import inspect
import io
import re
import sys
import tempfile
import threading
import traceback
import types
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader import authoring
from grader.errors import CourseError
from grader.questions import TYPES
from grader.questions.base import Key, Origin
from grader.spec import Exercise
from grader.text import closest, decode, did_you_mean

FOLDER = "reference_solutions"

_KEY_FIELDS = {
    authoring.Cases: "cases",
    authoring.Mistake: "mistakes",
    authoring.Rule: "rules",
    authoring.Follows: "follows",
    authoring.Alternative: "alternatives",
    authoring.Plot: "plots",
    authoring.Hint: "hints",
    authoring.Solution: "solutions",
}

_working_folder = threading.RLock()  # there is one for the whole process


class Reference:
    """`source` replaces the file's text, as when the audit tries a mutant."""

    def __init__(self, root: Path, exercise: Exercise, source: str | None = None) -> None:
        self.exercise = exercise
        self.name = f"{FOLDER}/{exercise.id}.py"
        self.path = root / self.name
        needed = [part.name for part in exercise.parts if TYPES[part.type].NEEDS_REFERENCE]
        if source is None and needed and not self.path.is_file():
            raise CourseError(f"{self.name} is missing. It must define {', '.join(needed)}.")
        if source is None:
            source = decode(self.path.read_bytes()) if self.path.is_file() else ""
        self.source = source
        with self.blamed():
            self.code = compile(source, str(self.path), "exec", dont_inherit=True)
        for name in re.findall(r"(?m)^\s*(?:from|import) (\w+)", source):
            helper = self.path.with_name(f"{name}.py")
            if helper.is_file() and (name in sys.modules or importlib.util.find_spec(name)):
                raise CourseError(f"{FOLDER}/{name}.py has the name of a library. Rename it.")

    @contextlib.contextmanager
    def blamed(self, part: str = "") -> Iterator[None]:
        """Run the author's code, and report any failure as an error in this file, at its line."""
        try:
            with self._among_files():
                yield
        except CourseError:
            raise
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
            lines += [error.lineno] if isinstance(error, SyntaxError) else []
            cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}" if lines else error
            line = lines[-1] if lines else self._line_of(part)
            where = ", ".join(filter(None, [self.name, f"line {line}" if line else "", part]))
            raise CourseError(f"{where}: {cause}") from error

    @contextlib.contextmanager
    def _among_files(self) -> Iterator[None]:
        """Let the author's code find the exercise's `files` as a student's does, and no others."""
        if not self.exercise.files:
            yield
            return
        with _working_folder, tempfile.TemporaryDirectory(prefix="grader-files-") as folder:
            for name in set(self.exercise.files):
                (link := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(self.path.parents[1] / "exercises" / name)
            with contextlib.chdir(folder):
                yield

    def _with_files(self, declaration: Any) -> Any:
        """Its functions are called later, while answers are judged."""
        functions = {
            field: self._among_files()(value)
            for field, value in vars(declaration).items()
            if self.exercise.files and inspect.isfunction(value)
        }
        return replace(declaration, **functions) if functions else declaration

    def _line_of(self, part: str) -> int:
        starts = (f"{part} ", f"{part}=", f"def {part}(")
        lines = enumerate(self.source.split("\n"), 1)
        return next((number for number, line in lines if part and line.startswith(starts)), 0)

    def keys(self, values: Mapping[str, Any]) -> dict[str, Key]:
        """Run the reference on one variant of the data."""
        module = types.ModuleType(f"reference_{self.exercise.id}")
        module.__file__ = str(self.path)
        origin = Origin(self.exercise, self.path, self.source, values)
        values = {  # its own arrays, which it may change
            name: value.copy() if hasattr(value, "copy") else value
            for name, value in values.items()
        }
        with self.blamed(), self._as_module(module), authoring.collecting(values) as collector:
            exec(self.exercise.given, vars(module))
            exec(self.code, vars(module))
        names = vars(module)
        keys = {}
        for part in self.exercise.parts:
            if part.name not in names and TYPES[part.type].NEEDS_REFERENCE:
                near = closest(part.name, names)
                fix = f" It defines '{near}'; is one of them misspelt?" if near else ""
                raise CourseError(f"{self.name} does not define the part '{part.name}'.{fix}")
            keys[part.name] = Key(names.get(part.name), origin=origin, names=names)
        for target, declaration in collector.declared:
            # A reference may answer more than the spec asks for.
            parts = [n for n, key in keys.items() if n == target or key.answer is target]
            if not parts and not callable(target) and str(target) not in names:
                fix = did_you_mean(str(target), keys)
                raise CourseError(f"{self.name}: {target!r} is not a part's name in quotes.{fix}")
            if isinstance(target, str):
                parts = [name for name in parts if name == target]
            declaration = self._with_files(declaration)
            for name in parts:
                getattr(keys[name], _KEY_FIELDS[type(declaration)]).append(declaration)
        return keys

    @contextlib.contextmanager
    def _as_module(self, module: types.ModuleType) -> Iterator[None]:
        """Let it import helpers from its folder, and leave none of them for another course."""
        folder, known = str(self.path.parent), set(sys.modules)
        writes_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        sys.path.append(folder)
        sys.modules[module.__name__] = module
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                yield
        finally:
            sys.path.remove(folder)
            sys.path_importer_cache.pop(folder, None)
            sys.dont_write_bytecode = writes_bytecode
            for name in set(sys.modules) - known:
                if (getattr(sys.modules[name], "__file__", None) or "").startswith(folder):
                    del sys.modules[name]
