"""Random derivations, with their own trees, evaluator and printer: nothing from the grader.

A tree is a tuple: ("sym", name, indices), ("num", n), ("add", a, b), ("mul", a, b), ("T", a)
or ("sum", index, size, body).
"""

import itertools
from dataclasses import dataclass

import numpy as np


def sym(name, indices=""):
    return ("sym", name, tuple(indices))


def add(a, b):
    return ("add", a, b)


def mul(a, b):
    return ("mul", a, b)


def layer(weights, inner, bias):
    return add(mul(sym(weights), inner), sym(bias))


TWO_LAYERS = layer("W2", layer("W1", sym("x"), "b1"), "b2")
HIDDEN = add(("sum", "i", "I", mul(sym("w1", "ji"), sym("x", "i"))), sym("b1", "j"))
UNITS = ("sum", "j", "J", mul(sym("w2", "j"), HIDDEN))
# Sizes are one letter each. Where they are equal, a false step cannot show as a shape clash.
TASKS = [
    ({"W1": "md", "b1": "m", "W2": "Km", "b2": "K", "x": "d"}, TWO_LAYERS),
    ({"W1": "nn", "b1": "n", "W2": "nn", "b2": "n", "x": "n"}, TWO_LAYERS),
    (
        {"W1": "md", "b1": "m", "W2": "nm", "b2": "n", "W3": "Kn", "b3": "K", "x": "d"},
        layer("W3", TWO_LAYERS, "b3"),
    ),
    (
        {"A": "md", "c": "m", "W": "nm", "b": "n", "x": "d"},
        layer("W", layer("A", sym("x"), "c"), "b"),
    ),
    ({"w1": "JI", "b1": "J", "w2": "J", "x": "I"}, UNITS),
    ({"w1": "JI", "b1": "J", "w2": "J", "x": "I"}, UNITS),
]


class ClashError(Exception):
    pass


def evaluate(tree, arrays, sizes, bound):
    """A Python integer for an entry or a number, and otherwise a 2-D array."""
    kind = tree[0]
    if kind == "num":
        return tree[1]
    if kind == "sym":
        array = arrays[tree[1]]
        if not tree[2]:
            return array.reshape(len(array), -1)
        if [bound.get(index, (0, 0))[1] for index in tree[2]] != list(array.shape):
            raise ClashError
        return int(array[tuple(bound[index][0] for index in tree[2])])
    if kind == "sum":
        n = sizes[tree[2]]
        return sum(evaluate(tree[3], arrays, sizes, bound | {tree[1]: (k, n)}) for k in range(n))
    a, *rest = (evaluate(child, arrays, sizes, bound) for child in tree[1:])
    if kind == "T":
        return np.transpose(a)
    b = rest[0]
    if kind == "mul" and not (np.ndim(a) and np.ndim(b)):
        return a * b
    if np.shape(a) != np.shape(b) if kind == "add" else a.shape[1] != b.shape[0]:
        raise ClashError
    return a + b if kind == "add" else a @ b


def agree(a, b, shapes, sizes):
    rng = np.random.default_rng(0)
    letters = sorted(set("".join(shapes.values())))
    sizes = dict(zip(letters, itertools.cycle(sizes)))
    arrays = {
        name: rng.integers(1, 99, [sizes[s] for s in shape]) for name, shape in shapes.items()
    }
    try:
        return np.array_equal(evaluate(a, arrays, sizes, {}), evaluate(b, arrays, sizes, {}))
    except ClashError:
        return False


def places(tree, path=()):
    yield path, tree
    for n, child in enumerate(tree):
        if tree[0] != "sym" and isinstance(child, tuple):
            yield from places(child, (*path, n))


def replaced(tree, path, new):
    if not path:
        return new
    n = path[0]
    return (*tree[:n], replaced(tree[n], path[1:], new), *tree[n + 1 :])


def indices_in(tree):
    return {
        i for _, t in places(tree) for i in (t[2] if t[0] == "sym" else t[1:2] * (t[0] == "sum"))
    }


def has_x(tree):
    return any(t[:2] == ("sym", "x") for _, t in places(tree))


def renamed(tree, old, new):
    if isinstance(tree, tuple):
        return tuple(renamed(child, old, new) for child in tree)
    return new if tree == old else tree


