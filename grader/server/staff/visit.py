"""One request of a member of staff, with all that a page needs to answer it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import ChoiceLoader, Environment, PackageLoader
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse

from grader.course.live import LoadedCourse
from grader.course.papers import Papers
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.index import alias_of
from grader.gradebook.overlay import signed
from grader.gradebook.summaries import student_with_alias
from grader.reports.curves import curves_svg
from grader.reports.feedback import VERDICT_LABELS
from grader.reports.listing import coloured
from grader.reports.markup import templates
from grader.reports.maths import font_for
from grader.reports.pictures import with_pictures
from grader.server.staff.access import content_policy
from grader.spec import Text, translate
from grader.text import counted
from grader.workflows.publish import regrade_command, staleness

LABELS = VERDICT_LABELS | {"review": "Needs a person", "grader_error": "Grader error"}


@cache
def environment() -> Environment:
    loaders = [PackageLoader("grader.server.staff"), PackageLoader("grader.reports")]
    staff = templates().overlay(loader=ChoiceLoader(loaders), cache_size=50)
    staff.filters = staff.filters | {"coloured": coloured, "signed": signed, "counted": counted}
    staff.filters["when"] = lambda time: f"{time[:16].replace('T', ' ')} {_zone(time)}"
    return staff


@lru_cache(maxsize=1024)
def _quoted(step: str) -> str:
    return quote(step, safe="")


def _zone(time: str) -> str:
    return "UTC" if time.endswith("+00:00") else time[-6:]


def _drawn(template: str, values: Mapping[str, Any]) -> str:
    return environment().get_template(template).render(values, labels=LABELS, draw=curves_svg)


def _response(page: str, status: int) -> HTMLResponse:
    font = str(font_for(page))
    style = font.removeprefix("<style>").removesuffix("</style>")
    headers = {"Content-Security-Policy": content_policy(style, '<img src="https:' in page)}
    return HTMLResponse((page + font).encode(errors="replace"), status, headers)


def html_page(template: str, values: Mapping[str, Any], status: int) -> HTMLResponse:
    return _response(_drawn(template, values), status)


@dataclass
class Visit:
    request: Request
    form: FormData
    form_key: str
    author: str
    loaded: LoadedCourse
    book: Gradebook

    @property
    def papers(self) -> Papers:
        return self.loaded.assignments[self.book.name].papers

    @property
    def root(self) -> str:
        return str(self.request.scope["root_path"])

    def text(self, text: Text) -> str:
        return translate(text, self.book.assignment.language)

    def field(self, name: str) -> str:
        return str(self.form.get(name, "")).strip()

    def fields(self, name: str) -> tuple[str, ...]:
        return tuple(map(str, self.form.getlist(name)))

    def query(self, name: str) -> str:
        return self.request.query_params.get(name, "")

    def number(self, name: str) -> int:
        """A count or an offset, from the form or the address; 0 if there is none."""
        text = self.field(name) or self.query(name)
        return int(text) if text.isdecimal() and len(text) < 12 else 0

    def url(self, *steps: str, **query: object) -> str:
        path = "/".join(map(_quoted, (self.book.name, *steps)))
        given = urlencode({name: value for name, value in query.items() if value}) if query else ""
        return f"{self.root}/a/{path}" + (given and f"?{given}")

    def alias(self, student: str) -> str:
        """For addresses: an id may hold any character, and must not show where names are hidden."""
        return alias_of(self.book.name, student)

    def student_url(self, student: str) -> str:
        return self.url("students", self.alias(student))

    def student_called(self, alias: str) -> str:
        """Empty if nobody has that alias."""
        return student_with_alias(self.book, alias)

    def part_in_path(self) -> str:
        if (part := str(self.request.path_params["part"])) not in self.book.assignment.parts:
            raise HTTPException(404, "The assignment has no such part.")
        return part

    def page(self, template: str, status: int = 200, **values: Any) -> HTMLResponse:
        shared = {"visit": self, "root": self.root, "url": self.url, "error": "", "address": ""}
        shared |= {"fault": self.loaded.faults.get(self.book.name), "stale": ""}
        try:
            shared |= {
                "stale": staleness(self.book, self.papers),
                "regrade": regrade_command(self.book),
            }
        except GraderError as error:  # marking can go on while the course is being repaired
            shared["fault"] = shared["fault"] or str(error)
        page = _drawn(template, shared | values)
        if "<img " in page:
            page = str(with_pictures(page, self.book.assignment.root))
        return _response(page, status)


def see(address: str) -> RedirectResponse:
    return RedirectResponse(address, 303)
