"""How much of a result a student may see. Every route to a student calls one of these.

The server calls `for_student` before it draws a page or answers `results`. A `grade` run calls
`for_handing_out` before it draws a page or a notebook. A result that passes through neither
shows its diagnoses, as staff need them, and never its worked solutions.
"""

from dataclasses import replace
from datetime import UTC, datetime

from grader.results import UNDECIDED, PartResult, StudentResult
from grader.spec import Assignment


def for_student(result: StudentResult, *, can_resubmit: bool, published: bool) -> StudentResult:
    """`can_resubmit`: another attempt of this student's could still earn points.

    Until it cannot, every diagnosis is left out. "The sign is wrong" gives the key in one more
    attempt, "too large" in a bisection, and "one option is missing" in a few. A failing input
    stays, as it is none of the graded cases, but loses its expected result.

    `published`: staff have published the assignment. Using up one's own attempts does not open
    the worked solutions, since classmates still have theirs.
    """
    opens = published and not can_resubmit
    parts = {name: _part(part, can_resubmit, opens) for name, part in result.parts.items()}
    return replace(result, parts=parts)


def for_handing_out(
    result: StudentResult, assignment: Assignment, *, published: bool
) -> StudentResult:
    """For files that staff pass on themselves. Give it a result with the late policy applied.

    No server knows here whether work is still taken. It is assumed to be until the student's own
    deadline, and in an unpublished practice assignment.
    """
    is_early = result.late and datetime.now(UTC) < datetime.fromisoformat(result.late.deadline)
    is_practice = assignment.settings.get("practice") and not published
    return for_student(result, can_resubmit=bool(is_early or is_practice), published=published)


def _part(part: PartResult, can_resubmit: bool, opens: bool) -> PartResult:
    if not (part.diagnosis or part.counterexample or part.solution):
        return part
    part = replace(part, solution=part.solution if opens else "", published=opens)
    if part.score >= part.max_score or part.verdict in UNDECIDED:  # staff may have overruled it
        return replace(part, diagnosis="", counterexample=None)
    if not can_resubmit:
        return part
    own = {
        key: text for key, text in (part.counterexample or {}).items() if key in ("input", "got")
    }
    tables = part.tables
    if tables and "answer" in tables:  # the mark on its first wrong cell is a diagnosis too
        tables = tables | {"answer": [grid | {"marked": []} for grid in tables["answer"]]}
    return replace(part, diagnosis="", counterexample=own or None, tables=tables)
