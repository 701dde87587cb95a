"""Follows an answer to the statements, built-ins and library names that it uses."""

import ast
import builtins
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from grader.grading.references import Reference, imported_names, references
from grader.intake.statements import Statement
from grader.text import shared_start

_HIDDEN_BINDING = re.compile(r"\b(global |globals\(|exec\(|setattr\(|get_ipython)|^\s*%")
_BOUND_IN_TEXT = re.compile(r"\b(\w+)\s*=(?!=)|\bdef\s+(\w+)|^(\w+)$")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_CHANGE_NOTHING = (*_DEFINITIONS, ast.Import, ast.ImportFrom)
_ALWAYS_BINDS = (*_DEFINITIONS, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)


class Use(NamedTuple):
    path: str  # "builtins.sorted", "numpy.linalg.inv" or ".sort"
    label: str
    line: int


@dataclass
class UsedCode:
    statements: dict[Statement, None] = field(default_factory=dict)  # an ordered set
    uses: list[Use] = field(default_factory=list)
    late_names: set[str] = field(default_factory=set)  # those that functions look up when called
    unbound: set[str] = field(default_factory=set)  # names that no statement is seen to define

    @property
    def text(self) -> str:
        return "\n".join(statement.text for statement in self.statements)


class CodeIndex:
    """The statements that ran, in all of a submission's files."""

    def __init__(self, programs: Mapping[str, Sequence[Statement]]) -> None:
        self.programs = programs
        self.imports: dict[Statement, dict[str, list[str]]] = {}
        self.modules: dict[str, list[str]] = defaultdict(list)  # by each way to import them
        for file in programs:
            steps = file.removesuffix(".py").removesuffix("/__init__").split("/")
            for start in range(len(steps)) if file.endswith(".py") else ():
                self.modules[".".join(steps[start:])].append(file)
        self.touching: dict[tuple[str, str], list[int]] = defaultdict(list)
        for file, statements in programs.items():
            for position, statement in enumerate(statements):
                for name in statement.binds | changed_names(statement.node) | _unseen(statement):
                    self.touching[file, name].append(position)

    def used_by(self, file: str, *names: str) -> UsedCode:
        used = self._follow([(file, Reference(name, 0, True), None, (file, 0)) for name in names])
        used.late_names.difference_update(names)
        return used

    def behind(self, file: str, position: int) -> UsedCode:
        """What the statement at this position uses."""
        node = self.programs[file][position].node
        found = references(node) if node else ()
        return self._follow([(file, one, position, (file, 0)) for one in found])

    def _follow(
        self, pending: list[tuple[str, Reference, int | None, tuple[str, int]]]
    ) -> UsedCode:
        """Each lead is: a file, a reference in it, the position to look before, and its place."""
        found: set[tuple[str, int]] = set()
        uses: list[Use] = []
        late_names: set[str] = set()
        unbound: set[str] = set()
        seen: set[tuple[str, str, int | None, bool]] = set()
        while pending:
            file, reference, before, place = pending.pop()
            path = reference.path
            if (mark := (file, path, before, reference.imported)) in seen or len(seen) > 100_000:
                continue
            seen.add(mark)
            first, dot, rest = path.partition(".")
            if reference.imported and (inside := self._in_own_module(path, file)):
                pending += ((inside[0], Reference(n, 0, True), None, place) for n in inside[1])
                continue
            if reference.imported or not first:
                uses.append(Use(path, *place))
                continue
            positions, is_bound = self._binders(file, first, before)
            if before is None:
                late_names.add(first)
            for position in positions:
                statement = self.programs[file][position]
                for origin in self._imports_in(statement).get(first, ()):
                    pending.append(
                        (file, Reference(origin + dot + rest, 0, True, True), None, place)
                    )
                if (file, position) not in found and statement.node is not None:
                    found.add((file, position))
                    pending += (
                        (file, r, None if r.deferred else position, (statement.label, r.line))
                        for r in references(statement.node)
                    )
            if not is_bound and hasattr(builtins, first):
                uses.append(Use(f"builtins.{path}", *place))
            elif not is_bound:
                unbound.add(first)
                if first == "__builtins__":
                    uses.append(Use(path, *place))
                for position in self.touching.get((file, "*"), ()):
                    for origin in self._imports_in(self.programs[file][position]).get("*", ()):
                        starred = Reference(origin.removesuffix("*") + path, 0, True, True)
                        pending.append((file, starred, None, place))
        ordered = (self.programs[file][position] for file, position in sorted(found))
        return UsedCode(dict.fromkeys(ordered), uses, late_names, unbound)

    def _imports_in(self, statement: Statement) -> dict[str, list[str]]:
        if (origins := self.imports.get(statement)) is None:
            origins = self.imports[statement] = defaultdict(list)
            for node in _nested_statements(statement.node) if statement.node else ():
                if isinstance(node, ast.Import | ast.ImportFrom):
                    for name, path in imported_names(node).items():
                        origins[name].append(path)
        return origins

    def _in_own_module(self, path: str, importer: str) -> tuple[str, list[str]] | None:
        """For a name in one of the student's modules, its file and what is meant in it."""
        steps = path.split(".")
        for length in () if is_installed(steps[0]) else range(len(steps), 0, -1):
            if files := self.modules.get(".".join(steps[:length])):
                file = max(files, key=lambda one: len(shared_start([one, importer])))
                everything = [name for one in self.programs[file] for name in one.binds]
                return file, [".".join(steps[length:])] if steps[length:] else everything
        return None

    def _binders(self, file: str, name: str, before: int | None) -> tuple[list[int], bool]:
        """The statements behind a name's value, latest first; an overwritten draft is not."""
        positions = []
        for position in reversed(self.touching.get((file, name), ())):
            if before is None or position < before:
                statement = self.programs[file][position]
                # Once the program has run, the earlier value is back.
                taken = statement.overwrites if before is None else None
                if taken and name in taken.imported:
                    continue
                positions.append(position)
                if taken and name in taken.shadowed:
                    continue
                if isinstance(statement.node, _ALWAYS_BINDS) and name in statement.binds:
                    if isinstance(statement.node, ast.Import | ast.ImportFrom):
                        return [position], True  # calling np.sort(x) does not change np
                    return positions, True
        # A conditional binding hides a built-in only if it happens to run.
        texts = (self.programs[file][position].text for position in positions)
        is_bound = any(not text.startswith("%%writefile") for text in texts)
        return positions, is_bound and not hasattr(builtins, name)


