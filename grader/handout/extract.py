"""Takes from a paper what is public. Whatever a type does not publish stays with the staff."""

from grader.course.papers import Item, Paper
from grader.handout.public import (
    DEFAULT_UPLOAD_MB,
    PublicCourse,
    PublicExercise,
    PublicPart,
)
from grader.intake.course_copies import fingerprints
from grader.spec import Assignment, Course, translate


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
    part, options = item.part, item.question.public_options()
    return PublicPart(part.name, part.type, part.points, options, dict(item.judge.public()))
