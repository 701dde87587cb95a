"""One real server for most tests. Each test takes students of its own."""

import uuid
from dataclasses import dataclass

import httpx
import pytest

from benchmarks.serving import Server, issue_tokens, wait_for
from grader.handout.zips import zipped
from tests.courses import make_course, write
from tests.student.conftest import own_settings  # noqa: F401

PAST, FUTURE = "2020-01-01 12:00 Europe/Budapest", "2999-01-01 12:00 +01:00"
SETTINGS = f"""
    server: {{max_upload_mb: 1, submissions_per_minute: 6}}
    assignments:
      homework: {{exercises: [demo], deadline: "{FUTURE}"}}
      practice: {{exercises: [demo], practice: true}}
      twice: {{exercises: [demo], max_attempts: 2}}
      published: {{exercises: [demo], deadline: {PAST}}}
      closed: {{exercises: [demo], deadline: {PAST}, late: {{closes: {PAST}}}}}
      best: {{exercises: [demo], late: {{attempt: best}}}}
      late:
        exercises: [demo]
        practice: true
        deadline: {PAST}
        late: {{penalty_percent: 50, per: once, attempt: last_on_time}}
"""
LARGEST = "def largest(items): return max(items)\n"


def work(third="0.333", code=LARGEST):
    return zipped({"hw.py": f"{code}third = {third}\n".encode()})


def connect(server):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=120)


@dataclass
class Student:
    id: str
    token: str
    http: httpx.Client

    def request(self, method, path, headers=(), **options):
        headers = {"Authorization": f"Bearer {self.token}", **dict(headers)}
        return self.http.request(method, path, headers=headers, **options)

    def submit(self, assignment, content, key=None, **options):
        headers = {"Idempotency-Key": key or uuid.uuid4().hex}
        path = f"/api/assignments/{assignment}/attempts"
        return self.request("POST", path, headers, content=content, **options)

    def standing(self, assignment):
        return self.request("GET", f"/api/assignments/{assignment}").json()

    def feedback(self, assignment):
        return self.request("GET", f"/api/assignments/{assignment}/feedback")

    def result(self, assignment):
        return wait_for(lambda: self.standing(assignment).get("result"), pause=0.5)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    roster = "id,name\n" + "".join(f"s{number:02},Student {number}\n" for number in range(60))
    course = make_course(tmp_path_factory.mktemp("served"))
    with Server(write(course, {"grader.yaml": SETTINGS, "roster.csv": roster})) as running:
        yield running


@pytest.fixture(scope="session")
def students(server):
    with connect(server) as http:
        yield (Student(name, token, http) for name, token in issue_tokens(server.course).items())


@pytest.fixture
def ann(students):
    return next(students)


@pytest.fixture
def bob(students):
    return next(students)
