"""`grader import`: reads an assignment, tries its solution, and adds it to a course."""

from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from grader.course.load import CONFIG, load_assignment, load_course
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
    config = draft.config_for(root)
    with TemporaryDirectory(prefix="grader-import-") as folder:
        draft.write_exercise(trial := Path(folder))
        (trial / CONFIG).write_text(_alone_in(config, draft.name), "utf-8")
        try:
            paper = _try_with_enough_data(draft, trial)
            for part, item in zip(draft.spec["parts"], paper, strict=True):
                part["points"] = item.judge.natural_points()
                for subject, remark in item.audit().on_trust():
                    draft.remarks.append(f"{item.part.name}, {subject}: {remark}")
        except CourseError as error:
            cause = str(error).replace(f"reference_solutions/{draft.name}", str(source))
            raise GraderError(
                f"{cause}\nNothing was written. Mend this, and import again."
            ) from error
    draft.write(root)
    return draft


def _alone_in(config: str, name: str) -> str:
    """A grader.yaml with the course's limits and libraries, and no other assignment."""
    settings = yaml.safe_load(config)
    kept = {key: settings[key] for key in ("limits", "libraries") if key in settings}
    return yaml.safe_dump(kept | {"assignments": {name: {"exercises": [name]}}})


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
