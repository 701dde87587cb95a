"""Tells a left side that names an answer, as in `f(x) =`, from one that changes it: `2y =`."""

import re

_FUNCTIONS = (
    r"(?:a(?:rc?)?)?(?:sin|cos|tan|cot|tg|ctg)h?|sec|csc"
    r"|ln|lg|log(?:_?\{?\d+\}?)?|exp|sqrt|cbrt|abs"
)
_APPLIED = re.compile(rf"(?i)(?:\w+\.)?(?:(?:{_FUNCTIONS})(?:[xy]?(?![^\W_]))|ln\w\Z)")
_OF_WORKING = re.compile(
    rf"(?i)(?<![^\W\d_])(?:{_FUNCTIONS}|[dt]?frac|binom|comb|[lr]?(?:ceil|floor)|round|m(?:ax|in)"
    r"|cdot|times|div|overline|bar|dot|np|math|pi|π|e|[xх](?= ?\d)|[CP](?=\(\d+, ?\d+\)))"
    r"(?![^\W\d_])"
)
_LETTER = re.compile(r"[^\W\d_¹²³⁰-⁹¼-¾⅐-⅞]")
_INNERMOST = re.compile(r"[(\[{][^][(){}]*+[)\]}]")
_NEW_STATEMENT = re.compile(
    r"(?i)=>|->|[⇒⟹⇔→∴;]|:(?= )|,(?!\d)|\\(?:rightarrow|implies|therefore)"
    r"|(?<![-+*/=≈\s])\s*\n(?!\s*[-+*/=≈])|\b(?:so|thus|hence|then|tehát|azaz|значит|тогда)\b"
)
_NUMBERING = re.compile(r"\A(?:\(?\w\)|\d\.) +(?=[^\W\d])")
# These act on the task, and not on the answer: `d/dx (x e^x)`, `lim f(x)`.
_OPERATOR = re.compile(
    r"[∫∑Σ∏∇]|(?:lim|int|sum|prod|nabla)(?![^\W\d_])"
    r"|(?:[dt]?frac\{)?\(?(?:[d∂]|partial)[^/=]*?(?:/ ?|\}\{)\(?(?:[d∂]|partial)"
)
_MARK = re.compile(r"\^(?:[*T]|top|\{(?:[*T]|top|prime|\(\w+\))\}|[({]?-1[)}]?(?=\())|\*\Z|\.T\Z")
_ORDER = re.compile(r"\^(?:\(\d\)(?=\()|\{?[^\W\d]{2,}\}?)")  # f^(4)(x), y^{new}
_HYPHEN = re.compile(r"(?<=\w)-(?=[^\W\d]{3})|(?<=[^\W\d]{3})-(?=[^\W\d])")  # p-value
_NAME = re.compile(r"[^\W\d](?:[\w '′″’.\u0300-\u036f\u20d7]|\0)*+|(?:\|\||‖)\w+(?:\|\||‖)_?\w?")
_RAISED = re.compile("[¹²³⁰-⁹]")


def is_label(side: str) -> bool:
    """`y`, `v_{max}`, `f'(x)`, `dy/dx`, `P(A|B)`, `final speed`."""
    text = _NUMBERING.sub("", side.replace("\\", "").replace("$", "").strip())
    if _OPERATOR.match(text):
        return True
    if _APPLIED.match(text) or re.match(r"[dt]?frac\b", text):
        return False
    text = _outer(_HYPHEN.sub("", _ORDER.sub("", _MARK.sub("", text))), "\0")
    return bool(_NAME.fullmatch(text)) and not _RAISED.search(text)


def _outer(text: str, filler: str) -> str:
    """Each bracket, with all that it holds, becomes `filler` for each of its characters."""
    for _ in range(8):
        text = _INNERMOST.sub(lambda found: filler * len(found[0]), text)
    return text


def has_unknown(side: str) -> bool:
    """Whether there is more to it than arithmetic."""
    return bool(_LETTER.search(_OF_WORKING.sub("", side)))


def last_chain(working: str) -> list[str]:
    """The sides of the last equation in what precedes an answer."""
    outer = _outer(working, "\0")
    start = max((found.end() for found in _NEW_STATEMENT.finditer(outer)), default=0)
    signs = re.finditer(r":?[=≈≃≅≐~]++", outer[start:])
    cuts = [start, *(start + at for sign in signs for at in sign.span()), len(working)]
    sides = [working[a:b].strip() for a, b in zip(cuts[::2], cuts[1::2], strict=True)]
    return [side for side in sides if side]


def unlabelled_sides(working: str) -> list[str]:
    """The same, unless one is a label."""
    sides = last_chain(working)
    return [] if any(map(is_label, sides)) else sides
