"""`grader import`: reads an assignment, adds it to a course, and tries its solution."""

from pathlib import Path

from grader.course.load import load_assignment, load_course
from grader.course.papers import Paper, Papers
from grader.course.secret import load_secret
from grader.errors import CourseError, GraderError
from grader.grading.trial import prepare, trial_sandbox
from grader.importing.draft import Draft
from grader.importing.folder import read_folder
from grader.reports.written import refuse_handout_folder


def import_assignment(source: Path, root: Path) -> Draft:
    if not source.is_dir():
        raise GraderError(f"{source} is not a folder of solution modules and tests.")
    refuse_handout_folder(root)
    draft = read_folder(source)
    draft.write(root)
    try:
        paper = _try_with_enough_data(draft, root)
        points = [item.judge.natural_points() for item in paper]
    except CourseError as error:
        draft.notes.append(f"Nobody can be graded until this is mended. {error}")
        points = [1] * len(draft.spec["parts"])
    for part, worth in zip(draft.spec["parts"], points, strict=True):
        part["points"] = worth
    draft.write_exercise(root)
    return draft


def _try_with_enough_data(draft: Draft, root: Path) -> Paper:
    """A file that only the tests name may be an input, or an expected output that is secret."""
    while True:
        try:
            return _try(draft, root)
        except CourseError as error:
            given = draft.spec.get("files", ())
            if not (needed := [n for n in draft.spare_data if n in str(error) and n not in given]):
                raise
        draft.provide({name: draft.spare_data[name] for name in needed})
        draft.write_exercise(root)


def _try(draft: Draft, root: Path) -> Paper:
    assignment = load_assignment(load_course(root), draft.name)
    paper = Papers(assignment, load_secret(assignment.root)).paper_for("")
    with trial_sandbox(assignment, paper) as start:
        prepare(paper, start)
    return paper
