"""What staff are told of a `grade` run, besides its grades."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.gradebook.attempts import Attempt, all_attempts, current
from grader.gradebook.book import Gradebook
from grader.gradebook.origins import EARLIER, unlisted_student
from grader.intake.unpack import WORK_FILE
from grader.lms import plain
from grader.lms.upload import Upload
from grader.notices import Kind, Notice
from grader.text import counted, points_text
from grader.workflows.plan import Plan
from grader.workflows.rows import ReportRow


def source_notices(book: Gradebook, plan: Plan) -> Iterator[Notice]:
    """How the source stands to what was graded before. Ask before it is recorded."""
    recorded, by_label = all_attempts(book.db, book.name), defaultdict(list)
    for attempt in current(one for own in recorded.values() for one in own):
        if attempt.student == unlisted_student(attempt.origin) and attempt.source != EARLIER:
            by_label[attempt.source, attempt.label].append(attempt)
    for id, candidate in plan.candidates.items():
        for new in candidate.attempts[-1:]:
            own = current(recorded.get(new.student, ()))
            others = [one for one in by_label[new.source, id] if one.origin != new.origin]
            if others and not own:
                command = f"grader rename student {shlex.join([others[0].origin, new.student])}"
                detail = (
                    f"an earlier download had this id for {others[0].name or 'someone else'}, "
                    f"whose marks stay apart; if it is one student, run `{command}`"
                )
                yield Notice(Kind.CHECK, id, new.name, detail)
            sources = {one.source for one in own if not one.receipt} - {new.source, EARLIER}
            if sources and all(one.key != new.key for one in recorded.get(new.student, ())):
                detail = f"it replaces the student's work from {min(sources)}"
                yield Notice(Kind.CHECK, id, new.name, detail)


def attempt_notices(rows: Sequence[ReportRow]) -> Iterator[Notice]:
    """Some students upload one file at a time."""
    for row in rows:
        if 0 <= _work_files(row.attempt) < max(map(_work_files, row.standing.attempts)):
            detail = "the attempt that counts has fewer files than another; they are never mixed"
            yield Notice(Kind.CHECK, row.result.id, row.result.name, detail)


def _work_files(attempt: Attempt) -> int:
    """Negative where they cannot be counted without opening something."""
    if attempt.receipt or any(not ref.name or ref.name.endswith(".zip") for ref in attempt.files):
        return -1
    return sum(bool(WORK_FILE.search(ref.name)) for ref in attempt.files)


def remarks_on(
    source: Path | None, plan: Plan, rows: Sequence[ReportRow], upload: Upload | None
) -> Iterator[str]:
    format, results = plan.export.format, [row.result for row in rows]
    if format not in plain.FORMATS:
        yield f"Read as a {format} download."
    elif format == plain.SINGLE and source and source.suffix.lower() == ".zip":
        yield "Read as one student's work. For a zip of several, add --format folder."
    if several := [row.standing for row in rows if len(row.standing.attempts) > 1]:
        rule = several[0].terms.attempt.replace("_", " ")
        yield f"{len(several)} with several attempts; the one that counts is the {rule}."
    if late := [result for result in results if result.late and result.late.seconds]:
        yield f"{len(late)} late, {sum(result.penalty > 0 for result in late)} with a penalty."
    if untimed := sum(bool(result.late and result.late.seconds is None) for result in results):
        yield f"No reliable time for {counted(untimed, 'submission')}, so no late penalty there."
    if upload:
        yield (
            f"Filled in {len(upload.changes)} of {counted(len(upload.sheet.seats), 'row')} in the "
            f"column {upload.column}, out of {points_text(float(upload.maximum))}."
        )
        yield from sorted(upload.advice)
