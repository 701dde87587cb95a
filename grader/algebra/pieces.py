"""An expression as its terms and factors, and a piece of it as text."""

from grader.algebra.tree import SCALAR, Node, number

_MAX_QUOTED = 60  # characters
_LOOSE = "add", "mul", "minus", "reciprocal"  # they need brackets in a power or a divisor


def terms(node: Node) -> list[Node]:
    if node.op == "add":
        return [term for arg in node.args for term in terms(arg)]
    if node.op == "minus" and len(inner := terms(node.args[0])) > 1:
        return [one.args[0] if one.op == "minus" else node._replace(args=(one,)) for one in inner]
    return [node]


def fraction(node: Node) -> tuple[Node, Node] | None:
    """The numerator and the denominator, if it is written as one fraction of scalars."""
    if node.op != "mul" or any(arg.shape != SCALAR for arg in node.args):
        return None
    above = [arg for arg in node.args if arg.op != "reciprocal"]
    below = [arg.args[0] for arg in node.args if arg.op == "reciprocal"]
    return (_product(above), _product(below)) if below else None


def has_brackets(node: Node) -> bool:
    return node.op != "call" and any(arg.op == "add" or has_brackets(arg) for arg in node.args)


def changed_piece(old: Node, new: Node) -> Node:
    """The smallest piece of `old` that holds all the difference."""
    if new.args == (old,):
        return old
    if old.op == new.op and old.value == new.value and len(old.args) == len(new.args):
        pairs = [pair for pair in zip(old.args, new.args, strict=True) if pair[0] != pair[1]]
        if len(pairs) == 1:
            return changed_piece(*pairs[0])
    return old


def quoted(nodes: list[Node]) -> list[str]:
    """Nothing if one of them is long, or has indices."""
    try:
        texts = [_text(node) for node in nodes]
    except ValueError:
        return []
    return [f"`{text}`" for text in texts] if sum(map(len, texts)) <= _MAX_QUOTED else []


def _product(factors: list[Node]) -> Node:
    return Node("mul", tuple(factors)) if len(factors) > 1 else (*factors, number(1))[0]


def _text(node: Node) -> str:
    match node:
        case Node("number", _, value) if max(abs(value.numerator), value.denominator) < 10**12:
            return str(value) if value.denominator == 1 else f"{float(value):.12g}"
        case Node("constant", _, name) | Node("symbol", _, (name, ())):
            return str(name)
        case Node("add", args):
            return " + ".join(_inner(arg, "add") for arg in args).replace("+ -", "- ")
        case Node("mul", args):
            first, *rest = args
            later = (
                _text(arg)[1:] if arg.op == "reciprocal" else f"*{_inner(arg, 'add', 'minus')}"
                for arg in rest
            )
            return _inner(first, "add") + "".join(later)
        case Node("minus", (arg,)):
            return f"-{_inner(arg, 'add', 'minus')}"
        case Node("reciprocal", (arg,)):
            return f"1/{_inner(arg, *_LOOSE)}"
        case Node("transpose", (arg,)):
            return f"{_inner(arg, *_LOOSE, 'power')}^T"
        case Node("power", args):
            return "^".join(_inner(arg, *_LOOSE, "power") for arg in args)
        case Node("call", args, name):
            return f"{name}({', '.join(map(_text, args))})"
    raise ValueError(node.op)


def _inner(node: Node, *bracketed: str) -> str:
    return f"({_text(node)})" if node.op in bracketed else _text(node)
