"""What a Gradescope bundle runs: one submission in, Gradescope's results.json out."""

import json
import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.database import open_draft
from grader.intake.sources import FileRef
from grader.lms import gradescope
from grader.lms.export import Delivery, Export
from grader.messages import Message, amount, joined, sentences, show
from grader.notices import Kind
from grader.reports.disclosure import for_student
from grader.reports.feedback import VERDICT_LABELS
from grader.reports.summary import grader_errors
from grader.reports.tables import attention
from grader.results import WORKED_SOLUTION, PartResult, StudentResult, Verdict
from grader.text import points_text
from grader.workflows.plan import plan_source
from grader.workflows.rows import grade_plan
from grader.workflows.scoring import Options, Scoring

SETTINGS = "bundle.json"

Json = dict[str, Any]


def grade_submission(root: Path) -> Json:
    """`root` is /autograder."""
    settings = json.loads((root / "source" / SETTINGS).read_bytes())
    metadata = json.loads((root / "submission_metadata.json").read_bytes())
    assignment = load_assignment(load_course(root / "source" / "course"), settings["assignment"])
    extended = {**assignment.settings, "extensions": settings["extensions"]}
    assignment = replace(assignment, settings=extended)
    people = gradescope.people_of(metadata["users"], "name", "sid", "email")
    files = (FileRef("", root / "submission"),)
    attempt = Delivery(files, datetime.fromisoformat(metadata["created_at"]))
    export = Export(gradescope.NAME, [gradescope.work_of(str(metadata["id"]), people, attempt)])
    papers = Papers(assignment)
    with open_draft(assignment.state) as db:
        plan = plan_source(book := Gradebook(assignment, db=db), papers, export)
        if not plan.candidates:
            cause = next(n.detail for n in plan.notices if n.kind is Kind.NOT_GRADED)
            return _not_graded(cause, assignment.language)
        private = [root / name for name in ("source", "submission", "results")]
        [row] = grade_plan(plan, Scoring(book, papers, Options(workers=1, private=private)))
    print(*grader_errors([row.result]), sep="\n")  # only staff see the output
    return results_for(row.result, settings["visibility"])


def results_for(result: StudentResult, visibility: str) -> Json:
    if result.held:  # Gradescope has no way to leave a score out, but hidden tests hide the total
        visibility = "after_published"
    # A second test that is hidden for longer would hide the total, so one visibility decides.
    published = visibility == "after_published"
    result = for_student(result, can_resubmit=not published, published=published)
    tests = [_files_test(result)]
    tests += (
        {
            "name": f"{part.exercise}: {name}",
            "score": part.score,
            "max_score": part.max_score,
            "status": "passed" if part.verdict is Verdict.CORRECT else "failed",
            "output": _output(part, result.language),
            "visibility": visibility,
        }
        for name, part in result.parts.items()
    )
    if result.late and result.late.note:
        cost = Message(
            "It costs {penalty} of {score} points.",
            penalty=amount(points_text(result.penalty)),
            score=amount(points_text(result.score)),
        )
        output = show(sentences(result.late.note, cost if result.penalty else ""), result.language)
        name = show(Message("Late"), result.language)
        late = {"name": name, "status": "failed", "output": output, "visibility": visibility}
        tests.append(late | {"score": -result.penalty or 0, "max_score": 0})
    if result.held:
        held = Message("Staff still have to look at some of the work, so it has no total.")
        tests.append(_waiting(held, result.language))
    return _results(result.total, tests, visibility, attention(result) if result.held else "")


def _output(part: PartResult, language: str) -> str:
    text = f"{show(VERDICT_LABELS[part.verdict], language)}.\n{part.message_in(language)}".strip()
    if part.shown_solution:
        text += f"\n\n{show(WORKED_SOLUTION, language)}:\n{part.shown_solution}"
    return text


def _files_test(result: StudentResult) -> Json:
    """Shown at once, so that a wrong upload can be put right. It says nothing of what is right."""
    lines = [
        joined(": ", [name, part.reason])
        for name, part in result.parts.items()
        if part.verdict in (Verdict.MISSING, Verdict.INVALID)
    ]
    said = [*(lines or [Message("Every part has an answer.")]), *result.notes]
    return {
        "name": show(Message("Your files were read"), result.language),
        "status": "failed" if lines else "passed",
        "output": show(joined("\n", said), result.language),
        "visibility": "visible",
    }


def _waiting(message: Message, language: str) -> Json:
    return {
        "name": show(VERDICT_LABELS[Verdict.REVIEW], language),
        "status": "failed",
        "output": show(message, language),
        "visibility": "visible",
    }


def _not_graded(cause: str, language: str) -> Json:
    print(f"Not graded: {cause}")
    told = Message("This submission could not be graded automatically. Please tell the staff.")
    tests = [
        _waiting(told, language),
        {"name": "Not graded", "score": 0, "output": cause, "visibility": "hidden"},
    ]
    return _results(0, tests, "after_published", cause)


def _results(score: float, tests: list[Json], visibility: str, held: str) -> Json:
    return {
        "score": score,
        "visibility": visibility,
        "stdout_visibility": "hidden",
        "test_output_format": "text",  # a student's own text is never rendered
        "test_name_format": "text",
        "extra_data": {"held": held},
        "tests": [test | {"number": str(number)} for number, test in enumerate(tests, 1)],
    }


def main(root: Path) -> None:
    """If grading fails there is no results.json, so Gradescope reports an autograder error."""
    path = root / "results" / "results.json"
    path.unlink(missing_ok=True)
    try:
        results = grade_submission(root)
    except GraderError as error:
        sys.exit(f"Error: {error}")
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
