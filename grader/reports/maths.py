"""LaTeX as MathML, which browsers draw with no script, and the font that its brackets need."""

import base64
import html
import io
import math
import re
from functools import cache, lru_cache
from importlib import metadata
from itertools import zip_longest
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

_FENCES = {
    "p": ("(", ")"),
    "b": ("[", "]"),
    "B": (r"\{", r"\}"),
    "v": ("|", "|"),
    "V": (r"\|", r"\|"),
}
# What the converter lacks, in terms that it knows. As in Jupyter, lines are not numbered.
_REWRITES = (
    (re.compile(r"\\begin\{align(?:at|edat)\*?\}\{\d+\}"), r"\\begin{align*}"),
    (re.compile(r"\\(begin|end)\{(?:align(?:ed)?(?:at)?|flalign|split)\*?\}"), r"\\\1{align*}"),
    (re.compile(r"\\begin\{(?:gather(?:ed)?|multline)\*?\}"), r"\\begin{array}{c}"),
    (re.compile(r"\\begin\{eqnarray\*?\}"), r"\\begin{array}{rcl}"),
    (re.compile(r"\\end\{(?:gather(?:ed)?|multline|eqnarray)\*?\}"), r"\\end{array}"),
    (re.compile(r"\\(begin|end)\{dcases\}"), r"\\\1{cases}"),
    (re.compile(r"\\(?:begin|end)\{equation\*?\}|\\no(?:number|tag)\b|\\label\{[^{}]*\}"), ""),
    (re.compile(r"\\\\\[[\d.]+[a-z]{2}\]"), r"\\\\"),
)
_MATRIX = re.compile(r"\\(begin|end)\{([pbBvV])matrix(\*?)\}")
_CHILDREN = {"msub": 2, "msup": 2, "msubsup": 3}
# Where browsers need more than the converter gives: a space in `sin x`, primes, a leading minus.
_TYPESETTING = (
    (re.compile(r"(<mi>[a-z]{2,}</mi>)(?=<m[in]>)"), r'\1<mspace width="0.17em"></mspace>'),
    (re.compile(r"<msup>(<mi>[^<]*</mi>)(<mi>[′″‴]</mi>)</msup>"), r"<mrow>\1\2</mrow>"),
    (re.compile(r"([\[=(,]</mo>)<mo>(?=−)"), r'\1<mo form="prefix">'),
)

_WIDE = 18  # em; a narrower formula fits on a phone
_STRETCHES = re.compile(r'stretchy="true"|minsize=|<msqrt|<mroot')
_TALL = 'class="tall"'
_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"
_GLYPHS = " ()[]{}|‖⟨⟩⌊⌋⌈⌉√∑∏∫"


@lru_cache(maxsize=4096)
def mathml(latex: str, display: str) -> str:
    """Variants of a prompt share most of their formulas."""
    try:
        text = tostring(_tree(latex, display), encoding="unicode", short_empty_elements=False)
    except Exception:  # the converter has an exception class for each fault, with no common base
        return f"<code>{html.escape(latex)}</code>"
    for pattern, better in _TYPESETTING:
        text = pattern.sub(better, text)
    return text.replace("<math ", f"<math {_TALL} ", 1) if _STRETCHES.search(text) else text


def font_for(page: str) -> Markup:
    """The style that embeds the font, if this HTML has brackets to stretch."""
    return _font_face() if _TALL in page else Markup()


def _tree(latex: str, display: str) -> Element:
    from latex2mathml.converter import convert_to_element

    for pattern, known in _REWRITES:
        latex = pattern.sub(known, latex)
    if r"\\" in latex and not re.search(r"\\(begin|substack)", latex):
        latex = rf"\begin{{array}}{{c}}{latex}\end{{array}}"
    root = convert_to_element(_MATRIX.sub(_fenced, latex), display=display)
    del root.attrib["xmlns"]
    for element in list(root.iter()):
        element.text = element.text and html.unescape(element.text)
        if (extra := len(element) - _CHILDREN.get(element.tag, len(element))) > 0:
            base = Element("mrow")  # the brackets of `\binom{n}{k}^2` come loose
            base.extend(element[: extra + 1])
            element[: extra + 1] = [base]
        if element.tag == "menclose" and element.get("notation") == "box":  # not in Chromium
            element.tag, element.attrib = "mrow", {"class": "boxed"}
        if element.tag == "mtable":
            _draw_lines(element)
        if element.tag == "mo" and element.text in ("|", "‖"):  # or `|t|` ends in a relation
            element.attrib |= {"lspace": "0", "rspace": "0"}
    if (width := _width(root)) > _WIDE:
        root.set("data-em", str(math.ceil(width)))
    return root


def _width(element: Element) -> float:
    """In em, and rather too much. Paper cannot scroll, so the style sheet shrinks to fit."""
    if element.tag == "mtable":
        columns = zip_longest(*([_width(cell) for cell in row] for row in element), fillvalue=0)
        return sum(max(column) + 0.8 for column in columns)
    widths = [_width(child) for child in element]
    if element.tag in ("mfrac", "munder", "mover", "munderover"):
        return max(widths, default=0) + 0.3
    if element.tag in _CHILDREN and widths:
        return widths[0] + 0.75 * max(widths[1:], default=0)
    if element.tag == "mspace":
        return 2 if element.get("width") == "2em" else 1
    text = element.text or ""
    if element.tag == "mo":
        return 0.55 if text in "()[]{}|‖," else 0.7 + 0.65 * len(text)
    letters = sum(1.2 if one in "MWmw" else 0.85 if one.isupper() else 0.62 for one in text)
    return sum(widths) + letters + (element.tag in ("msqrt", "mroot"))


def _fenced(found: re.Match[str]) -> str:
    """A bracket stretches to its whole row, so each matrix gets a row of its own."""
    edge, kind, star = found.groups()
    left, right = _FENCES[kind]
    if edge == "begin":
        return rf"{{\left{left}\begin{{matrix{star}}}"
    return rf"\end{{matrix{star}}}\right{right}}}"


def _draw_lines(table: Element) -> None:
    """Chromium ignores a table's rules, so the style sheet draws them on its cells."""
    below, beside = (table.attrib.pop(name, "").split() for name in ("rowlines", "columnlines"))
    for down, row in enumerate(table):
        for across, cell in enumerate(row):
            sides = []
            if below[down : down + 1] == ["solid"]:
                sides.append("below")
            if beside[across : across + 1] == ["solid"]:
                sides.append("beside")
            if sides:
                cell.set("class", " ".join(sides))


@cache
def _font_face() -> Markup:
    """Brackets stretch only in a font that has their pieces, and many devices have none."""
    from fontTools import subset

    options = subset.Options(flavor="woff", hinting=False, name_IDs=[0, 13, 14])  # its licence
    options.drop_tables += ["GDEF", "GPOS", "GSUB"]
    subsetter, stream = subset.Subsetter(options), io.BytesIO()
    subsetter.populate(text=_GLYPHS)
    path = metadata.distribution("ziamath").locate_file(_FONT)
    with subset.load_font(str(path), options, dontLoadGlyphNames=True) as font:
        subsetter.subset(font)
        subset.save_font(font, stream, options)
    source = f"data:font/woff;base64,{base64.b64encode(stream.getvalue()).decode()}"
    return Markup(f"<style>@font-face{{font-family:Brackets;src:url({source})}}</style>")
