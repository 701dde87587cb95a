"""The exercises as one page, which needs no network."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from markupsafe import Markup

from grader.course.papers import Item, Paper
from grader.course.times import time_text
from grader.handout.public import PublicCourse, PublicPart
from grader.handout.starter_files import worth
from grader.handout.stubs import what_to_give
from grader.messages import Message, Words
from grader.questions.plain_data import show_data
from grader.reports.feedback import word
from grader.reports.markup import templates
from grader.reports.maths import font_for
from grader.sandbox.inside import wire


def problem_sheet(public: PublicCourse, paper: Paper, deadline: datetime | None) -> bytes:
    sections = []
    for _, group in groupby(paper, lambda item: item.exercise.id):
        items = list(group)
        exercise = items[0].exercise
        sections.append((exercise, word(exercise, public.language, items[0].data), items))
    template = templates("grader.handout", public.language).get_template("problems.html")
    page = template.render(
        public=public,
        style=Markup(templates().get_template("page.css").render()),
        deadline=deadline and time_text(deadline),
        total=round(sum(item.part.points for item in paper), 2),
        sections=sections,
        worth=worth,
        form_of=_form_of,
        examples_of=_examples_of,
    )
    return f"{page}\n{font_for(page)}</html>\n".encode()


def _form_of(item: Item) -> Words:
    return Message("a function") if item.part.type == "function" else what_to_give(item)


def _examples_of(part: PublicPart) -> Iterator[list[tuple[Words, str]]]:
    for example in part.examples:
        arguments, expected = example.packed()
        values = wire.decode(arguments)
        rows: list[tuple[Words, object]] = list(
            zip([*part.parameters, *[""] * len(values)], values, strict=False)
        )
        rows += [(Message("returns"), wire.decode(expected))] if expected else []
        if rows:
            yield [(label, show_data(value, 1000, 15)) for label, value in rows]
