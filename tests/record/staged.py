"""A real course with its server, used as people use it: by commands, pages and the students' API."""

import csv
import io
import subprocess
from contextlib import suppress
from dataclasses import dataclass, field

import httpx
import psutil
from bs4 import BeautifulSoup

from benchmarks.serving import GRADER, Server, issue_tokens, wait_for
from grader.gradebook.database import open_database
from grader.gradebook.received import waiting
from grader.handout.zips import zipped
from tests.courses import write
from tests.record.model import POINTS, Grade

NAMES = {"ann": "Ann Kiss", "bob": "Bob Nagy", "cat": "Cat Toth", "dan": "Dan Papp"}
COLUMN, COLUMN_POINTS = "homework (5501)", 40

_PAGES = "/staff/a/homework"
_API = "/api/assignments/homework"
_COURSE = {
    "roster.csv": "id,name\n" + "".join(f"{id},{name}\n" for id, name in NAMES.items()),
    "reference_solutions/secret.txt": "a secret for tests",
    "exercises/paper.yaml": f"""
        title: On paper
        parts:
          - {{name: count, type: number, points: {POINTS["count"]}}}
          - {{name: why, type: written, prompt: Explain., points: {POINTS["why"]}}}
    """,
    "exercises/program.yaml": f"""
        title: A program
        parts:
          - {{name: shift, type: function, points: {POINTS["shift"]}}}
    """,
}
_ANSWERS = {"count": "count = {}", "shift": "def shift(n): return n + {}", "why": "why = {!r}"}


def time_text(time):
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"


def program_of(work):
    lines = [_ANSWERS[part].format(answer) for part, answer in work.answers.items()]
    return "\n".join([f"# submission {work.serial}", *lines, ""])


def write_folder(folder, works):
    """Return the arguments with which `grade` takes it."""
    write(folder / "work", {f"{id}/homework.py": program_of(work) for id, work in works.items()})
    if not (times := [f"{id},{time_text(w.time)}\n" for id, w in works.items() if w.time]):
        return [folder / "work"]
    write(folder, {"times.csv": "".join(["id,submitted_at\n", *times])})
    return [folder / "work", "--times", folder / "times.csv"]


