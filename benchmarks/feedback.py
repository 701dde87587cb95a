"""What the grader says about wrong answers that were written without sight of its recognisers.

    python -m benchmarks.feedback --out said.yaml

The course in mistakes/ names no mistake and gives no hint. It and the answers are model-written.
The file has each answer, its real slip and the feedback, for someone to judge.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import textwrap
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from benchmarks.serving import GRADER

MISTAKES = Path(__file__).with_name("mistakes")


def graded(answers: list[dict[str, str]]) -> list[dict[str, Any]]:
    """Each answer is handed in by itself. Return its part of results.json."""
    with tempfile.TemporaryDirectory() as scratch:
        course = shutil.copytree(MISTAKES / "course", Path(scratch, "course"))
        for number, one in enumerate(answers):
            (folder := course / "class" / f"{number:04}").mkdir(parents=True)
            if f"def {one['part']}(" in (text := one["answer"]):
                (folder / "mixed.py").write_text(text)
            else:
                lines = f"|\n{textwrap.indent(text, '  ')}" if "\n" in text.strip() else text
                (folder / "answers.yaml").write_text(f"{one['part']}: {lines}\n")
        subprocess.run([*GRADER, "grade", "class"], cwd=course, check=True, capture_output=True)
        students = json.loads((course / "out/results.json").read_bytes())["students"]
    return [
        student["parts"][one["part"]] | {"notes": student["notes"]}
        for one, student in zip(answers, students, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True)
    out = parser.parse_args().out
    right, wrong = (
        yaml.safe_load((MISTAKES / f"{n}.yaml").read_text()) for n in ("right", "wrong")
    )
    print("Right answers:", dict(Counter(part["verdict"] for part in graded(right))))
    parts = graded(wrong)
    print("Wrong answers:", dict(Counter(part["verdict"] for part in parts)))
    for field in ("diagnosis", "counterexample"):
        print(f"With a {field}: {sum(field in part for part in parts)}")
    said = [
        {"number": number, **one, **{key: part[key] for key in ("verdict", "message", "notes")}}
        for number, (one, part) in enumerate(zip(wrong, parts, strict=True))
    ]
    out.write_text(yaml.safe_dump(said, allow_unicode=True, sort_keys=False, width=200))


if __name__ == "__main__":
    main()
