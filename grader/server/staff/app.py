"""The staff routes. Each one passes through `_Gate`."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import cache
from importlib.resources import files
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from grader.course.live import LiveCourse, LoadedCourse
from grader.errors import GraderError
from grader.gradebook.assignments import last_graded
from grader.gradebook.book import Gradebook
from grader.gradebook.connection import DatabaseError
from grader.gradebook.database import open_database
from grader.gradebook.following import follow_course
from grader.gradebook.tokens import Role, owner_of
from grader.server.staff import access, classroom, review, student
from grader.server.staff.visit import Visit, environment, html_page, see

MAX_FORM_BYTES = 200_000

Page = Callable[[Visit], Response]
Handler = Callable[[Request, FormData], Response]


def staff_app(live: LiveCourse) -> Starlette:
    gate, queue = _Gate(live), review.ReviewPages()
    pages: list[tuple[str, str, Page]] = [
        ("GET", "", classroom.overview),
        ("POST", "/publish", classroom.publish),
        ("GET", "/history", classroom.history),
        ("GET", "/similarity", classroom.similarity),
        ("POST", "/similarity", classroom.compare),
        ("GET", "/review", queue.parts),
        ("GET", "/review/{part}", queue.show),
        ("POST", "/review/{part}", queue.act),
        ("GET", "/students", classroom.students),
        ("POST", "/students", classroom.put_back),
        ("GET", "/students/{alias}", student.show),
        ("POST", "/students/{alias}", student.act),
        ("GET", "/students/{alias}/attempts/{number:int}", student.download),
    ]
    handlers: list[tuple[str, str, Handler]] = [
        ("GET", "/", gate.for_staff(_to_latest_assignment)),
        ("GET", "/login", gate.login),
        ("POST", "/login", gate.login),
        ("POST", "/logout", gate.for_staff(_log_out)),
        ("GET", "/staff.css", lambda *_: Response(_styles(), media_type="text/css")),
        ("GET", "/staff.js", lambda *_: Response(_script(), media_type="text/javascript")),
        *((method, f"/a/{{assignment}}{path}", gate.for_staff(p)) for method, path, p in pages),
    ]
    return Starlette(
        routes=[Route(path, gate.endpoint(h), methods=[method]) for method, path, h in handlers]
    )


class _Gate:
    def __init__(self, live: LiveCourse) -> None:
        self.live = live
        self.state = live.now().course.state

    def endpoint(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            try:
                request.state.loaded = self.live.now()  # once, as it looks at every course file
                if not access.is_known_host(request, request.state.loaded.course.settings):
                    raise HTTPException(
                        421, "To use this host name, give it as server.url in grader.yaml."
                    )
                form = await _read_form(request) if request.method == "POST" else FormData()
                response = await run_in_threadpool(handler, request, form)
            except HTTPException as error:
                response = _notice(request, error.detail, error.status_code)
            except GraderError as error:
                response = _notice(request, str(error), 500)
            except DatabaseError as error:
                response = _notice(request, f"The database in .grader failed: {error}.", 503)
            response.headers.update(access.HEADERS)
            return response

        return answer

    def for_staff(self, page: Page) -> Handler:
        def handle(request: Request, form: FormData) -> Response:
            token = request.cookies.get(access.cookie_name(request), "")
            with open_database(self.state) as db:
                if (author := owner_of(db, token, Role.STAFF)) is None:
                    return _login_page(request, "")
                if request.method == "POST" and not access.has_form_key(form.get("key"), token):
                    raise HTTPException(403, "This form is from an earlier login. Reload its page.")
                now: LoadedCourse = request.state.loaded
                name = request.path_params.get("assignment", next(iter(now.assignments), ""))
                if name not in now.assignments:
                    raise HTTPException(
                        404, now.faults.get(name, "The course has no such assignment.")
                    )
                follow_course(book := Gradebook(now.assignments[name].assignment, now.roster, db))
                visit = Visit(request, form, access.form_key(token), author, now, book)
                # One view of the class, even during a regrade.
                with db.snapshot() if request.method == "GET" else nullcontext():
                    return page(visit)

        return handle

    def login(self, request: Request, form: FormData) -> Response:
        token = str(form.get("token") or request.query_params.get("token", "")).strip()
        with open_database(self.state) as db:
            if owner_of(db, token, Role.STAFF) is None:
                return _login_page(request, token and "That is not a valid staff token.")
        root = request.scope["root_path"]
        response = see(f"{root}/")  # which also takes the token out of the address bar
        secure = request.url.scheme == "https"
        response.set_cookie(
            access.cookie_name(request), token, path=root or "/", secure=secure, httponly=True
        )
        return response


async def _read_form(request: Request) -> FormData:
    if not access.is_same_origin(request):
        raise HTTPException(403, "This form was sent from another site.")
    length = request.headers.get("content-length", "")
    if "transfer-encoding" in request.headers or not length.isdecimal():
        raise HTTPException(411, "A form must say how long it is.")
    if int(length) > MAX_FORM_BYTES:
        raise HTTPException(413, f"A form may have {MAX_FORM_BYTES:,} bytes at most.")
    return await request.form(max_files=0)


def _to_latest_assignment(visit: Visit) -> Response:
    graded = (name for name in last_graded(visit.book.db) if name in visit.loaded.assignments)
    return see(f"{visit.root}/a/{quote(next(graded, visit.book.name))}")


def _log_out(visit: Visit) -> Response:
    response = see(f"{visit.root}/login")
    response.delete_cookie(access.cookie_name(visit.request), path=visit.root or "/")
    return response


def _login_page(request: Request, error: str) -> Response:
    return html_page("login.html", {"root": request.scope["root_path"], "error": error}, 401)


def _notice(request: Request, message: str, status: int) -> Response:
    return html_page("notice.html", {"root": request.scope["root_path"], "error": message}, status)


@cache
def _styles() -> str:
    sheets = ("page.css", "part.css", "report.css", "code.css", "staff.css")
    return "\n".join(environment().get_template(name).render() for name in sheets)


@cache
def _script() -> str:
    return (files(__package__) / "templates/staff.js").read_text()
