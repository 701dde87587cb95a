"""The pages about a whole class."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from grader.course.late import not_due_yet
from grader.gradebook.index import WHOLE, Stage
from grader.reports.overview import overview_body
from grader.reports.similarity import similarity_body
from grader.review.queue import stage_counts
from grader.review.similarity import BORROWED, PAIRS, compare_class, findings, last_run
from grader.review.statistics import recorded_statistics
from grader.server.staff.editions import RUNNING_REFERENCES
from grader.server.staff.visit import Visit, see

_ROWS = 50
_PAIRS = 5
_BORROWED = 20
_ORDERS = {"id": "student", "lowest": "score, student", "highest": "score DESC, student DESC"}


def overview(visit: Visit) -> Response:
    statistics = recorded_statistics(visit.book)
    links = {part.name: visit.url("review", part.name) for part in statistics.parts}
    counts = stage_counts(visit.book)
    return visit.page(
        "class.html",
        stats=statistics,
        body=overview_body(statistics, links),
        waiting=sum(counts[part][Stage.WAITING].piles for part in (WHOLE, *links)),
        published=visit.store.is_published(visit.edition.assignment.name),
        not_due=not_due_yet(visit.edition.assignment),
    )


def publish(visit: Visit) -> Response:
    published = visit.field("action") == "publish"
    if published and not visit.field("early") and (warning := not_due_yet(visit.book.assignment)):
        raise HTTPException(409, f"{warning} To publish now, tick “Before the deadline”.")
    visit.store.set_published(visit.book, published, visit.author)
    return see(visit.url())


def students(visit: Visit) -> Response:
    search, held, start = visit.query("q").strip(), visit.query("held"), visit.number("start")
    order = visit.query("order") if visit.query("order") in _ORDERS else "id"
    conditions = " AND instr(search, :search)" * bool(search) + " AND held = 1" * bool(held)
    rows = visit.book.db.execute(
        f"""SELECT student, name, score, held FROM standings WHERE rowid IN (
            SELECT rowid FROM standings WHERE assignment = :name {conditions}
            ORDER BY {_ORDERS[order]} LIMIT :limit OFFSET :start) ORDER BY {_ORDERS[order]}""",
        {
            "name": visit.edition.assignment.name,
            "search": search.casefold(),
            "limit": _ROWS + 1,
            "start": start,
        },
    ).fetchall()

    def address(offset: int) -> str:
        return visit.url("students", q=search, held=held, order=order, start=max(offset, 0))

    return visit.page(
        "students.html",
        rows=rows[:_ROWS],
        order=order,
        earlier=start and address(start - _ROWS),
        later=len(rows) > _ROWS and address(start + _ROWS),
    )


def history(visit: Visit) -> Response:
    changes = visit.book.history(_ROWS + 1, before=visit.number("before"))
    later = len(changes) > _ROWS and visit.url("history", before=changes[_ROWS - 1].id)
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
        body=similarity_body(run, pairs, borrowed, visit.student_url),
        earlier=page and visit.url("similarity", page=page - 1),
        later=more and visit.url("similarity", page=page + 1),
    )


def compare(visit: Visit) -> Response:
    with RUNNING_REFERENCES:
        compare_class(visit.book, visit.edition.papers)
    return see(visit.url("similarity"))
