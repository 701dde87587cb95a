"""Which attempts to grade next, and grading them."""

from collections.abc import Container
from dataclasses import dataclass

from grader.course.papers import Papers
from grader.course.roster import load_roster
from grader.gradebook.book import Gradebook
from grader.gradebook.late import LatePolicy
from grader.gradebook.update import Options, update_gradebook
from grader.server.attempts import (
    Attempt,
    all_attempts,
    basis_of,
    counting_attempt,
    grade_aside,
    is_recorded,
    save_results,
    source_of,
)
from grader.server.store import Store
from grader.spec import Assignment

_SIZE = 200


@dataclass(frozen=True)
class Batch:
    assignment: Assignment
    due: list[Attempt]  # they count, so they go into the gradebook
    aside: list[Attempt]  # they only get a score
    rivals: list[Attempt]  # already scored, of students whose best attempt is still to be found

    @property
    def students(self) -> set[str]:
        return {attempt.student for attempt in (*self.due, *self.aside)}


def plan_batch(assignment: Assignment, busy: Container[str]) -> Batch | None:
    """The oldest of what waits, less the students whom another batch is grading."""
    due: list[Attempt] = []
    aside: list[Attempt] = []
    with Store(assignment.state) as store, Gradebook(assignment) as book:
        policy, everyone = LatePolicy(book), all_attempts(store, assignment.name)
        by_best, graded = policy.common.attempt == "best", set(book.students())
        for student, attempts in everyone.items():
            queued = [attempt for attempt in attempts if attempt.score is None]
            if student in busy:
                continue
            if len(attempts) == 1:
                due += attempts * (not attempts[0].recorded or student not in graded)
            elif queued and by_best:
                aside += queued
            else:
                counting = counting_attempt(store, policy.terms_for(student), attempts, book)
                due += [counting] * (not is_recorded(book, counting, attempts))
                aside += (attempt for attempt in queued if attempt is not counting)
    due, aside = (sorted(some, key=lambda one: one.submitted_at)[:_SIZE] for some in (due, aside))
    choosing = {attempt.student for attempt in aside} if by_best else set()
    rivals = [one for student in choosing for one in everyone[student] if one.score is not None]
    return Batch(assignment, due, aside, rivals) if due or aside else None


def grade_batch(batch: Batch, workers: int | None) -> None:
    """It may be cut short at any point: what has no score yet is planned again."""
    papers = Papers(assignment := batch.assignment)
    basis, roster = basis_of(papers), load_roster(assignment.root)
    with Store(assignment.state) as store, Gradebook(assignment) as book:
        if batch.due:
            sources = [source_of(store, roster, attempt) for attempt in batch.due]
            update_gradebook(book, papers, sources, Options(workers=workers))
            results = [(one, own.result) for one in batch.due if (own := book.entry(one.student))]
            save_results(store, results, basis, recorded=True)
        # Scores from before a corrected key cannot be compared with new ones.
        aside = batch.aside + [attempt for attempt in batch.rivals if attempt.basis != basis]
        scored = grade_aside(store, book, papers, aside, workers)
        save_results(store, scored.items(), basis, recorded=False)
