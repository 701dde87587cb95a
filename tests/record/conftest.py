from contextlib import contextmanager

from benchmarks.serving import Server, issue_tokens
from tests.courses import read_run, run
from tests.server.conftest import Student, connect
from tests.student.conftest import own_settings  # noqa: F401


def command(course, *arguments, status=0):
    """What it printed."""
    done = run(*arguments, cwd=course)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def export(course, *arguments, status=0):
    return read_run(run("grade", *arguments, cwd=course), course / "out", status)


def totals(done):
    return {id: None if one["held"] else one["total"] for id, one in done.students.items()}


@contextmanager
def serving(course, tokens=None):
    """Yields the server, and its students by id."""
    tokens = tokens or issue_tokens(course)
    with Server(course) as server, connect(server) as http:
        yield server, {id: Student(id, token, http) for id, token in tokens.items()}
