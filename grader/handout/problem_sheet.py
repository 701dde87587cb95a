"""The exercises as one page, which needs no network."""

from datetime import datetime
from itertools import groupby

from markupsafe import Markup

from grader.course.papers import Paper
from grader.course.times import time_text
from grader.handout.public import PublicCourse
from grader.handout.starter_files import worth
from grader.handout.wheel import least_python, wheel_name
from grader.reports.feedback import word
from grader.reports.markup import templates
from grader.reports.maths import font_for


def problem_sheet(public: PublicCourse, paper: Paper, deadline: datetime | None) -> bytes:
    sections = []
    for _, group in groupby(paper, lambda item: item.exercise.id):
        items = list(group)
        exercise = items[0].exercise
        sections.append((exercise, word(exercise, public.language, items[0].data), items))
    template = templates("grader.handout", public.language).get_template("problems.html")
    page = template.render(
        public=public,
        python=least_python(),
        wheel=wheel_name(),
        check_through_uv=_check_through_uv(public),
        style=Markup(templates().get_template("page.css").render()),
        deadline=deadline and time_text(deadline),
        total=round(sum(item.part.points for item in paper), 2),
        sections=sections,
        worth=worth,
    )
    return f"{page}\n{font_for(page)}</html>\n".encode()


def _check_through_uv(public: PublicCourse) -> str:
    libraries = "".join(f' --with "{library}"' for library in public.libraries)
    uv = f"python -m uv tool run --python {least_python()} --from {wheel_name()}"
    return f"{uv}{libraries} grader check"
