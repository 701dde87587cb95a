"""The pages about a whole class."""

from starlette.responses import Response

from grader.course.late import not_due_yet
from grader.errors import GraderError
from grader.gradebook.assignments import is_published, set_published
from grader.gradebook.findings import findings
from grader.gradebook.grouping import WHOLE, Stage
from grader.gradebook.history import history as changes_in
from grader.gradebook.queue import stage_counts
from grader.gradebook.removal import restore_student
from grader.gradebook.summaries import ORDERS, list_students, removed_students, student_with_id
from grader.reports.overview import overview_body
from grader.reports.similarity import similarity_body
from grader.review.similarity import BORROWED, PAIRS, compare_class, last_run
from grader.review.statistics import recorded_statistics
from grader.server.staff.keys import RUNNING_REFERENCES
from grader.server.staff.visit import Visit, see
from grader.workflows import publish as publishing

_ROWS = 50
_PAIRS = 5
_BORROWED = 20


def overview(visit: Visit, error: str = "", status: int = 200) -> Response:
    statistics = recorded_statistics(visit.book)
    links = {part.name: visit.url("review", part.name) for part in statistics.parts}
    counts = stage_counts(visit.book)
    return visit.page(
        "class.html",
        status,
        error=error,
        address=visit.url(),
        stats=statistics,
        body=overview_body(statistics, links),
        waiting=sum(counts[part][Stage.WAITING].groups for part in (WHOLE, *links)),
        published=is_published(visit.book.db, visit.book.name),
        not_due=not_due_yet(visit.book.assignment),
    )


def publish(visit: Visit) -> Response:
    book, assignments = visit.book, visit.loaded.course.assignments
    try:
        if visit.field("action") == "publish":
            publishing.publish(
                book, visit.papers, assignments, visit.author, bool(visit.field("early"))
            )
        else:
            set_published(book.db, book.name, False, visit.author)
    except publishing.NotDue as error:
        return overview(visit, f"{error} To publish now, tick “Before the deadline”.", 409)
    except GraderError as error:
        return overview(visit, str(error), 409)
    return see(visit.url())


def students(visit: Visit) -> Response:
    search, held, start = visit.query("q").strip(), visit.query("held"), visit.number("start")
    order = visit.query("order") if visit.query("order") in ORDERS else "id"
    rows = list_students(visit.book, search, bool(held), order, start, _ROWS + 1)

    def address(offset: int) -> str:
        return visit.url("students", q=search, held=held, order=order, start=max(offset, 0))

    return visit.page(
        "students.html",
        rows=rows[:_ROWS],
        order=order,
        removed=removed_students(visit.book),
        earlier=start and address(start - _ROWS),
        later=len(rows) > _ROWS and address(start + _ROWS),
    )


def put_back(visit: Visit) -> Response:
    restore_student(visit.book, visit.field("student"), visit.author)
    return see(visit.url("students"))


def history(visit: Visit) -> Response:
    changes = changes_in(visit.book.db, visit.book.name, _ROWS + 1, before=visit.number("before"))
    later = len(changes) > _ROWS and visit.url("history", before=changes[_ROWS - 1].number)
    return visit.page("history.html", changes=changes[:_ROWS], later=later)


def similarity(visit: Visit) -> Response:
    if (run := last_run(visit.book)) is None:
        return visit.page("similarity.html", body="", earlier="", later="")
    page = visit.number("page")
    pairs = findings(visit.book, PAIRS, page * _PAIRS, _PAIRS)
    borrowed = findings(visit.book, BORROWED, page * _BORROWED, _BORROWED)
    more = page + 1 < max(run.pairs / _PAIRS, run.borrowed / _BORROWED)
    return visit.page(
        "similarity.html",
        body=similarity_body(
            run, pairs, borrowed, lambda id: visit.student_url(student_with_id(visit.book, id))
        ),
        earlier=page and visit.url("similarity", page=page - 1),
        later=more and visit.url("similarity", page=page + 1),
    )


def compare(visit: Visit) -> Response:
    with RUNNING_REFERENCES:
        compare_class(visit.book, visit.papers)
    return see(visit.url("similarity"))
