"""Grades what a plan lists, and finds the result that counts for each of its rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.gradebook.attempts import Attempt, all_attempts, current
from grader.gradebook.standing import Standing, standing_of
from grader.intake.sources import Source
from grader.notices import Kind, Notice
from grader.results import StudentResult
from grader.workflows.plan import Candidate, Plan
from grader.workflows.scoring import Scoring, source_for


@dataclass(frozen=True)
class ReportRow:
    candidate: Candidate
    standing: Standing
    attempt: Attempt  # the one that counts
    source: Source  # its files
    result: StudentResult  # with marks and the late penalty, under the reports' id


def grade_plan(plan: Plan, scoring: Scoring) -> list[ReportRow]:
    """By id. Those who are left without a result join the plan's notices."""
    book, candidates = scoring.book, plan.candidates
    scoring.grade([attempt for one in candidates.values() for attempt in one.attempts])
    for _ in range(2):  # the second round takes what the server received during the first
        recorded = all_attempts(book.db, book.name)
        rivals = {id: _rivals(one, recorded.get(one.student, [])) for id, one in candidates.items()}
        due = {one.key: one for own in rivals.values() for one in own}
        if not (keys := due.keys() - scoring.entries.keys() - scoring.lost):
            break
        scoring.grade([due[key] for key in sorted(keys)])
    with book.db.snapshot():
        book.refresh()
        found = (_row(plan, id, own, scoring) for id, own in sorted(rivals.items()))
        return list(filter(None, found))


def _rivals(candidate: Candidate, recorded: Sequence[Attempt]) -> list[Attempt]:
    """The source's own, and those that the student has from other sources."""
    own = {attempt.source for attempt in candidate.attempts}
    kept = (one for one in current(recorded) if one.source not in own)
    return [*candidate.attempts, *kept]


def _row(plan: Plan, id: str, rivals: Sequence[Attempt], scoring: Scoring) -> ReportRow | None:
    candidate, book = plan.candidates[id], scoring.book
    attempts = [scoring.entries[a.key].attempt if a.key in scoring.entries else a for a in rivals]
    standing = standing_of(book, candidate.student, attempts, scoring.entries)
    if not (counted := standing.counted):
        detail = "staff removed this student, or set this work aside"
        plan.notices.append(Notice(Kind.CHECK, id, candidate.match.name, detail))
        return None
    lost = [one for one in standing.deciding if one.key in scoring.lost]
    if any(one.version != scoring.version for one in lost):
        detail = (
            "its result is from an earlier version of the course, and its files cannot be found "
            "again; grade its folder or download"
        )
        plan.notices.append(Notice(Kind.NOT_GRADED, id, candidate.match.name, detail))
        return None
    attempt, result = counted.entry.attempt, replace(counted.result, id=id)
    if only := scoring.options.only:
        parts = {name: part for name, part in result.parts.items() if part.exercise in only}
        result = standing.terms.apply(replace(result, parts=parts))
    if candidate.attempts and attempt.source != candidate.attempts[0].source:
        detail = f"{attempt.title} counts, and not these files"
        plan.notices.append(Notice(Kind.CHECK, id, result.name, detail))
    source = replace(source_for(book, attempt), id=id)
    return ReportRow(candidate, standing, attempt, source, result)
