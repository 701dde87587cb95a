"""Reads a reference's calculation from its source, as steps in floating point.

None of the author's code runs again. What is not plain arithmetic is taken as a known value, so
a changed calculation can neither run long nor have an effect.
"""

import ast
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from inspect import ismodule
from statistics import NormalDist
from types import SimpleNamespace
from typing import Any

import numpy as np

from grader.questions.slips import as_floats

_MAX_READ = 2000  # pieces of syntax
MAX_ENTRIES = 200


def _counting(count: Callable[..., int]) -> Callable[..., float]:
    def bounded(*numbers: float) -> float:
        is_small = all(0 <= one <= 1000 and one % 1 == 0 for one in numbers)
        return float(count(*map(int, numbers))) if is_small else math.nan

    return bounded


OPERATIONS: dict[str, Callable[..., Any]] = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mult": np.multiply,
    "Div": np.divide,
    "FloorDiv": np.floor_divide,
    "Mod": np.mod,
    "Pow": np.power,
    "MatMult": np.matmul,
    "USub": np.negative,
    "list": lambda *items: np.array(items),
    "item": lambda items, at: items[int(at)],
    "len": len,
    "round": lambda value, places=0: np.round(value, int(places)),
    "log": lambda value, base=math.e: np.log(value) / np.log(base),
    "max": lambda *values: np.max(values),
    "min": lambda *values: np.min(values),
    "stdev": lambda values: np.std(values, ddof=1),
    "variance": lambda values: np.var(values, ddof=1),
    "cdf": NormalDist().cdf,
    "sf": lambda z: NormalDist().cdf(-z),
    "ppf": NormalDist().inv_cdf,
    "erf": math.erf,
    "int": np.trunc,
    "inv": np.linalg.inv,
    "det": np.linalg.det,
    "norm": np.linalg.norm,
    "solve": np.linalg.solve,
    **{name: _counting(getattr(math, name)) for name in ("comb", "perm", "factorial")},
    **{
        name: getattr(np, name)
        for names in (
            "sin cos tan asin acos atan atan2 tanh radians degrees sqrt exp log2 log10 abs hypot",
            "floor ceil maximum minimum sum prod mean median std var cumsum transpose",
        )
        for name in names.split()
    },
}
_SYNONYMS = {
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
    "arctan2": "atan2",
    "fabs": "abs",
    "deg2rad": "radians",
    "rad2deg": "degrees",
    "pstdev": "std",
    "pvariance": "var",
    "inv_cdf": "ppf",
    "fmean": "mean",
    "fsum": "sum",
    "dot": "MatMult",
    "pow": "Pow",
    "Fraction": "Div",
}
_CONVERSIONS = {
    "float",
    "array",
    "asarray",
    "tolist",
    "item",
    "list",
    "tuple",
    "Fraction",
    "Decimal",
}
_SAMPLE = {"std": "stdev", "var": "variance"}  # with ddof=1
FAILURES = (ArithmeticError, LookupError, TypeError, ValueError)


@dataclass(frozen=True, eq=False)
class Step:
    """Equal steps are one object, so that a change reaches each use of a quantity."""

    value: Any
    operation: str = ""  # none for a known value
    inputs: tuple[Step, ...] = ()

    def in_order(self, seen: dict[Step, None] | None = None) -> dict[Step, None]:
        """Each step once, after its inputs."""
        seen = {} if seen is None else seen
        for one in self.inputs:
            if one not in seen:
                one.in_order(seen)
        seen[self] = None
        return seen


def is_same(one: Any, other: Any) -> bool:
    is_alike = np.shape(one) == np.shape(other)
    return is_alike and bool((abs(one - other) <= 1e-9 * abs(other) + 1e-300).all())


def read_steps(source: str, names: Mapping[str, Any], part: str) -> Step | None:
    """`names` are those that the reference left behind."""
    with suppress(*FAILURES, RecursionError):
        return _Reader(_definitions(source), names).named(part)
    return None


type _Scope = dict[str, Step]  # the local names of a function or a comprehension


