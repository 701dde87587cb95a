"""`grader check` on a whole homework notebook, against `otter check` and `nbgrader validate`.

    python -m benchmarks.check PEERS_VENV [--rounds 7]

All three get the same answers to all nine exercises. The peers test only F3's public example;
grader also reads every other answer and follows three proofs. Each is timed from process start
to exit, in turns, after one run that fills the bytecode caches.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from benchmarks.homework import homework_student
from benchmarks.peers import TESTS, Nbgrader, Otter, Peer
from benchmarks.serving import GRADER
from benchmarks.workloads import Student, cell, write

Check = Callable[[], None]


def _expect(phrase: str, output: str) -> None:
    if phrase not in output:
        raise SystemExit(f"The check did not pass:\n{output}")


def _ours(root: Path, student: Student) -> Check:
    def run(*arguments: str, cwd: Path) -> str:
        done = subprocess.run([*GRADER, *arguments], cwd=cwd, capture_output=True, text=True)
        return done.stdout + done.stderr

    run("init", "course", cwd=root)
    run("release", "--course", "course", "--out", "handout", cwd=root)
    path = root / "handout/homework.ipynb"
    notebook = json.loads(path.read_bytes())
    # The answers go between the handout's starters and its closing cell.
    notebook["cells"][-1:-1] = map(cell, student.answers.values())
    write(path, notebook)
    return lambda: _expect("Nothing is blank or failing", run("check", cwd=path.parent))


def _filled_in(peer: Peer, student: Student, path: Path) -> Path:
    tested = {exercise: student.answers[exercise] for exercise in TESTS}
    others = [cell(code) for exercise, code in student.answers.items() if exercise not in TESTS]
    return write(path, peer.filled_in(replace(student, answers=tested, extra_cells=others)))


def _otter(peer: Peer, student: Student) -> Check:
    path = _filled_in(peer, student, peer.root / "dist/student/hw.ipynb")
    # `otter check` divides by the visible tests' points, which are zero for grading.
    test = path.parent / "tests/F3.py"
    test.write_text(test.read_text().replace("points=0", "points=1"))
    return lambda: _expect("All tests passed", peer.run("otter", "check", path, cwd=path.parent))


def _nbgrader(peer: Peer, student: Student) -> Check:
    path = _filled_in(peer, student, peer.root / "release/hw/hw.ipynb")
    return lambda: _expect("Success!", peer.run("nbgrader", "validate", path, cwd=path.parent))


def _seconds(check: Check) -> tuple[float, float]:
    """Wall time, and the CPU time of all descendants."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    check()
    wall, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("venv", type=Path, help="has otter-grader, nbgrader, ipykernel and numpy")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    student = next(one for one in map(homework_student, range(100)) if not one.wrong_parts)
    with tempfile.TemporaryDirectory() as scratch:
        checks = {"grader check": _ours(Path(scratch), student)}
        for kind, prepare, verb in ((Otter, _otter, "check"), (Nbgrader, _nbgrader, "validate")):
            peer = kind(arguments.venv.absolute(), Path(scratch, kind.package))
            peer.author()
            checks[f"{peer.version()} {verb}"] = prepare(peer, student)
        rounds = [list(map(_seconds, checks.values())) for _ in range(arguments.rounds + 1)][1:]
    medians = [
        [statistics.median(times) for times in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    ]
    print(f"Medians of {arguments.rounds} runs, at a load average of {os.getloadavg()[0]:.1f}")
    own_wall, own_cpu = medians[0]
    for label, (wall, cpu) in zip(checks, medians, strict=True):
        ratios = wall / own_wall, cpu / own_cpu
        print(f"{label:<28}{wall:6.2f} s ({ratios[0]:4.1f}x){cpu:8.2f} s CPU ({ratios[1]:4.1f}x)")


if __name__ == "__main__":
    main()
