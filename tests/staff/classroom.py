"""A small graded class, and a TA who uses its pages. The answers are model-written."""

import asyncio
import csv
import hashlib
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
from bs4 import BeautifulSoup
from starlette.applications import Starlette
from starlette.routing import Mount

from grader.course.live import LiveCourse
from grader.course.load import load_assignment, load_course
from grader.gradebook.attempts import Attempt, Entry
from grader.gradebook.book import Gradebook
from grader.gradebook.database import open_database
from grader.gradebook.following import follow_course
from grader.gradebook.index import alias_of
from grader.gradebook.received import add_attempt, keep_file
from grader.gradebook.recording import Fresh, record
from grader.gradebook.standing import standing_of
from grader.gradebook.tokens import Role, issue_token
from grader.server.staff import staff_app
from tests.courses import DEMO_REFERENCE

BASE = "/staff/a/homework"

SPEC = """
    title: Demo
    parts:
      - {name: largest, type: function, points: 2}
      - {name: third, type: number, decimals: 3, points: 1}
      - name: why
        type: written
        points: 4
        prompt: Why does the net collapse?
        rubric:
          affine: {text: Says that the map is affine., points: 2}
          bias: {text: Gives the bias., points: 1}
"""
# The key of `third` is wrong, and most of the class is right.
REFERENCE = DEMO_REFERENCE.replace("1 / 3", "1 / 4")

RIGHT = "def largest(items):\n    return max(items)\n"
FIRST = "def largest(items):\n    return items[0]\n"
FIRST_RENAMED = "def largest(xs):  # by {}\n    return xs[0]\n"
FIRST_BY_LOOP = "def largest(items):\n    for item in items:\n        return item\n"
AFFINE = "Two affine maps make one affine map."
MARKUP = "</textarea><img src=x onerror=document.title=1><script>document.title=1</script>"

CLASS = {
    "ann.py": f"{FIRST}third = 0.333\nwhy = {AFFINE!r}\n",
    "bob.py": f"{FIRST_RENAMED.format('bob')}third = 0.333\nwhy = {AFFINE.replace(' ', '  ')!r}\n",
    "cat.py": f"{FIRST_BY_LOOP}third = 0.333\nwhy = 'More parameters give more power, says Cat.'\n",
    "dan.py": f"{RIGHT}third = 0.25\nwhy = {MARKUP!r}\n",
    "eve.py": f"{RIGHT}third = 0.333  # {MARKUP}\n",
    "fay.pdf": b"%PDF-1.7",
}


@contextmanager
def gradebook(course):
    with Gradebook(load_assignment(load_course(course))) as book:
        follow_course(book)
        yield book


def counted(course, student, part):
    with gradebook(course) as book:
        return standing_of(book, student).counted.result.parts[part]


def automatic(book, student):
    return standing_of(book, student).counted.entry.result


def record_results(book, results):
    """As if a folder with this work had been graded."""
    entries = (
        Entry(Attempt(r.id, f"folder/{r.id}", 1, r.id, score=r.score), r, repr(r), {})
        for r in results
    )
    record(book, [[Fresh(entry, {})] for entry in entries], "")


def receive(course, student, number, time, content):
    """As if the server had taken this zip at that time."""
    receipt = hashlib.sha256(content).hexdigest()
    attempt = Attempt(
        student,
        f"server/{student}",
        number,
        student,
        time,
        time,
        receipt=receipt,
        variant_id=student,
    )
    with open_database(course / ".grader") as db:
        keep_file(db.state, io.BytesIO(content), receipt)
        assert add_attempt(db, "homework", attempt)


def scores(course, part, *students):
    return [counted(course, student, part).score for student in students]


def exported(course):
    with open(course / "out/grades.csv", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def token_for(course, name, role=Role.STAFF):
    with open_database(course / ".grader") as db:
        return issue_token(db, role, name)


def site(course):
    return Starlette(routes=[Mount("/staff", staff_app(LiveCourse(course)))])


class _InProcess(httpx.BaseTransport):
    def __init__(self, app):
        self.app = app

    def handle_request(self, request):
        async def ask():
            reply = await httpx.ASGITransport(self.app).handle_async_request(request)
            return httpx.Response(
                reply.status_code, headers=reply.headers, content=await reply.aread()
            )

        with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
            return thread.submit(asyncio.run, ask()).result()


def client_of(app, base_url="http://localhost", **options):
    return httpx.Client(
        transport=_InProcess(app), base_url=base_url, follow_redirects=True, **options
    )


def page_of(student):
    return f"/students/{alias_of('homework', student)}"


def group_of(student, part):
    return f"/review/{part}?at={alias_of('homework', student)}"


class Page:
    def __init__(self, client, response):
        self.client, self.response = client, response
        self.soup = BeautifulSoup(response.text, "html.parser")
        self.text = " ".join(self.soup.get_text(" ").split())

    def press(self, action, within="html", status=200, **typed):
        """Send the form of the button with this value, as a browser would."""
        form = self.soup.select_one(f'{within} button[value="{action}"]').find_parent("form")
        data = {"action": action, "tick": [box["value"] for box in form.select("[checked]")]}
        data |= {box["name"]: box.text.strip() for box in form.select("textarea")}
        fields = form.select("input:not([type=checkbox])")
        data |= {field["name"]: field.get("value", "") for field in fields}
        response = self.client.post(form["action"], data=data | typed)
        assert response.status_code == status, response.text
        return Page(self.client, response)


class TA:
    def __init__(self, course, name="ada", app=None):
        self.app = app or site(course)
        self.client = client_of(self.app)
        self.client.get("/staff/login", params={"token": token_for(course, name)})

    def open(self, path="", status=200):
        response = self.client.get(BASE + path)
        assert response.status_code == status, response.text
        return Page(self.client, response)