def rewrites(tree, whole, indexed):
    """The laws that apply at the root of this tree."""
    match tree:
        case ("add", a, b):
            yield add(b, a)
            if a[0] == "add":
                yield add(a[1], add(a[2], b))
            if a[0] == b[0] == "mul" and a[1] == b[1]:
                yield mul(a[1], add(a[2], b[2]))
        case ("mul", a, b):
            if b[0] == "add":
                yield from [add(mul(a, b[1]), mul(a, b[2]))] * 4
            if a[0] == "add":
                yield add(mul(a[1], b), mul(a[2], b))
            if b[0] == "mul":
                yield from [mul(mul(a, b[1]), b[2])] * 2
            if b[0] == "sum" and b[1] not in indices_in(a):
                yield from [(*b[:3], mul(a, b[3]))] * 3
            yield mul(b, a) if indexed else ("T", mul(("T", b), ("T", a)))
        case ("T", ("T", a)):
            yield a
        case ("sum", index, size, body):
            yield renamed(tree, index, min(set("ijklpqrst") - indices_in(whole)))
            if body[0] == "add":
                yield from [add((*tree[:3], body[1]), (*tree[:3], body[2]))] * 4
            if body[0] == "sum":
                yield from [(*body[:3], ("sum", index, size, body[3]))] * 3
        case ("sym", _, _) if not has_x(tree):
            yield add(mul(("num", 2), tree), mul(("num", -1), tree))


def corruptions(tree, shapes):
    match tree:
        case ("add", a, b):
            yield from (a, b, add(a, mul(("num", -1), b)))
        case ("mul", a, b):
            yield from (b, mul(b, a), mul(b, a), mul(("T", a), b))
            if b[0] == "add":
                yield add(mul(a, b[1]), b[2])
        case ("T", ("mul", a, b)):
            yield mul(("T", a), ("T", b))
        case ("sum", index, size, body):
            yield ("sum", "u", size, tree)
            yield ("sum", index, "I" if size == "J" else "J", body)
            if body[0] == "mul":
                yield mul((*tree[:3], body[1]), (*tree[:3], body[2]))
        case ("sym", name, indices):
            yield mul(("num", 2), tree)
            cancelling = [sym(o) for o in shapes if len(shapes[o]) == len(shapes[name])]
            yield from (add(add(tree, o), mul(("num", -1), o)) for o in cancelling if not indices)
            yield sym(name, indices[::-1]) if indices else ("T", tree)
            yield from (sym(o, indices) for o in shapes if len(shapes[o]) == len(shapes[name]))


def collapsed(start):
    """The affine form of a stack of layers, or of the sum over units."""
    if start == UNITS:
        weight = ("sum", "j", "J", mul(sym("w2", "j"), sym("w1", "ji")))
        bias = ("sum", "j", "J", mul(sym("w2", "j"), sym("b1", "j")))
        return add(("sum", "i", "I", mul(weight, sym("x", "i"))), bias)
    _, (_, weights, inner), bias = start
    if inner == sym("x"):
        return start
    _, (_, inner_weights, x), inner_bias = collapsed(inner)
    return add(mul(mul(weights, inner_weights), x), add(mul(weights, inner_bias), bias))


