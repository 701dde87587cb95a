"""One self-contained page for each student."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from grader.course.variants import fill
from grader.reports.curves import curves_svg
from grader.reports.markup import inline_markdown, markdown, templates
from grader.results import PartResult, StudentResult, Verdict
from grader.spec import Assignment, Exercise, Text, translate

VERDICT_LABELS = {
    Verdict.CORRECT: "Correct",
    Verdict.PARTIAL: "Partly right",
    Verdict.WRONG: "Wrong",
    Verdict.MISSING: "Not answered",
    Verdict.INVALID: "Could not be read",
    Verdict.ERROR: "Error in the code",
    Verdict.TIMEOUT: "Out of time",
    Verdict.LIMIT: "Over a limit",
    Verdict.REVIEW: "Waiting for staff",
    Verdict.GRADER_ERROR: "Waiting for staff",
}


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
                for name, option in part.options.get("options", {}).items()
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
        self.template = templates().get_template("feedback.html")
        self.wording = lru_cache(maxsize=256)(self._wording)
        sheets = (templates().get_template(name).render() for name in ("page.css", "part.css"))
        self.style = Markup("\n".join(sheets))
        self.macro = vars(templates().get_template("part.html").module)["part_feedback"]
        opening = vars(templates().get_template("section.html").module)["opening"]
        self.opening = lru_cache(maxsize=256)(opening)
        self.drawn: dict[tuple[object, ...], Markup] = {}

    def _wording(self, index: int, language: str, variant_id: str) -> Wording:
        exercise = self.assignment.exercises[index]
        return word(exercise, language, self.data_for(exercise, variant_id))

    def _part(self, name: str, part: PartResult, wording: Wording, language: str) -> Markup:
        """Most of a class shares most of its feedback, so each distinct part is drawn once."""
        shown = (part.verdict, part.score, part.answer, part.message, bool(part.curves))
        key = (name, wording, language, part.max_score, *shown)
        if part.curves or (drawn := self.drawn.get(key)) is None:
            if len(self.drawn) > _MAX_DRAWN:
                self.drawn.clear()
            drawn = self.macro(name, part, VERDICT_LABELS, curves_svg, wording, language)
            self.drawn[key] = drawn
        return drawn

    def render(self, result: StudentResult) -> str:
        sections = []
        for index, exercise in enumerate(self.assignment.exercises):
            parts = {p.name: result.parts[p.name] for p in exercise.parts if p.name in result.parts}
            if parts:
                variant_id = result.variant_id if exercise.variants else ""
                wording = self.wording(index, result.language, variant_id)
                drawn = (self._part(*part, wording, result.language) for part in parts.items())
                sections += [
                    self.opening(exercise.id, wording, result.language),
                    *drawn,
                    "</section>\n",
                ]
        return self.template.render(
            title=translate(self.assignment.title, result.language),
            result=result,
            sections=Markup("".join(sections)),
            style=self.style,
        )
