"""Markdown as HTML, and the templates."""

import html
import re
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.messages import Message, Words, amount, in_context, plural, show
from grader.reports.maths import mathml
from grader.results import case_label
from grader.text import points_text, score_text

_IMG = re.compile(r"""(?i)<img\s(?:[^<>]{0,500}?\s)?src=(?:"([^"<>]+)"|'([^'<>]+)')[^<>]{0,500}>""")


def _math(latex: str, options: dict[str, Any]) -> str:
    return mathml(latex, "block" if options["display_mode"] else "inline")


def _img_tag(state: Any, silent: bool) -> bool:
    """Of all HTML only <img> is read, and only for its address."""
    if not (found := _IMG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        address = state.md.normalizeLink(html.unescape(found[1] or found[2]))
        state.push("image", "img", 0).attrs = {"src": address, "alt": ""}
    state.pos = found.end()
    return True


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.inline.ruler.before("autolink", "img_tag", _img_tag)
    parser.use(amsmath_plugin, renderer=lambda latex: mathml(latex, "block"))
    return parser.use(dollarmath_plugin, renderer=_math, double_inline=True, allow_labels=False)


@lru_cache(maxsize=4096)
def markdown(text: str) -> Markup:
    return Markup(_parser().render(text).replace("<table>", '<table class="prose">'))


@lru_cache(maxsize=4096)
def inline_markdown(text: str) -> Markup:
    return Markup(_parser().renderInline(text.strip()))


def with_code(text: str) -> Markup:
    """Plain text, in which only `backticks` have a meaning."""
    return Markup(re.sub("`([^`\n]+)`", r"<code>\1</code>", html.escape(text)))


@cache
def templates(package: str = "grader.reports", language: str = "en") -> Environment:
    """The templates of a package. Values are escaped, and messages shown in the language."""

    def shown(value: object) -> object:
        return show(value, language) if isinstance(value, Message) else value

    def shown_with_code(words: Words) -> Markup:
        return with_code(show(words, language))

    @lru_cache(maxsize=1024)
    def score(points: float, out_of: float = 0) -> str:
        return show(amount(score_text(points, out_of)), language)

    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=shown,
    )
    environment.globals.update(Message=Message, plural=plural, in_context=in_context)
    environment.filters.update(markdown=markdown, inline=inline_markdown, with_code=shown_with_code)
    environment.filters.update(points=points_text, score=score, case_label=case_label)
    return environment