class Printer:
    """One student's habits of notation."""

    def __init__(self, rng):
        self.rng = rng
        self.style = rng.choice(["code", "plain", "unicode", "latex"])
        signs = {"code": ["*", " * ", " @ "], "plain": [" ", "", "*"], "unicode": ["·", " ", "×"]}
        self.times = rng.choice(signs.get(self.style, [" ", r" \cdot ", r"\,"]))

    def name(self, name, indices):
        stem, label = name[0], name[1:]
        if self.style == "code":
            return name + (
                f"[{self.rng.choice([',', ', ', '][']).join(indices)}]" if indices else ""
            )
        below = "_{" + self.rng.choice(["", ","]).join(indices) + "}" if indices else ""
        if self.style == "latex":
            above = f"^{{({label})}}" if label else ""
            stem = self.rng.choice([stem, rf"\mathbf{{{stem}}}"])
            return stem + self.rng.choice([above + below, below + above])
        if self.style == "unicode" and not indices:
            return stem + label.translate(str.maketrans("123", "₁₂₃"))
        return name + below if indices or not label else self.rng.choice([name, f"{stem}_{label}"])

    def bracket(self, text):
        return rf"\left({text}\right)" if self.style == "latex" else f"({text})"

    def __call__(self, tree, bracketed=()):
        text = self.unbracketed(tree)
        return self.bracket(text) if tree[0] in bracketed else text

    def unbracketed(self, tree):
        match tree:
            case ("num", n):
                return str(n) if n > 0 else self.bracket(n)
            case ("sym", name, indices):
                return self.name(name, indices)
            case ("add", a, ("mul", ("num", -1), b)):
                return f"{self(a)} {'−' if self.style == 'unicode' else '-'} {self(b, ['add'])}"
            case ("add", a, b):
                return f"{self(a)} + {self(b, ['add'])}"
            case ("mul", a, b):
                right = self(b, ["add", "mul", "num"])
                return (
                    self(a, ["add", "sum"] if a[0] != "mul" or indices_in(a) == set() else ["mul"])
                    + self.times
                    + right
                )
            case ("T", a):
                marks = {"code": [".T"], "plain": ["^T", "'"], "unicode": ["ᵀ"]}
                mark = self.rng.choice(marks.get(self.style, [r"^{\top}", r"^\mathsf{T}"]))
                return self(a, ["add", "mul", "T", "sum"]) + mark + " " * (mark == ".T")
            case ("sum", index, size, body):
                if self.style == "code":
                    head = f"sum_{{{index}=1..{size}}}" if self.ranges else f"sum_{index}"
                    return f"{head}({self(body)})"
                sign = {"plain": "sum", "unicode": "∑", "latex": r"\sum"}[self.style]
                head = f"{sign}_{{{index}=1}}^{{{size}}}" if self.ranges else f"{sign}_{index}"
                return f"{head} {self(body, ['add'])}"


@dataclass
class Sample:
    shapes: dict
    start: str
    text: str
    step: int | None  # the corrupted one
    line: int | None
    holds_for: str  # "all", "square", "1x1" or "none"


def _mutated(tree, rng, changes):
    options = [(path, new) for path, part in places(tree) for new in changes(part)]
    return replaced(tree, *rng.choice(options))


def sample(rng, corrupt):
    shapes, start = rng.choice(TASKS)
    chain = [start]
    for _ in range(rng.randrange(6)):
        whole = chain[-1]
        chain.append(_mutated(whole, rng, lambda t, w=whole: rewrites(t, w, start == UNITS)))
    chain.append(collapsed(start))
    assert all(agree(start, tree, shapes, [2, 3, 4, 5]) for tree in chain)
    step, holds_for = None, "all"
    while corrupt and step is None:
        n = rng.randrange(1, len(chain))
        false = _mutated(chain[n], rng, lambda t: corruptions(t, shapes))
        if not agree(start, false, shapes, [2, 3, 4, 5]):
            step, chain[n] = n, false
            holds = [
                kind for kind, k in [("square", 3), ("1x1", 1)] if agree(start, false, shapes, [k])
            ]
            holds_for = [*holds, "none"][0]
    printer = Printer(rng)
    printer.ranges = rng.random() < 0.5 or corrupt  # a changed range shows only if it is written
    text, line = _laid_out([printer(tree) for tree in chain], step, printer.style, rng)
    return Sample(shapes, printer(start), text, step, line, holds_for)


def _laid_out(texts, step, style, rng):
    """The text, and the line of the corrupted expression."""
    head = rng.choice(["", "z = ", "f(x) = "])
    layout = rng.choice(["one line", "leading", "trailing", "restated", "headed"])
    if layout == "one line":
        return head + " = ".join(texts), step and 1
    if layout == "restated":
        lines = [f"{a} = {b}" for a, b in itertools.pairwise(texts)]
    elif layout == "headed":
        lines = [f"{head or 'y = '}{text}" for text in texts]
    elif layout == "trailing":
        lines = [f"{text} =" for text in texts[:-1]] + texts[-1:]
    else:
        lines = [head + texts[0], *(f"  {'&' * (style == 'latex')}= {text}" for text in texts[1:])]
    remarks = ["", "", "", "  # regroup", "  (by linearity)"]
    ending = r" \\" if style == "latex" else ""
    lines = [line + rng.choice(remarks) + ending for line in lines]
    return "\n".join(lines), step and step + (layout != "restated")
