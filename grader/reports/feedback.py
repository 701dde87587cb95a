"""One self-contained page for each student."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup

from grader.course.variants import fill
from grader.questions import question_for
from grader.reports.curves import curves_svg
from grader.reports.markup import inline_markdown, markdown, templates
from grader.reports.maths import font_for
from grader.reports.pictures import with_pictures
from grader.results import VERDICT_LABELS as VERDICT_LABELS
from grader.results import PartResult, StudentResult
from grader.spec import Assignment, Exercise, Text, translate

_MAX_DRAWN = 2000


@dataclass(frozen=True, eq=False)
class Wording:
    """An exercise's text as HTML, in one language and with one student's numbers."""

    title: Markup
    prompt: Markup
    prompts: dict[str, Markup]  # by part
    options: dict[str, dict[str, Markup]]  # by part


def word(exercise: Exercise, language: str, values: Mapping[str, Any]) -> Wording:
    def text(source: Text) -> str:
        return fill(translate(source, language), values)

    return Wording(
        inline_markdown(text(exercise.title)),
        markdown(text(exercise.prompt)),
        {part.name: markdown(text(part.prompt)) for part in exercise.parts},
        {
            part.name: {
                name: inline_markdown(text(option))
                for name, option in question_for(part).listed().items()
            }
            for part in exercise.parts
        },
    )


def file_stem(student: str) -> str:
    """A file name that is safe on every system, and that no other student has."""
    safe = re.sub(r"[^\w .@+-]", "_", student).strip(" .")[:50]
    if safe == student:
        return safe
    return f"{safe}~{hashlib.sha256(student.encode()).hexdigest()[:10]}"


class FeedbackPages:
    """`data_for` gives an exercise's data for a variant id, as `Papers.data_for` does."""

    def __init__(
        self, assignment: Assignment, data_for: Callable[[Exercise, str], Mapping[str, Any]]
    ) -> None:
        self.assignment = assignment
        self.data_for = data_for
        self.wording = lru_cache(maxsize=256)(self._wording)
        self.opening = lru_cache(maxsize=256)(self._opening)
        sheets = ("page.css", "part.css", "result.css")
        self.style = Markup("\n".join(templates().get_template(name).render() for name in sheets))
        self.drawn: dict[tuple[object, ...], tuple[Markup, Markup]] = {}

    def _wording(self, index: int, language: str, variant_id: str) -> Wording:
        exercise = self.assignment.exercises[index]
        return word(exercise, language, self.data_for(exercise, variant_id))

    def _opening(self, exercise: str, wording: Wording, language: str) -> Markup:
        opening = _macro("section.html", "opening", language)(exercise, wording)
        return with_pictures(opening, self.assignment.root)

    def _part(
        self, name: str, part: PartResult, wording: Wording, language: str
    ) -> tuple[Markup, Markup]:
        """Return a part's feedback, and its line in the list of lost points.

        Most of a class shares most of its feedback, so each distinct part is drawn once.
        """
        cases = tuple([case and tuple(case.items()) for case in (part.case, part.counterexample)])
        said = (part.reason, part.hint, part.comment, part.diagnosis, part.shown_solution, cases)
        shown = (part.verdict, part.score, part.answer, said, bool(part.curves), repr(part.tables))
        key = (name, wording, language, part.max_score, shown)
        if part.curves or (drawn := self.drawn.get(key)) is None:
            if len(self.drawn) > _MAX_DRAWN:
                self.drawn.clear()
            draw = _macro("part.html", "part_feedback", language)
            feedback = draw(name, part, VERDICT_LABELS, curves_svg, wording)
            loss = _macro("section.html", "loss", language)(name, part, VERDICT_LABELS)
            drawn = self.drawn[key] = with_pictures(feedback, self.assignment.root), loss
        return drawn

    def render(self, result: StudentResult) -> str:
        sections: list[str] = []
        losses, language = [], result.language
        for index, exercise in enumerate(self.assignment.exercises):
            if names := [part.name for part in exercise.parts if part.name in result.parts]:
                variant_id = result.variant_id if exercise.variants else ""
                wording = self.wording(index, language, variant_id)
                sections.append(self.opening(exercise.id, wording, language))
                for name in names:
                    feedback, loss = self._part(name, result.parts[name], wording, language)
                    sections.append(feedback)
                    losses.append(loss)
                sections.append("</section>\n")
        body = "".join(sections)
        template = templates(language=language).get_template("feedback.html")
        return template.render(
            title=translate(self.assignment.title, language),
            result=result,
            losses=Markup("".join(losses)),
            sections=Markup(body),
            style=self.style,
            font=font_for(body),
            has_web_picture='<img src="https:' in body,
        )


@cache
def _macro(template: str, name: str, language: str) -> Callable[..., Markup]:
    module = templates(language=language).get_template(template).module
    macro: Callable[..., Markup] = getattr(module, name)
    return macro
