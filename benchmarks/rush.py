"""A class submits all at once while the server is killed twice. No receipt may lose its work.

python -m benchmarks.rush [--students 500]
"""

import argparse
import hashlib
import json
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.homework import homework_student
from benchmarks.serving import GRADER, Server, issue_tokens, wait_for
from benchmarks.workloads import as_notebook
from grader.course.load import load_assignment, load_course
from grader.gradebook.book import Gradebook
from grader.gradebook.received import file_of, waiting
from grader.gradebook.standing import standing_of
from grader.handout.zips import zipped
from grader.results import Verdict
from grader.student.client import Client

_AT_ONCE = 100
_KILLS_AT = (0.3, 0.7)  # shares of the class that have their receipts


@dataclass(frozen=True)
class Rush:
    receipts: dict[str, dict[str, Any]]
    lost_parts: dict[str, set[str]]  # as graded
    waits: list[float]
    retried: int
    received_seconds: float
    graded_seconds: float


def rush(course: Path, archives: Mapping[str, bytes]) -> Rush:
    """Send each student's zip with the real client, and check all that the server keeps."""
    (course / "roster.csv").write_text("id\n" + "".join(f"{student}\n" for student in archives))
    tokens, assignment = issue_tokens(course), load_assignment(load_course(course))
    receipts: dict[str, dict[str, Any]] = {}
    waits: list[float] = []
    retried: set[str] = set()
    finished = threading.Semaphore(0)

    def submit(student: str) -> None:
        start = time.perf_counter()
        try:
            with closing(Client(server.url, assignment.name, lambda: retried.add(student))) as own:
                receipts[student] = own.submit(tokens[student], archives[student], "")
            waits.append(time.perf_counter() - start)
        finally:
            finished.release()

    with Server(course) as server, ThreadPoolExecutor(_AT_ONCE) as pool:
        began = time.perf_counter()
        sent = pool.map(submit, archives)
        for count in range(len(archives)):
            finished.acquire()
            if count in (int(share * len(archives)) for share in _KILLS_AT):
                server.kill()
                server.start()
        list(sent)
        received = time.perf_counter() - began
        with Gradebook(assignment) as book:
            wait_for(lambda: not waiting(book.db), 900)
            graded = time.perf_counter() - began
            lost = _audit(book, archives, receipts)
    return Rush(receipts, lost, waits, len(retried), received, graded)


def _audit(
    book: Gradebook,
    archives: Mapping[str, bytes],
    receipts: Mapping[str, Mapping[str, Any]],
) -> dict[str, set[str]]:
    lost = {}
    for student, archive in archives.items():
        receipt, standing = receipts[student], standing_of(book, book.policy.key(student))
        entry = standing.counted and standing.counted.entry
        kept = [(one.number, one.submitted_at, one.receipt) for one in standing.attempts]
        if (
            kept != [(1, receipt["submitted_at"], hashlib.sha256(archive).hexdigest())]
            or file_of(book.db.state, receipt["digest"]).read_bytes() != archive
            or entry is None
        ):
            raise AssertionError(f"{student} has {receipt}, but the server has {kept} and {entry}")
        parts = entry.result.parts.items()
        lost[student] = {name for name, part in parts if part.verdict is not Verdict.CORRECT}
    return lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=500)
    students = [homework_student(index) for index in range(parser.parse_args().students)]
    archives = {s.id: zipped({"hw.ipynb": json.dumps(as_notebook(s)).encode()}) for s in students}
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*GRADER, "init", scratch], check=True, stdout=subprocess.DEVNULL)
        result = rush(Path(scratch), archives)
    if wrong := [one.id for one in students if result.lost_parts[one.id] != one.wrong_parts]:
        raise SystemExit(f"Graded wrongly: {wrong}")
    print(f"{len(students)} students, {_AT_ONCE} at once, {len(_KILLS_AT)} kills by SIGKILL")
    print(f"  all had receipts after {result.received_seconds:.1f} s; {result.retried} retried")
    print(f"  wait: median {statistics.median(result.waits):.2f} s, most {max(result.waits):.2f} s")
    print(f"  all had the right grade after {result.graded_seconds:.1f} s")


if __name__ == "__main__":
    main()
