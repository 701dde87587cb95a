"""Grades the same classes with grader and with its peers, in one run, and prints the ratios.

    python -m benchmarks.speed PEERS_VENV

PEERS_VENV needs otter-grader, nbgrader, ipykernel, numpy, pandas and matplotlib. The peers
grade a sample of each class, since their time grows in step with it.
"""

import argparse
import compileall
import os
import platform
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.homework import homework_student
from benchmarks.measure import FOUR_EXERCISES, GRADER, Timing, time_grader, time_peer, write_class
from benchmarks.peers import FreshPython, Nbgrader, Otter
from benchmarks.workloads import SETUP, SOLUTIONS, Student, realistic_student, student

CORES = len(os.sched_getaffinity(0))


def fastest_peer(
    venv: Path, root: Path, students: Sequence[Student], workers: Sequence[int]
) -> Timing:
    timings = [
        time_peer(kind, venv, root / "peer", students, count)
        for kind in (Otter, Nbgrader)
        for count in workers
    ]
    for timing in timings:
        print(f"  {timing.label}: {timing.rate:.2f} a second on {timing.count}", flush=True)
    return max(timings, key=lambda timing: timing.rate)


def compare(name: str, ours: Timing, other: Timing, goal: float) -> None:
    ratio = ours.rate / other.rate
    print(
        f"{name}: {ours.count} in {ours.seconds:.2f} s, {ratio:.1f} times {other.label} "
        f"(goal {goal:g}: {'met' if ratio >= goal else 'MISSED'})",
        flush=True,
    )


def floor_seconds(course: Path, count: int) -> float:
    """The time of a confined fork that only calls the function on its cases, on one core."""
    from grader.course.load import load_assignment, load_course
    from grader.course.papers import Papers
    from grader.intake.statements import split
    from grader.questions.function_judge import FunctionJudge
    from grader.sandbox.host import Sandbox
    from grader.sandbox.session import REPLY_BYTES, Session

    assignment = load_assignment(load_course(course))
    judge = next(i.judge for i in Papers(assignment).paper_for("") if i.part.name == "mlp_forward")
    assert isinstance(judge, FunctionJudge)
    program = {"f.py": split(f"{SETUP}\n{SOLUTIONS['F3']}", "f.py")}
    with Sandbox([course]) as sandbox:
        sandbox.start(frozenset(), assignment.limits).close()
        began = time.perf_counter()
        for _ in range(count):
            session = Session(sandbox.start, program, {}, {}, assignment.limits)
            cases = judge.shown + judge.hidden
            assert session.call(
                "f.py", "mlp_forward", cases, False, assignment.limits, REPLY_BYTES
            ).outcomes
            session.close()
        return (time.perf_counter() - began) / count


def run(venv: Path, root: Path, size: int, sample: int) -> None:
    # As pip does for an installed package, and did for the peers.
    compileall.compile_dir(Path(__file__).parents[1] / "grader", quiet=1)
    course = root / "course"
    subprocess.run([*GRADER, "init", course], check=True, stdout=subprocess.DEVNULL)
    workers = [CORES, CORES + CORES // 2, 2 * CORES, 3 * CORES]
    students = [student(index) for index in range(size)]
    peer = fastest_peer(venv, root, students[:sample], workers)

    folder = write_class(root / "notebooks", students)
    cold = time_grader(course, folder, students, *FOUR_EXERCISES)
    compare("Notebooks", cold, peer, 100)
    floor = floor_seconds(course, 300)
    spent = cold.seconds * CORES / size
    print(
        f"  {spent * 1000:.1f} ms of a core each, "
        f"{spent / floor:.1f} times the floor of {floor * 1000:.1f} ms"
    )
    again = time_grader(course, folder, students, *FOUR_EXERCISES, cold=False)
    compare("Unchanged regrade", again, Timing("a cold run", size, cold.seconds), 5)

    few = students[:30]
    ours = time_grader(course, write_class(root / "few", few), few, *FOUR_EXERCISES)
    compare("A class of 30", ours, fastest_peer(venv, root, few, workers[:3]), 10)

    ours = time_grader(
        course, write_class(root / "scripts", students, True), students, *FOUR_EXERCISES
    )
    fresh = time_peer(FreshPython, venv, root / "peer", students[: 4 * sample], CORES)
    compare("Scripts", ours, Timing("a fresh python for each", fresh.count, fresh.seconds), 12)

    full = [homework_student(index) for index in range(size)]
    compare("Full homework", time_grader(course, write_class(root / "full", full), full), peer, 50)

    real = [realistic_student(index) for index in range(size // 5)]
    ours = time_grader(course, write_class(root / "real", real), real, *FOUR_EXERCISES)
    compare(
        "Realistic notebooks", ours, fastest_peer(venv, root, real[: sample // 3], workers[:3]), 4
    )

    many = [student(index) for index in range(10 * size)]
    large = time_grader(course, write_class(root / "many", many), many, *FOUR_EXERCISES)
    print(
        f"Ten times the class: {large.count} in {large.seconds:.1f} s, "
        f"{large.seconds / cold.seconds:.1f} times as long (goal 11), "
        f"{large.coordinator_mb:.0f} MB in the coordinating process (goal 300)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("venv", type=Path)
    parser.add_argument("--size", type=int, default=1000, help="students in a class")
    parser.add_argument("--sample", type=int, default=60, help="of whom each peer grades")
    options = parser.parse_args()
    print(f"{CORES} cores, {platform.machine()}, Python {platform.python_version()}", flush=True)
    with tempfile.TemporaryDirectory(prefix="benchmark-") as root:
        run(options.venv.absolute(), Path(root), options.size, options.sample)


if __name__ == "__main__":
    main()