class _Reader:
    """Raises one of FAILURES at what it cannot follow."""

    def __init__(self, definitions: Mapping[str, ast.AST], names: Mapping[str, Any]) -> None:
        self.definitions, self.names = dict(definitions), names
        self.steps: dict[Any, Step] = {}
        self.left = _MAX_READ

    def named(self, name: str) -> Step:
        if name not in self.steps:
            # Its definition counts only if that gives the value: a loop may have changed it since.
            known = self.steps[name] = self.known(self.names[name])
            if isinstance(definition := self.definitions.get(name), ast.expr):
                with suppress(*FAILURES):
                    if is_same((step := self.read(definition, {})).value, known.value):
                        self.steps[name] = step
        return self.steps[name]

    def known(self, value: Any) -> Step:
        if (floats := as_floats(value)) is None or floats.size > MAX_ENTRIES:
            raise TypeError
        return self.steps.setdefault((floats.shape, floats.tobytes()), Step(floats[()]))

    def step(self, operation: str, *inputs: Step) -> Step:
        value = np.asarray(OPERATIONS[operation](*(one.value for one in inputs)), float)[()]
        if operation == "USub" and not inputs[0].inputs and not np.ndim(value):
            return self.known(value)  # -5 is one number
        return self.steps.setdefault((operation, inputs), Step(value, operation, inputs))

    def read(self, node: ast.expr | None, scope: _Scope) -> Step:
        self.left -= 1
        match node if self.left > 0 else None:
            case ast.Constant(value):
                return self.known(value)
            case ast.Name(name):
                return scope.get(name) or self.named(name)
            case ast.BinOp(left, operator, right):
                return self.step(type(operator).__name__, *self.each([left, right], scope))
            case ast.UnaryOp(ast.USub(), operand):
                return self.step("USub", self.read(operand, scope))
            case ast.List(items) | ast.Tuple(items):
                return self.step("list", *self.each(items, scope))
            case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]) if not loop.ifs:
                scopes = (scope | self.bound(loop.target, one) for one in self.over(loop, scope))
                return self.step("list", *(self.read(item, inner) for inner in scopes))
            case ast.Subscript(owner, index):
                whole, at = self.each([owner, index], scope)
                return self.items(whole)[int(at.value)]
            case ast.Attribute(ast.Name(owner), name) if self.is_namespace(owner):
                return self.known(getattr(self.names[owner], name, None))
            case ast.Attribute(owner, "T"):
                return self.step("transpose", self.read(owner, scope))
            case ast.Call() as call:
                return self.called(call, scope)
        raise TypeError

    def each(self, nodes: list[ast.expr], scope: _Scope) -> list[Step]:
        return [self.read(node, scope) for node in nodes]

    def is_namespace(self, name: str) -> bool:
        return ismodule(owner := self.names.get(name)) or isinstance(owner, SimpleNamespace)

    def items(self, step: Step) -> list[Step]:
        if step.operation == "list":
            return list(step.inputs)
        if not step.inputs:
            return list(map(self.known, step.value))
        return [self.step("item", step, self.known(at)) for at in range(len(step.value))]

    def over(self, loop: ast.comprehension, scope: _Scope) -> Iterator[Step]:
        match loop.iter:
            case ast.Call(ast.Name("range"), ends):
                yield from map(self.known, range(*(int(e.value) for e in self.each(ends, scope))))
            case ast.Call(ast.Name("zip"), lists):
                for row in zip(*map(self.items, self.each(lists, scope)), strict=False):
                    yield self.step("list", *row)
            case other:
                yield from self.items(self.read(other, scope))

    def bound(self, target: ast.expr, step: Step) -> _Scope:
        if isinstance(target, ast.Name):
            return {target.id: step}
        pairs = zip(getattr(target, "elts", ()), self.items(step), strict=True)
        return {name: one for pair in pairs for name, one in self.bound(*pair).items()}

    def called(self, call: ast.Call, scope: _Scope) -> Step:
        inputs = self.each(call.args, scope)
        match call.func:
            case ast.Name(name):
                if isinstance(function := self.definitions.get(name), ast.FunctionDef):
                    named = {str(one.arg): self.read(one.value, scope) for one in call.keywords}
                    parameters = (one.arg for one in function.args.args)
                    return self.returned(
                        function, dict(zip(parameters, inputs, strict=False)) | named
                    )
            case ast.Attribute(_, "cdf" | "sf" | "ppf" | "inv_cdf" as name):
                pass  # another distribution than the standard normal will not give the value
            case ast.Attribute(owner, name):
                path = ast.unparse(owner).split(".")
                if not (self.is_namespace(path[0]) and all(map(str.isidentifier, path))):
                    inputs.insert(0, self.read(owner, scope))
            case _:
                raise TypeError
        if name in _CONVERSIONS and len(inputs) == 1:
            return inputs[0]
        if call.keywords:
            name = _SAMPLE[name] if ast.unparse(call.keywords[0]) == "ddof=1" else ""
        return self.step(_SYNONYMS.get(name, name), *inputs)

    def returned(self, function: ast.FunctionDef, scope: _Scope) -> Step:
        for statement in function.body:
            match statement:
                case ast.Assign([target], value):
                    scope |= self.bound(target, self.read(value, scope))
                case ast.Return(result):
                    return self.read(result, scope)
                case ast.Expr(ast.Constant()):
                    pass
                case _:
                    break
        raise TypeError


@lru_cache(maxsize=64)
def _definitions(source: str) -> dict[str, ast.AST]:
    """The last definition of each name, among the top-level statements."""
    found: dict[str, ast.AST] = {}
    for statement in ast.parse(source).body:
        match statement:
            case ast.FunctionDef(name):
                found[name] = statement
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), value=value):
                found[name] = value or statement
            case ast.Assign([ast.Tuple(targets)], whole):
                for at, target in enumerate(targets):
                    is_spelt_out = isinstance(whole, ast.Tuple) and len(whole.elts) == len(targets)
                    found[ast.unparse(target)] = (
                        whole.elts[at] if is_spelt_out else ast.Subscript(whole, ast.Constant(at))  # type: ignore[attr-defined]
                    )
    return found
