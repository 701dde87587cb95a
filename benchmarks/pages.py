"""How long each staff page takes with 50 students and with 5,000.

    python -m benchmarks.pages

Both classes answer the homework and three written questions, and are graded by `grader grade`.
Each page is then fetched over HTTP from a real `grader serve`, the two servers taking turns.
"""

import argparse
import html
import random
import re
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import yaml

from benchmarks.homework import homework_student
from benchmarks.serving import GRADER, Server
from benchmarks.workloads import as_notebook, write

GOAL = 3
BASE = "/staff/a/homework"

# Model-written. An essay draws on a few of these ideas, in one of the wordings of each.
_IDEAS = [
    ["One hidden layer of sigmoid units is enough.", "A single layer of S-shaped units suffices."],
    ["It covers any continuous function on a compact set.", "The target must be continuous."],
    ["The theorem only says that such a network exists.", "It is an existence result."],
    ["Training may never find the weights.", "Gradient descent is not promised to get there."],
    ["The width can be exponential in the inputs.", "Very many units may be needed."],
    ["It says nothing about new data.", "Generalisation is not promised."],
    ["Deep networks reuse features and need fewer units.", "Depth is cheaper than width."],
    ["More parameters always give more power.", "So a network can learn anything."],
]
_FILLERS = ["Also", "In short", "Note that", "As in the lecture", "I think", "Moreover", "Clearly"]


def _essay(draw: random.Random) -> str:
    ideas = draw.sample(_IDEAS, draw.randint(2, 6))
    return " ".join(f"{draw.choice(_FILLERS)}: {draw.choice(idea)}" for idea in ideas)


def make_class(root: Path, size: int) -> Path:
    """Return a graded course with a roster and a deadline. Every tenth student copies an essay."""
    subprocess.run([*GRADER, "init", str(root)], check=True, stdout=subprocess.DEVNULL)
    config = yaml.safe_load((root / "grader.yaml").read_text())
    config["assignments"]["homework"]["exercises"].append("explain")
    config["assignments"]["homework"]["deadline"] = "2027-03-04 23:59 UTC"
    (root / "grader.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    roster = ["id,name"]
    words = sorted({word for idea in _IDEAS for text in idea for word in text.split()})
    for index in range(size):
        one, draw = homework_student(index), random.Random(f"essay {index}")
        essays = {name: _essay(draw) for name in ("uat_essay", "f1_explanation", "f4_explanation")}
        if index % 10 >= 8:
            essays["f4_explanation"] = " ".join(random.Random(index // 2).choices(words, k=40))
        one.answers["explain"] = "\n".join(f"{name} = {text!r}" for name, text in essays.items())
        write(root / "class" / f"{one.id}.ipynb", as_notebook(one))
        roster.append(f"{one.id},Student {index}")
    write(root / "roster.csv", "\n".join(roster) + "\n")
    for command in (["grade", "class"], ["similarity"]):
        subprocess.run([*GRADER, *command], cwd=root, check=True, stdout=subprocess.DEVNULL)
    return root


def _addresses(client: httpx.Client) -> dict[str, str]:
    student = re.search(rf'href="({BASE}/students/\w+)"', client.get(f"{BASE}/students").text)
    assert student is not None
    return {
        "class": BASE,
        "queue, prose": f"{BASE}/review/uat_essay",
        "queue, functions": f"{BASE}/review/mlp_forward",
        "queue, numbers": f"{BASE}/review/g_062",
        "queue, right code": f"{BASE}/review/mlp_forward?stage=0",
        "all parts": f"{BASE}/review",
        "students": f"{BASE}/students",
        "students, by score": f"{BASE}/students?order=lowest",
        "students, a search": f"{BASE}/students?q=s0004",
        "one student": student[1],
        "similarity": f"{BASE}/similarity",
        "history": f"{BASE}/history",
    }


def _milliseconds(client: httpx.Client, address: str) -> float:
    began = time.perf_counter()
    client.get(address).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def _mark_next(client: httpx.Client, part: str) -> float:
    """Save a mark, and load the page that follows it."""
    page = client.get(f"{BASE}/review/{part}").text
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page)
    form = {name: html.unescape(value) for name, value in fields}
    began = time.perf_counter()
    client.post(
        f"{BASE}/review/{part}", data=form | {"action": "mark", "points": "1"}
    ).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def measure(courses: list[Path], repeats: int) -> dict[str, list[list[float]]]:
    """For each page and class: the milliseconds of each load, the very first included."""
    with ExitStack() as stack:
        clients = []
        for course in courses:
            server = stack.enter_context(Server(course))
            client = httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False)
            clients.append(stack.enter_context(client))
            client.get("/staff/login", params={"token": server.staff_token}).raise_for_status()
        addresses = list(map(_addresses, clients))
        times: dict[str, list[list[float]]] = {page: [[], []] for page in addresses[0]}
        times["save and go on"] = [[], []]
        for _ in range(repeats):
            for side, client in enumerate(clients):
                for page, address in addresses[side].items():
                    times[page][side].append(_milliseconds(client, address))
                times["save and go on"][side].append(_mark_next(client, "uat_essay"))
        return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs=2, default=[50, 5000], metavar="N")
    parser.add_argument("--repeats", type=int, default=31, choices=range(3, 45), metavar="3..44")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        courses = [make_class(Path(folder, str(n)), size) for n, size in enumerate(options.sizes)]
        worst = report(measure(courses, options.repeats), options.sizes)
    raise SystemExit(worst > GOAL)


def report(times: dict[str, list[list[float]]], sizes: list[int]) -> float:
    small, large = (f"{size:,}" for size in sizes)
    print(f"| Page | Median ms, {small} | {large} | Ratio | First load ms, {small} | {large} |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    for page, (few, many) in times.items():
        medians = statistics.median(few), statistics.median(many)
        ratios.append(medians[1] / medians[0])
        figures = f"{medians[0]:.1f} | {medians[1]:.1f} | {ratios[-1]:.2f}"
        print(f"| {page} | {figures} | {few[0]:.0f} | {many[0]:.0f} |")
    print(f"\nThe worst ratio is {max(ratios):.2f}; the goal is {GOAL} at most.")
    return max(ratios)


if __name__ == "__main__":
    main()
