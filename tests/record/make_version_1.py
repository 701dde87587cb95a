"""Makes version-1.zip: a course in mid-term, as the grader of commit 66240eb left it.

    python -m tests.record.make_version_1 PATH/TO/THAT/COMMITS/bin/grader

All the people are invented, and the answers are model-written.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import httpx

from benchmarks.serving import Server, issue_tokens, wait_for
from grader.archive import write_zip
from tests.courses import make_course, write
from tests.lms.exports import VARIED, zip_bytes
from tests.server.conftest import Student
from tests.staff.classroom import AFFINE, FIRST, RIGHT, SPEC, Page

ARCHIVE = Path(__file__).with_name("version-1.zip")
SETTINGS = """
    server: {url: "http://127.0.0.1:8000"}
    assignments:
      homework:
        exercises: [demo]
        deadline: 2020-01-01 12:00 UTC
        late: {penalty_percent: 50, per: once}
      exam: {exercises: [doubling]}
      lab: {exercises: [demo]}
"""
ROSTER = "id,name\nann,Ann Lee\nbob,Bob Park\n007,Cy Roe\ndee,Dee Fox\n"
ESSAY = f"third = 0.333\nwhy = {AFFINE!r}\n"
ATTEMPTS = [
    ("ann", FIRST),
    ("ann", RIGHT + ESSAY),
    ("bob", FIRST + ESSAY),
    ("007", FIRST + "why = 'No.'"),
]
CANVAS = {"marshtom_401_1_a.py": FIRST, "ngivy_402_1_a.py": RIGHT + "third = 0.333"}


def make(course, old):
    def grader(*arguments):
        done = subprocess.run([old, *arguments], cwd=course, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr

    make_course(course, SPEC)
    files = {"grader.yaml": SETTINGS, "roster.csv": ROSTER, "lab.zip": zip_bytes(CANVAS)}
    files |= {"exercises/doubling.yaml": VARIED["spec"], "emailed/dee.py": RIGHT}
    write(course, files | {"reference_solutions/doubling.py": VARIED["reference"]})
    grader("release", "--assignment", "exam", "--out", "handout")
    tokens = issue_tokens(course, grader=(old,))
    with (
        Server(course, grader=(old,)) as server,
        httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True) as http,
    ):
        for student, code in ATTEMPTS:
            Student(student, tokens[student], http).submit(
                "homework", zip_bytes({"a.py": code})
            ).raise_for_status()
        with closing(sqlite3.connect(course / ".grader/server/server.sqlite")) as db:
            wait_for(
                lambda: not db.execute("SELECT 1 FROM attempts WHERE score IS NULL").fetchone()
            )
        http.get("/staff/login", params={"token": server.staff_token})
        page = Page(http, http.get("/staff/a/homework/review/why"))
        while "affine maps" not in page.text:
            page = Page(http, http.get(page.soup.select_one("[data-key=j]")["href"]))
        page = page.press("set_item", ".item:has([value=bias])", worth="0.5")
        page = page.press("add_item", text="Clear.", worth="1")
        page.press(
            "mark", tick=[box["value"] for box in page.soup.select("[name=tick]")], comment="Good."
        )
        Page(http, http.get("/staff/a/homework/review/largest")).press("mark", points="0.5")
        grader("grade", "emailed", "--out", "out/emailed")
        grader("mark", "007", "why", "1", "--comment", "Say more.", "--by", "ada")
        grader("extend", "ann", "2999-01-01 12:00 UTC")
        grader("grade", "lab.zip", "--assignment", "lab", "--out", "out/lab")
        grader("mark", "401", "largest", "1.5", "--assignment", "lab", "--by", "ada")
        grader("grade", "lab.zip", "--assignment", "lab", "--out", "out/lab")
        grader("grade", ".grader/server", "--out", "out/server")
        grader("similarity")
        grader("publish")
        grader("tokens", "revoke", "dee")
        server.process.terminate()
        server.process.wait()
    sheets = {s: (course / "handout" / s / "problems.html").read_text() for s in tokens}
    numbers = {s: int(re.search(r"Double (\d+)", sheet)[1]) for s, sheet in sheets.items()}
    write(course, {"known.json": json.dumps({"tokens": tokens, "numbers": numbers})})
    for name in (
        "server.log",
        ".grader/similarity-homework.html",
        *(f"handout/{s}" for s in ("bob", "dee")),
    ):
        shutil.rmtree(path) if (path := course / name).is_dir() else path.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(root := Path(folder), sys.argv[1])
        paths = sorted(p for p in root.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
        write_zip(ARCHIVE, ((p.relative_to(root).as_posix(), p.read_bytes()) for p in paths))
