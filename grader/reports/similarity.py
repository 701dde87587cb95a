"""Shows the similarity report's findings side by side."""

from collections.abc import Callable, Sequence

from markupsafe import Markup, escape

from grader.reports.listing import coloured
from grader.reports.markup import templates
from grader.review.fingerprints import words_of
from grader.review.similarity import Record, Run


def similarity_body(
    run: Run,
    pairs: Sequence[Record],
    borrowed: Sequence[Record],
    link: Callable[[str], str] | None = None,
) -> Markup:
    """`link` gives the address of a student's page."""
    template = templates().get_template("similarity_body.html")
    return Markup(
        template.render(run=run, pairs=pairs, borrowed=borrowed, link=link, shaded=_shaded)
    )


def _shaded(text: str, places: Sequence[int], is_prose: bool) -> Markup:
    shared = set(places)
    if not is_prose:
        lines = enumerate(coloured(text).split("\n"), 1)
        return Markup("\n").join(_mark(line) if n in shared else line for n, line in lines)
    pieces: list[str] = []
    end = 0
    for number, word in enumerate(words_of(text)):
        gap = escape(text[end : word.start()])
        pieces.append(_mark(gap) if {number - 1, number} <= shared else gap)
        pieces.append(_mark(word[0]) if number in shared else word[0])
        end = word.end()
    return Markup(Markup().join([*pieces, text[end:]]).replace(Markup("</mark><mark>"), ""))


def _mark(text: str) -> Markup:
    return Markup("<mark>{}</mark>").format(text)