def is_installed(module: str) -> bool:
    """An installed library wins over a student's file of the same name."""
    return module in sys.stdlib_module_names or module == "numpy"


def changed_names(node: ast.stmt | None) -> set[str]:
    """The variables that a statement may change in place, as `items.sort()` does."""
    if node is None or isinstance(node, _CHANGE_NOTHING):
        return set()
    if (
        isinstance(node, ast.Assign)
        and len(node.targets) == 1
        and type(node.targets[0]) is ast.Name
    ):
        return set()
    names = set()
    for statement in _nested_statements(node):
        call = statement.value if isinstance(statement, ast.Expr) else None
        targets = [*getattr(statement, "targets", ()), getattr(statement, "target", None)]
        for target in [*targets, getattr(call, "func", None)]:
            inner = target
            while isinstance(inner, ast.Attribute | ast.Subscript):
                inner = inner.value
            if inner is not target and isinstance(inner, ast.Name):
                names.add(inner.id)
    return names


def _unseen(statement: Statement) -> set[str]:
    """The names that a statement may bind from within a function, a string or a magic."""
    if statement.node is None or not _HIDDEN_BINDING.search(statement.text):
        return set()
    names = set()
    for node in ast.walk(statement.node):
        if isinstance(node, ast.Global):
            names.update(node.names)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names.update(filter(None, chain(*_BOUND_IN_TEXT.findall(node.value))))
    return names


def _nested_statements(node: ast.AST) -> Iterator[ast.AST]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        if not isinstance(current, _DEFINITIONS):
            for block in ("body", "orelse", "finalbody", "handlers", "cases"):
                pending += getattr(current, block, ())
