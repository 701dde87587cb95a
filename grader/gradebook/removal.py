"""Takes attempts out of the reckoning, and puts them back. Their files and marks stay."""

from grader.gradebook.attempts import Attempt, State, attempts_of, current, set_state
from grader.gradebook.book import Gradebook
from grader.gradebook.following import changing
from grader.gradebook.index import reindex


def remove_student(book: Gradebook, student: str, author: str) -> None:
    with changing(book):
        attempts = current(attempts_of(book.db, book.name, student))
        _set(book, student, attempts, State.REMOVED, "removed from the gradebook", author)


def restore_student(book: Gradebook, student: str, author: str) -> None:
    with changing(book):
        attempts = [a for a in attempts_of(book.db, book.name, student) if a.state is State.REMOVED]
        _set(book, student, attempts, State.CURRENT, "put back in the gradebook", author)


def set_aside(book: Gradebook, attempt: Attempt, aside: bool, author: str) -> None:
    state, verb = (State.ASIDE, "set aside") if aside else (State.CURRENT, "took back")
    with changing(book):
        change = f"{verb} attempt {attempt.number} from {attempt.source}"
        _set(book, attempt.student, [attempt], state, change, author)


def _set(
    book: Gradebook, student: str, attempts: list[Attempt], state: State, change: str, author: str
) -> None:
    if attempts:
        set_state(book.db, book.name, attempts, state)
        book.log(student, "", change, author)
        reindex(book, [student])
