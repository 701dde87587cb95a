"""Takes from a paper what is public. Whatever is not named here stays with the staff."""

from dataclasses import replace

from grader.course.papers import Item, Paper
from grader.handout.public import (
    DEFAULT_UPLOAD_MB,
    Example,
    PublicCourse,
    PublicExercise,
    PublicPart,
)
from grader.intake.course_copies import fingerprints
from grader.questions.array import ArrayQuestion
from grader.questions.function_judge import FunctionJudge
from grader.sandbox.inside import wire
from grader.spec import Assignment, Course, translate

PUBLIC_OPTIONS = frozenset(
    {"decimals", "significant_figures", "tolerance", "relative_tolerance", "integer"}
    | {"shape", "any_order", "options", "multiple"}
    | {"atol", "rtol", "shape_points", "inputs_unchanged", "exact_types", "starter"}
    | {"row_order", "index", "column_order"}
    | {"variables", "form", "functions", "start", "goal", "min_steps"}
)


def public_course(
    course: Course, assignment: Assignment, paper: Paper, student: str, language: str
) -> PublicCourse:
    server = course.settings.get("server", {})
    exercises = [
        PublicExercise(
            exercise.id,
            translate(exercise.title, language),
            [_public_part(item) for item in paper if item.exercise.id == exercise.id],
            exercise.limits,
            exercise.forbid,
            list(exercise.files),
            exercise.given,
        )
        for exercise in assignment.exercises
    ]
    return PublicCourse(
        assignment.name,
        student,
        translate(assignment.title, language),
        language,
        server.get("url", "").rstrip("/"),
        server.get("max_upload_mb", DEFAULT_UPLOAD_MB),
        exercises,
        libraries=list(assignment.libraries),
        provided=fingerprints(assignment.data_files),
    )


def _public_part(item: Item) -> PublicPart:
    part, judge = item.part, item.judge
    options = {key: value for key, value in part.options.items() if key in PUBLIC_OPTIONS}
    if "options" in options:  # their wording is on the problem sheet
        options["options"] = dict.fromkeys(options["options"], "")
    if isinstance(judge.question, ArrayQuestion) and judge.question.shape is not None:
        options["shape"] = list(judge.question.shape)
    public = PublicPart(part.name, part.type, part.points, options, bool(judge.key.rules))
    if not isinstance(judge, FunctionJudge):
        return public
    examples = [
        Example.of(wire.encode(case.arguments), None if public.by_rules else case.expected.packed)
        for case in judge.cases
        if case.visibility == "public"
    ]
    return replace(public, parameters=judge.parameters[: arity(judge)], examples=examples)


def arity(judge: FunctionJudge) -> int:
    """Parameters beyond these are the reference's own business."""
    return max(len(case.arguments) for case in judge.cases)
