"""Grades the same classes with grader and with its peers, in one run, and prints the ratios.

    python -m benchmarks.speed PEERS_VENV

PEERS_VENV needs otter-grader, nbgrader, ipykernel, numpy, pandas and matplotlib. Uninstall
rfc3987-syntax from it, which they do not need and which adds seconds to each of their processes.
"""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.homework import homework_student
from benchmarks.measure import FOUR_EXERCISES, GRADER, Timing, time_grader, time_peer, write_class
from benchmarks.peers import FreshPython, Nbgrader, Otter
from benchmarks.workloads import SETUP, SOLUTIONS, Student, realistic_student, student
from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.intake.statements import split
from grader.questions.types.function.judge import FunctionJudge
from grader.sandbox.host import Sandbox
from grader.sandbox.session import REPLY_BYTES, Session

CORES = len(os.sched_getaffinity(0))

Setup = tuple[type[Otter] | type[Nbgrader], int]  # with its number of workers


def compare(name: str, ours: Timing, other: Timing, goal: float) -> None:
    ratio = ours.rate / other.rate
    print(
        f"{name}: {ours.count} in {ours.seconds:.2f} s, {ratio:.1f} times {other.label} "
        f"(goal {goal:g}: {'met' if ratio >= goal else 'MISSED'})",
        flush=True,
    )


def floor_seconds(course: Path, count: int = 300) -> float:
    """The time of a confined fork that only calls the function on its cases."""
    assignment = load_assignment(load_course(course))
    judge = next(i.judge for i in Papers(assignment).paper_for("") if i.part.name == "mlp_forward")
    assert isinstance(judge, FunctionJudge)
    program, limits = {"f.py": split(f"{SETUP}\n{SOLUTIONS['F3']}", "f.py")}, assignment.limits
    with Sandbox([course]) as sandbox:
        sandbox.start(frozenset(), limits).close()
        began = time.perf_counter()
        for _ in range(count):
            session = Session(sandbox.start, program, {}, {}, limits)
            cases = judge.shown + judge.hidden
            assert session.call("f.py", "mlp_forward", cases, False, limits, REPLY_BYTES).outcomes
            session.close()
        return (time.perf_counter() - began) / count


class Bench:
    def __init__(self, venv: Path, root: Path) -> None:
        self.venv, self.root, self.course = venv, root, root / "course"
        # As pip does for an installed package, and did for the peers.
        compileall.compile_dir(Path(__file__).parents[1] / "grader", quiet=1)
        subprocess.run([*GRADER, "init", self.course], check=True, stdout=subprocess.DEVNULL)

    def ours(
        self, name: str, students: Sequence[Student], cold: bool = True, rounds: int = 5
    ) -> Timing:
        """The median of several runs on the class in the folder `name`."""
        if not (folder := self.root / name).exists():
            write_class(folder, students, scripts=name == "scripts")
        options = () if name == "homework" else FOUR_EXERCISES
        runs = [
            time_grader(self.course, folder, students, *options, cold=cold) for _ in range(rounds)
        ]
        return sorted(runs, key=lambda run: run.seconds)[rounds // 2]

    def peer(self, setup: Setup, students: Sequence[Student]) -> Timing | None:
        kind, workers = setup
        try:
            timing = time_peer(kind, self.venv, self.root / "peer", students, workers)
        except RuntimeError:  # their parallel kernels now and then trip over each other
            shutil.rmtree(self.root / "peer")
            print(f"  {kind.package}, {workers} workers: failed on {len(students)}", flush=True)
            return None
        print(f"  {timing.label}: {timing.rate:.2f} a second on {timing.count}", flush=True)
        return timing

    def fastest_peer(self, students: Sequence[Student], sample: int) -> Timing:
        """Try each peer and worker count on a sample. The best then grades the whole class."""
        setups: list[Setup] = [(kind, n * CORES) for kind in (Otter, Nbgrader) for n in (1, 2, 3)]
        trials = {
            setup: trial for setup in setups if (trial := self.peer(setup, students[:sample]))
        }
        for setup, trial in sorted(trials.items(), key=lambda item: item[1].seconds):
            if timing := trial if sample >= len(students) else self.peer(setup, students):
                return timing
        raise SystemExit("No peer graded the class.")

    def run(self, size: int, sample: int) -> None:
        students = [student(index) for index in range(10 * size)]
        peer = self.fastest_peer(students[:size], sample)
        cold = self.ours("notebooks", students[:size])
        compare("Notebooks", cold, peer, 150)
        spent, floor = 1000 * cold.seconds * CORES / size, 1000 * floor_seconds(self.course)
        print(f"  {spent:.1f} ms of a core each; the floor is {floor:.1f} ms")
        again = self.ours("notebooks", students[:size], cold=False)
        compare("Unchanged regrade", again, Timing("a cold run", size, cold.seconds), 5)

        homework = [homework_student(index) for index in range(size)]
        compare("Full homework", self.ours("homework", homework), peer, 50)

        large = self.ours("large", students, rounds=1)
        print(
            f"Ten times the class: {large.count} in {large.seconds:.1f} s, "
            f"{large.seconds / cold.seconds:.1f} times as long (goal 11), "
            f"{large.coordinator_mb:.0f} MB in the coordinating process (goal 300)"
        )

        fresh = time_peer(FreshPython, self.venv, self.root / "peer", students[:size], CORES)
        fresh = Timing("a fresh python for each", fresh.count, fresh.seconds)
        compare("Scripts", self.ours("scripts", students[:size]), fresh, 12)

        few = students[:30]
        compare("A class of 30", self.ours("few", few), self.fastest_peer(few, sample), 10)

        real = [realistic_student(index) for index in range(30)]
        compare("Realistic notebooks", self.ours("real", real), self.fastest_peer(real, sample), 4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("venv", type=Path)
    parser.add_argument("--size", type=int, default=1000, help="students in a class")
    parser.add_argument("--sample", type=int, default=60, help="on whom the peers are tried out")
    options = parser.parse_args()
    print(f"{CORES} cores, {platform.machine()}, Python {platform.python_version()}", flush=True)
    with tempfile.TemporaryDirectory(prefix="benchmark-") as root:
        Bench(options.venv.absolute(), Path(root)).run(options.size, options.sample)


if __name__ == "__main__":
    main()
