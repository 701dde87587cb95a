"""An author's Markdown as HTML. Maths becomes MathML, which browsers draw with no script."""

import html
import re
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.messages import Words
from grader.reports.phrases import say
from grader.text import points_text

# The converter passes `<` in \text{...} through, so all but its own tags are escaped.
_NOT_MATHML = re.compile(r"<(?!/?(?:math|m(?!eta|ap|ark|ain|enu|arquee)[a-z]+)\b[^<>]*>)")
# Where browsers need more than the converter gives: a space in `sin x`, primes, a leading minus.
_TYPESETTING = (
    (re.compile(r"(<mi>[a-z]{2,}</mi>)(?=<m[in]>)"), r'\1<mspace width="0.17em"></mspace>'),
    (re.compile(r"<msup>(<mi>[^<]*</mi>)(<mi>&#x0203[234];</mi>)</msup>"), r"<mrow>\1\2</mrow>"),
    (
        re.compile(r"((?:[\[=]|&#x0002[8C];|&#x0003D;)</mo>)<mo>(?=&#x02212;)"),
        r'\1<mo form="prefix">',
    ),
)


def _math(latex: str, options: dict[str, Any]) -> str:
    return _mathml(latex, "block" if options["display_mode"] else "inline")


@lru_cache(maxsize=4096)
def _mathml(latex: str, display: str) -> str:
    """Variants of a prompt share most of their formulas."""
    from latex2mathml.converter import convert

    try:
        mathml = convert(latex, display=display)
    except Exception:  # it has an exception class for each fault, with no common base
        return f"<code>{html.escape(latex)}</code>"
    for pattern, better in _TYPESETTING:
        mathml = pattern.sub(better, mathml)
    return _NOT_MATHML.sub(
        "&lt;", mathml.replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")
    )


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, renderer=_math, double_inline=True, allow_labels=False)


@lru_cache(maxsize=4096)
def markdown(text: str) -> Markup:
    return Markup(_parser().render(text).replace("<table>", '<table class="prose">'))


@lru_cache(maxsize=4096)
def inline_markdown(text: str) -> Markup:
    return Markup(_parser().renderInline(text.strip()))


def with_code(text: Words) -> Markup:
    """Plain text, in which only `backticks` have a meaning."""
    return Markup(re.sub("`([^`\n]+)`", r"<code>\1</code>", html.escape(str(text))))


@cache
def templates(package: str = "grader.reports") -> Environment:
    """The templates of a package. Every value is escaped unless it is Markup."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(markdown=markdown, inline=inline_markdown, points=points_text)
    environment.filters.update(say=say, with_code=with_code)
    return environment