def start_command(course, *arguments):
    command = [*GRADER, *map(str, arguments)]
    return subprocess.Popen(
        command, cwd=course, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def run_command(course, *arguments, statuses=(0,)):
    with start_command(course, *arguments) as process:
        said, _ = process.communicate()
    assert process.returncode in statuses, f"grader {arguments}: {said}"
    return said


def read_table(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def exported_grades(out):
    rows = {row["id"]: row for row in read_table(out / "grades.csv")}
    return {
        id: Grade(float(row["score"]), float(row["total"]), row["status"] == "held")
        for id, row in rows.items()
    }


def grade_in(standing):
    result = standing["result"]
    return result and Grade(result["score"], result["total"], result["held"])


def total_on(page):
    return float(page.select_one(".total").text.partition("/")[0])


@dataclass
class Lms:
    """One column of a Canvas gradebook."""

    cells: dict = field(default_factory=lambda: dict.fromkeys(NAMES, ""))
    by_hand: set = field(default_factory=set)  # whose cell a TA wrote

    def export(self, path):
        rows = [
            f"Student,ID,SIS User ID,SIS Login ID,Section,{COLUMN}",
            f"    Points Possible,,,,,{COLUMN_POINTS}",
            *(f"{NAMES[id]},{900 + n},{id},,A,{self.cells[id]}" for n, id in enumerate(NAMES)),
        ]
        path.write_text("\n".join([*rows, ""]))
        return path

    def take(self, upload):
        for row in read_table(upload):
            self.cells[row["SIS User ID"]] = row[COLUMN]
            self.by_hand.discard(row["SIS User ID"])


class StagedCourse:
    def __init__(self, root, policy, key):
        self.root = write(root, _COURSE)
        self.write_policy(policy)
        self.write_key(key)
        self.tokens = issue_tokens(root)
        self.http = httpx.Client(trust_env=False, timeout=300, follow_redirects=True)
        self.start_server()

    def close(self):
        self.http.close()
        self.server.kill()

    # The course's files

    def _replace(self, name, text):
        """At once, as an editor saves. What is right already is not touched."""
        if not (path := self.root / name).exists() or path.read_text() != text:
            (draft := self.root / "draft").write_text(text)
            draft.replace(path)

    def write_policy(self, policy):
        late = f"attempt: {policy.rule}, penalty_percent: {policy.percent}"
        late += f", per: {policy.per}, of: {policy.of}"
        if policy.open_for is not None:
            late += f", closes: {time_text(policy.deadline + policy.open_for)}"
        self._replace(
            "grader.yaml",
            "server: {submissions_per_minute: 100000}\nassignments:\n  homework:\n"
            f"    exercises: [paper, program]\n    practice: {policy.practice}\n"
            f"    deadline: {time_text(policy.deadline)}\n    late: {{{late}}}\n",
        )

    def write_key(self, key):
        self._replace("reference_solutions/paper.py", f"count = {key['count']}\nwhy = 'Because.'\n")
        self._replace(
            "reference_solutions/program.py",
            f"from grader import cases\n\ndef shift(n): return n + {key['shift']}\n\n"
            "@cases(shift)\ndef shift_cases(rng):\n    yield from [(3,), (40,)]\n",
        )

    # The server

    def start_server(self):
        self.server = Server(self.root)
        self.page(f"/staff/login?token={self.server.staff_token}")

    def queue(self):
        return wait_for(psutil.Process(self.server.process.pid).children)[0]

    def kill_queue(self):
        (queue := self.queue()).kill()
        wait_for(lambda: not queue.is_running())

    def wait_for_queue(self):
        """No page says when a regrade is over, so this alone looks behind them."""

        def is_idle():
            with open_database(self.root / ".grader") as db:
                if waiting(db):
                    return False
            # A `grade` run may have done the work that the queue has just picked up.
            with suppress(psutil.NoSuchProcess):
                queue = self.queue()
                return queue.status() == psutil.STATUS_SLEEPING and all(
                    batch.status() == psutil.STATUS_ZOMBIE for batch in queue.children()
                )

        wait_for(is_idle, pause=0.05)

    # Students

    def _ask(self, id, method, path, headers=(), **options):
        headers = {"Authorization": f"Bearer {self.tokens[id]}", **dict(headers)}
        return self.http.request(method, self.server.url + _API + path, headers=headers, **options)

    def submit(self, id, work):
        """Return the receipt, or None if the work is refused."""
        content = zipped({"homework.py": program_of(work).encode()})
        key = {"Idempotency-Key": str(work.serial)}
        reply = self._ask(id, "POST", "/attempts", key, content=content)
        return None if reply.status_code == 403 else reply.raise_for_status().json()

    def standing(self, id):
        return self._ask(id, "GET", "").raise_for_status().json()

    def feedback_total(self, id):
        if (reply := self._ask(id, "GET", "/feedback")).status_code == 403:
            return None
        return total_on(BeautifulSoup(reply.raise_for_status().text, "html.parser"))

    # Staff

    def page(self, path=_PAGES):
        reply = self.http.get(self.server.url + path).raise_for_status()
        return BeautifulSoup(reply.text, "html.parser")

    def list_page(self):
        return self.page(f"{_PAGES}/students")

    def review_page(self, part):
        return self.page(f"{_PAGES}/review/{part}")

    def student_page(self, id):
        return self.page(self.list_page().find("a", string=id)["href"])

    def press(self, page, action, having=(), status=303, **typed):
        """Send the one form that has this button, and these values in its hidden fields."""
        forms = [
            (form["action"], {one["name"]: one["value"] for one in form.select("[type=hidden]")})
            for form in page.select(f"form:has(button[value={action}])")
        ]
        [(path, hidden)] = [one for one in forms if one[1].items() >= dict(having).items()]
        fields = hidden | typed | {"action": action}
        reply = self.http.post(self.server.url + path, data=fields, follow_redirects=False)
        assert reply.status_code == status, reply.text
