"""How far a sum, a function, a `/` or a `^` reaches into the product that follows it."""

from collections.abc import Mapping

from grader.algebra.errors import AlgebraError, AmbiguousError
from grader.algebra.lexer import Piece
from grader.messages import Message

Factors = list[tuple[Piece | None, Piece]]  # each factor after its sign, if one was written
Scope = Mapping[str, int]

_PLAIN_FACTORS = ("number", "name", "constant", "power", "postfix", "fraction", "group")
_WHERE_IT_ENDS = Message("Put brackets to show where this function's argument ends.")


def _mentions(piece: Piece, index: str) -> bool:
    """Whether the phrase uses this index outside any sum of its own over it."""
    pending = [piece]
    while pending:
        piece = pending.pop()
        if piece.kind == "name":
            if index in piece.parts:
                return True
        elif piece.kind in ("product", "terms"):
            for _, part in piece.parts:
                if part.kind == "sum" and part.value[0] == index:
                    break
                pending.append(part)
        else:
            pending += piece.parts
    return False


def summand_end(parts: Factors, position: int, scope: Scope) -> int:
    """A sum covers the rest of its product, or the bracket after it and what needs its index."""
    sign, head = parts[position]
    like_call = head.value[3]
    first = position + 1
    if first == len(parts) or parts[first][0]:
        raise AlgebraError(Message("This sum has nothing to apply to."), head.at)
    while parts[first][1].kind == "sum" and first + 1 < len(parts):
        first += 1
    summand = parts[first][1]
    if like_call and summand.kind == "power" and summand.parts[0].kind == "group":
        raise AmbiguousError(
            Message("The power may apply to each term or to the whole sum."), head.at
        )
    end = first + 1 if summand.kind == "group" else len(parts)
    for _, inner in parts[position:first]:  # in `Σ_j Σ_i (...) x_i`, both sums reach x_i
        index = inner.value[0]
        rest = Piece("", "product", None, 0, False, parts[end:])
        if _mentions(rest, index):
            if (index in scope) != like_call:
                raise AmbiguousError(
                    Message(
                        "The sum over {index} may or may not cover this. Add brackets.", index=index
                    ),
                    parts[end][1].at,
                )
            if index not in scope:
                end = len(parts)
    if sign and sign.value == "/" and end > first + 1:
        raise AmbiguousError(Message("Put brackets round the sum that you divide by."), head.at)
    return end


def argument_end(parts: Factors, position: int) -> int:
    """A function without brackets takes the factors beside it: `sin 3x cos x`."""
    head = parts[position][1]
    end = position + 1
    if end < len(parts) and not parts[end][0] and parts[end][1].kind in ("call", "function"):
        while end + 1 < len(parts) and parts[end][1].kind == parts[end + 1][1].kind == "function":
            end += 1
        end = end + 1 if parts[end][1].kind == "call" else argument_end(parts, end)  # ln abs(x)
        if end < len(parts) and ((sign := parts[end][0]) is None or sign.value == "/"):
            raise AmbiguousError(_WHERE_IT_ENDS, head.at)
        return end
    while end < len(parts) and not parts[end][0] and parts[end][1].kind in _PLAIN_FACTORS:
        end += 1
    if end == position + 1:
        raise AmbiguousError(Message("Put this function's argument in brackets."), head.at)
    argument = [part for _, part in parts[position + 1 : end]]
    sign = parts[end][0] if end < len(parts) else None
    if (
        (len(argument) > 1 and (head.value[0] == "sqrt" or argument[0].kind != "number"))
        or any(part.spaced or part.kind == "group" for part in argument[1:])
        or (sign and sign.value == "/" and argument[-1].kind != "number")
    ):
        raise AmbiguousError(_WHERE_IT_ENDS, head.at)
    return end


def _leading(piece: Piece) -> Piece:
    while piece.kind in ("power", "postfix", "minus"):
        piece = piece.parts[0]
    return piece


def check_juxtaposition(parts: Factors, position: int) -> None:
    """Refuses the products without a sign that people read in two ways."""
    sign, left = parts[position - 1]
    right = parts[position][1]
    if sign and sign.value == "/":
        numeric = position > 1 and left.kind == parts[position - 2][1].kind == "number"
        if not (right.spaced and (numeric or right.kind == "sum")):  # 1/2 x and 1/N sum_i
            raise AmbiguousError(
                Message("This factor may be above or below the `/`. Add brackets or a `*`."),
                right.at,
            )
    if left.kind == "constant" and left.value == "e" and right.kind == "number":
        raise AmbiguousError(Message("This `e` may be a power of ten or Euler's number."), left.at)
    if left.kind == "number":
        if right.kind == "group" and right.value == "(" and right.parts[0].kind == "number":
            digits = right.parts[0].value
            if left.value.denominator != 1 and digits.denominator == 1:
                raise AmbiguousError(
                    Message("The digits in brackets may repeat, or be an uncertainty or a factor."),
                    right.at,
                )
        if _leading(right).kind == "number":
            raise AmbiguousError(Message("Two numbers stand side by side."), right.at)
        if right.kind == "fraction" and all(part.kind == "number" for part in right.parts):
            raise AmbiguousError(Message("This may be a mixed number or a product."), right.at)
    elif left.kind == "power" and not right.spaced:
        base, exponent = left.parts[0], _leading(left.parts[1])
        polynomial = exponent.kind == "number" and base.kind not in ("number", "constant")
        if exponent.kind in ("number", "name", "constant") and not polynomial:  # e^2x, not x^2y
            raise AmbiguousError(
                Message("This factor may be part of the exponent. Add brackets."), right.at
            )
