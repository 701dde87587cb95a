"""Times one grading command, from process start to exit, and checks every grade."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.peers import Peer
from benchmarks.workloads import Student, as_notebook, as_script, write

FOUR_EXERCISES = ("--only", "F3,bump,min_M,mc")
GRADER = (sys.executable, "-m", "grader")


@dataclass(frozen=True)
class Timing:
    label: str
    count: int
    seconds: float
    coordinator_mb: float = 0

    @property
    def rate(self) -> float:
        return self.count / self.seconds


def write_class(folder: Path, students: Sequence[Student], scripts: bool = False) -> Path:
    for one in students:
        if scripts:
            write(folder / one.id / "hw.py", as_script(one))
        else:
            write(folder / one.id / "hw.ipynb", as_notebook(one))
    return folder


def _peak_mb(pid: int) -> float:
    with open(f"/proc/{pid}/status") as status:
        return next((int(line.split()[1]) / 1024 for line in status if "VmHWM" in line), 0)


def time_grader(
    course: Path, folder: Path, students: Sequence[Student], *options: str, cold: bool = True
) -> Timing:
    out = course / "out"
    if cold:
        for state in (course / ".grader", out):
            shutil.rmtree(state, ignore_errors=True)
    os.sync()  # so that writing the class is not charged to grading it
    command = [*GRADER, "grade", str(folder), *options]
    peak, began = 0.0, time.perf_counter()
    with subprocess.Popen(command, cwd=course, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, _peak_mb(process.pid))
            time.sleep(0.01)
    seconds = time.perf_counter() - began
    if process.returncode:
        raise SystemExit(f"grader exited with {process.returncode}")
    rows = json.loads((out / "results.json").read_text())["students"]
    for one, row in zip(students, rows, strict=True):
        lost = {name for name, part in row["parts"].items() if part["verdict"] != "correct"}
        if lost != one.wrong_parts or row["notes"] or row["held"]:
            raise SystemExit(f"grader graded {one.id} wrongly: {row}")
    return Timing("grader", len(students), seconds, peak)


def time_peer(
    kind: Callable[[Path, Path], Peer],
    venv: Path,
    root: Path,
    students: Sequence[Student],
    workers: int,
) -> Timing:
    peer = kind(venv, root)
    peer.author()
    paths = [peer.submit(one) for one in students]
    began = time.perf_counter()
    peer.grade(paths, workers)
    seconds = time.perf_counter() - began
    if peer.scores(students) != [len(one.answers) - len(one.wrong_parts) for one in students]:
        raise SystemExit(f"{peer.package} graded wrongly")
    label = f"{peer.version()}, {workers} workers"
    shutil.rmtree(root)
    return Timing(label, len(students), seconds)
