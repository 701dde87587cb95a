"""A class graded by `type: tests`, against a fresh, unconfined pytest for each student.

    python -m benchmarks.pytest_class [--students 300] [--sample 30]

Both get all the cores. pytest's time for a student does not depend on the class, so it is measured
on a sample. A third of the class has a slip, and both must find just those students.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.measure import GRADER
from benchmarks.workloads import write

SOLUTION = """\
class Account:
    def __init__(self):
        self.history = []

    def balance(self):
        return sum(self.history)

    def pay(self, amount):
        if self.balance() + amount < 0:
            raise ValueError("Not enough money.")
        self.history.append(amount)
"""
TESTS = """\
import pytest
from bank import Account

@pytest.mark.parametrize("amounts", [[], [5], [5, 7], [5, -5], [9, -1, -2], [0], [1] * 5])
def test_balance(amounts):
    account = Account()
    for amount in amounts:
        account.pay(amount)
    assert account.balance() == sum(amounts)
    assert account.history == amounts

@pytest.mark.parametrize("amount", [1, 10, 100])
def test_overdraft(amount):
    with pytest.raises(ValueError):
        Account().pay(-amount)
"""


def _has_slip(number: int) -> bool:
    return number % 3 == 0


def _work(number: int) -> str:
    return f"# {number}\n" + (SOLUTION.replace("< 0", "<= 0") if _has_slip(number) else SOLUTION)


def _time_grader(folder: Path, count: int) -> float:
    course = folder / f"course of {count}"
    subprocess.run(
        [*GRADER, "import", folder / "bank", "--course", course], check=True, capture_output=True
    )
    for number in range(count):
        write(course / "class" / f"s{number}" / "bank.py", _work(number))
    began = time.perf_counter()
    subprocess.run([*GRADER, "grade", "class"], cwd=course, check=True, capture_output=True)
    seconds = time.perf_counter() - began
    rows = json.loads((course / "out/results.json").read_text())["students"]
    if {row["id"]: row["score"] for row in rows} != {
        f"s{number}": 8 if _has_slip(number) else 10 for number in range(count)
    }:
        raise SystemExit("grader graded wrongly")
    return seconds


def _time_pytest(folder: Path, count: int) -> float:
    def fails(number: int) -> bool:
        command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]
        return bool(
            subprocess.run(command, cwd=folder / str(number), capture_output=True).returncode
        )

    for number in range(count):
        write(folder / str(number) / "bank.py", _work(number))
        write(folder / str(number) / "test_bank.py", TESTS)
    began = time.perf_counter()
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        if list(pool.map(fails, range(count))) != list(map(_has_slip, range(count))):
            raise SystemExit("pytest graded wrongly")
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--sample", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        write((folder := Path(name)) / "bank/bank.py", SOLUTION)
        write(folder / "bank/test_bank.py", TESTS)
        for count in (options.sample, options.students):
            seconds = _time_grader(folder, count)
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
            print(f"grader: {count} students in {seconds:.1f} s; largest process {peak:.0f} MB")
        plain = _time_pytest(folder, options.sample) * options.students / options.sample
    print(f"pytest: {plain:.1f} s for as many, which is {plain / seconds:.1f} times as long")


if __name__ == "__main__":
    main()
