"""Grades a large Canvas download, and reports the coordinating process's peak memory.

    python benchmarks/export.py [--students 2000] [--megabytes 1000]

Each student hands in the shipped homework's sample answers as a notebook with a saved plot.
"""

import argparse
import base64
import csv
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def build(folder: Path, students: int, megabytes: int) -> None:
    shutil.copy(ROOT / "grader.yaml", folder)
    for name in ("exercises", "reference_solutions"):
        shutil.copytree(ROOT / name, folder / name)
    sample = ROOT / "submissions" / "right_sheet_and_script"
    code = "\n".join(path.read_text() for path in sorted(sample.glob("*.py")))
    rng = random.Random(0)
    rows = [["Student", "ID", "Section", "Homework (1)"], ["    Points Possible", "", "", "100.00"]]
    with zipfile.ZipFile(folder / "export.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip:
        for user in range(40_000, 40_000 + students):
            plot = base64.b64encode(rng.randbytes(megabytes * 10**6 // students)).decode()
            output = {"output_type": "display_data", "data": {"image/png": plot}, "metadata": {}}
            cell = {"cell_type": "code", "metadata": {}, "execution_count": 1, "outputs": [output]}
            cells = [cell | {"source": f"# {user}\n{code}"}]
            notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
            zip.writestr(f"doejo_{user}_{9_000_000 + user}_work.ipynb", json.dumps(notebook))
            for sheet in sample.glob("answers.yaml"):
                zip.write(sheet, f"doejo_{user}_{9_500_000 + user}_answers.yaml")
            rows.append(["Doe, Jo", str(user), "A", ""])
    with open(folder / "gradebook.csv", "w", newline="") as file:
        csv.writer(file).writerows(rows)


def coordinate() -> None:
    """Run the real command in this process, so that its own peak can be read afterwards."""
    from grader.cli import main

    sys.argv = ["grader", "grade", "export.zip", "--gradebook", "gradebook.csv", "--quiet"]
    try:
        main()
    finally:
        # Unlike ru_maxrss, this does not include the process that this one was forked from.
        peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
        child = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        print(f"Peak memory: coordinator {int(peak) * 1024 / 1e6:.0f} MB, ", end="")
        print(f"largest other process {child * 1024 / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--coordinate", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.coordinate:
        coordinate()
        return
    with tempfile.TemporaryDirectory() as name:
        build(folder := Path(name), options.students, options.megabytes)
        size = (folder / "export.zip").stat().st_size / 1e6
        print(
            f"{options.students} students, {size:.0f} MB zipped, {os.cpu_count()} cores", flush=True
        )
        started = time.monotonic()
        subprocess.run(
            [sys.executable, Path(__file__).resolve(), "--coordinate"], cwd=folder, check=True
        )
        print(f"{time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()
