"""Evaluates a tree at a point, by ordinary matrix arithmetic and with no normal form."""

import operator
from collections.abc import Callable, Mapping

from grader.algebra.derived import DERIVED
from grader.algebra.errors import Budget
from grader.algebra.numeric import (
    FUNCTIONS,
    UncertainError,
    Value,
    add,
    bit_length,
    bounds,
    checked,
    divide,
    intervals,
    is_exact,
    multiply,
    power,
)
from grader.algebra.tree import SCALAR, Node, number

_COST_OF_FUNCTION = 50


class Evaluator:
    """`point` gives each scalar and size a number, and each array a list of rows."""

    def __init__(self, point: Mapping[str, Value], budget: Budget) -> None:
        self.point = point
        self.budget = budget
        self.indices: dict[int, int] = {}

    def value(self, node: Node) -> Value:
        """A number if the node is a scalar, and otherwise a list of rows."""
        result = self._value(node)
        corner = result[0][0] if isinstance(result, list) else result
        size = bit_length(corner) >> 7 if is_exact(corner) else 10
        self.budget.spend(1 + size + (size >> 2) ** 2)
        return result

    def _value(self, node: Node) -> Value:
        match node.op:
            case "number":
                return node.value
            case "constant":
                return +getattr(intervals(), node.value)
            case "identity" if node.shape != SCALAR:
                side = range(int(self.point.get(node.shape[0], node.shape[0])))
                self.budget.spend(len(side) ** 2)
                return [[int(r == c) for c in side] for r in side]
            case "identity":
                return 1
            case "symbol":
                return self._symbol(node)
            case "sum":
                index, size = node.value
                total = 0
                for self.indices[index] in range(int(self.point.get(size, size))):  # noqa: B020
                    total = self._entrywise(add, total, self.value(node.args[0]))
                return total
        first, *rest = args = [self.value(arg) for arg in node.args]
        match node.op:
            case "add":
                for term in rest:
                    first = self._entrywise(add, first, term)
                return first
            case "mul":
                return self._chain(node, args)
            case "minus":
                return self._entrywise(operator.neg, first)
            case "reciprocal":
                return divide(1, first)
            case "transpose":
                return first if node.shape == SCALAR else list(map(list, zip(*first, strict=True)))
            case "power" if node.shape != SCALAR:
                for _ in range(int(rest[0]) - 1):
                    first = self._product(first, args[0])
                return first
            case "power":
                self.budget.spend(5 if type(rest[0]) is int else _COST_OF_FUNCTION)
                if self._has_fractional_variable(node.args[1]) and bounds(first)[0] < 0:
                    raise UncertainError  # (-8)^y has a value at y = 1/3, but on no interval
                return power(*args)
        if derived := DERIVED.get(node.value):
            return self._entrywise(lambda x: self.value(derived(number(x))), first)
        function = FUNCTIONS[node.value]
        return self._entrywise(lambda *xs: checked(function(*xs)), *args, cost=_COST_OF_FUNCTION)

    def _has_fractional_variable(self, node: Node) -> bool:
        values = (self.point[name] for name in node.symbols())
        return any(is_exact(value) and value.denominator != 1 for value in values)

    def _symbol(self, node: Node) -> Value:
        name, indices = node.value
        value = self.point[name]
        if indices:
            row, column = [*(self.indices[index] for index in indices), 0][:2]
            return value[row][column]
        return value[0][0] if node.shape == SCALAR and isinstance(value, list) else value

    def _entrywise(self, function: Callable[..., Value], *args: Value, cost: int = 1) -> Value:
        matrix = next((arg for arg in args if isinstance(arg, list)), None)
        if matrix is None:
            self.budget.spend(cost)
            return function(*args)
        self.budget.spend(cost * len(matrix) * len(matrix[0]))
        return [
            [
                function(*(a[r][c] if isinstance(a, list) else a for a in args))
                for c in range(len(row))
            ]
            for r, row in enumerate(matrix)
        ]

    def _chain(self, node: Node, values: list[Value]) -> Value:
        product, (rows, _) = values[0], node.args[0].shape
        for factor, value in zip(node.args[1:], values[1:], strict=True):
            if not isinstance(product, list):
                rows = factor.shape[0]
            product = self._product(product, value)
            # A row times a column is a scalar from here on. Shapes decide that, not this point.
            if factor.shape != SCALAR and (rows, factor.shape[1]) == SCALAR:
                product = product[0][0]
        return product

    def _product(self, a: Value, b: Value) -> Value:
        if not (isinstance(a, list) and isinstance(b, list)):
            return self._entrywise(multiply, a, b)
        self.budget.spend(len(a) * len(b) * len(b[0]))
        rows = [[0] * len(b[0]) for _ in a]
        for r, row in enumerate(rows):
            for c in range(len(row)):
                for k in range(len(b)):
                    row[c] = add(row[c], multiply(a[r][k], b[k][c]))
        return rows
