"""Times the staff's other commands on the shipped course, with a small and a large class.

python -m benchmarks.commands
"""

import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.homework import homework_student
from benchmarks.measure import GRADER, write_class
from benchmarks.workloads import write

SIZES = (30, 1000)
ONCE = ("--help", "schema exercise", "doctor", "verify --all", "release --out one", "gradescope")
FOR_A_CLASS = (
    "grade class",
    "mark s00001 g_045 0.5",
    "grade class --dry-run",
    "grade class --notebooks",
    "similarity",
    "tokens issue --out tokens.csv",
    "release --assignment exam --out each",
)


def seconds(command: str, course: Path) -> float:
    began = time.perf_counter()
    subprocess.run([*GRADER, *command.split()], cwd=course, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="benchmark-") as folder:
        root = Path(folder)
        for size in SIZES:
            print(f"init: {seconds(f'init {size}', root):.2f} s")
            students = [homework_student(index) for index in range(size)]
            write_class(root / str(size) / "class", students)
            write(root / str(size) / "roster.csv", "\n".join(["id", *(s.id for s in students)]))
        for command in ONCE:
            print(f"{command}: {seconds(command, root / str(SIZES[0])):.2f} s", flush=True)
        for command in FOR_A_CLASS:
            times = (f"{seconds(command, root / str(size)):.2f} s for {size}" for size in SIZES)
            print(f"{command}: {', '.join(times)}", flush=True)


if __name__ == "__main__":
    main()
