"""Generated classes for the benchmarks: distinct students whose right grades are known."""

import base64
import json
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Cell = dict[str, Any]

SETUP = "import numpy as np"
SIGNATURE = "def mlp_forward(X, W1, b1, W2, b2):\n"

# For each exercise: right answers, and wrong ones with the parts that they lose.
_FORWARDS = [
    "    return np.maximum(X @ W1.T + b1, 0) @ W2.T + b2",
    "    {h} = X @ W1.T + b1\n    {h} = np.where({h} > 0, {h}, 0.0)\n    return {h} @ W2.T + b2",
    "    {h} = np.einsum('nd,md->nm', X, W1) + b1\n    return np.dot({h}.clip(min=0), W2.T) + b2",
    "    {h} = np.maximum(W1 @ X.T + b1[:, None], 0)\n    return (W2 @ {h}).T + b2",
]
_WRONG_FORWARDS = [
    "    {h} = np.maximum(X @ W1.T + b1, 0)\n    return np.maximum({h} @ W2.T + b2, 0)",
    "    {h} = np.maximum(X @ W1.T + b1, 0)\n    return {h} @ W2.T",
    "    {h} = np.maximum(X @ W1 + b1, 0)\n    return {h} @ W2.T + b2",
    "    {h} = np.maximum(X @ W1.T + b1, 0)\n    return {h} @ W2.T + b2 + {n}",
]
_BUMP = "g_045 = 0.924\nbump_edges = [0.4, 0.6]\ng_062 = {}"
_MIN_M = "M_min = 20\nM_units = {}\nM_cells = 20**3"
SOLUTIONS = {
    "F3": SIGNATURE + _FORWARDS[0],
    "bump": _BUMP.format(0.269),
    "min_M": _MIN_M.format(40),
    "mc": "uat_claims = ['A', 'C']",
}

_REALISTIC = [
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nimport pandas as pd",
    """rng = np.random.default_rng({n})
points = np.array([[0, 0], [1, 0], [0, 1], [1, 1]]).repeat(50, 0) + rng.normal(0, .1, (200, 2))
labels = np.array([0, 1, 1, 0]).repeat(50)
frame = pd.DataFrame({{"x1": points[:, 0], "x2": points[:, 1], "label": labels}})
frame.groupby("label").describe()""",
    """A, a, B, b = rng.normal(size=(8, 2)), np.zeros(8), rng.normal(size=8), 0.0
losses = []
for epoch in range(500):
    hidden = np.maximum(points @ A.T + a, 0)
    p = 1 / (1 + np.exp(-(hidden @ B + b)))
    losses.append(-np.mean(labels * np.log(p) + (1 - labels) * np.log(1 - p)))
    error = (p - labels) / len(labels)
    back = np.outer(error, B) * (hidden > 0)
    A, a = A - .5 * back.T @ points, a - .5 * back.sum(0)
    B, b = B - .5 * hidden.T @ error, b - .5 * error.sum()
print(losses[-1])""",
    "plt.plot(losses)\nplt.xlabel('epoch')\nplt.title('Training loss')\nplt.show()",
    "plt.scatter(frame.x1, frame.x2, c=frame.label)\nplt.show()",
]


@dataclass
class Student:
    id: str
    answers: dict[str, str]  # code, by exercise
    wrong_parts: set[str] = field(default_factory=set)  # at most one in each exercise
    extra_cells: list[Cell] = field(default_factory=list)


def cell(source: str, kind: str = "code", **metadata: Any) -> Cell:
    result = {"cell_type": kind, "metadata": metadata, "source": source}
    return result | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def notebook(cells: list[Cell]) -> dict[str, Any]:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    numbered = [one | {"id": f"cell{index}"} for index, one in enumerate(cells)]
    metadata = {"kernelspec": kernel}
    return {"cells": numbered, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def write(path: Path, content: Any) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
    return path


def student(index: int) -> Student:
    """Every answer cell differs from every classmate's, though single lines recur."""
    draw = random.Random(index)
    wrong = {
        part for part in ("mlp_forward", "g_062", "M_units", "uat_claims") if draw.random() < 0.25
    }
    body = draw.choice(_WRONG_FORWARDS if "mlp_forward" in wrong else _FORWARDS)
    answers = {
        "F3": SIGNATURE + body.format(h=f"hidden_{index}", n=index + 1),
        "bump": _BUMP.format(round(draw.uniform(0.3, 1), 3) if "g_062" in wrong else 0.269),
        "min_M": _MIN_M.format(draw.randint(41, 99) if "M_units" in wrong else 40),
        "mc": f"uat_claims = {['A', draw.choice('BDEF') if 'uat_claims' in wrong else 'C']}",
    }
    signed = {exercise: f"{code}  # by student {index}" for exercise, code in answers.items()}
    return Student(f"s{index:05}", signed, wrong)


def realistic_student(index: int) -> Student:
    """Also with plots, pandas, a short training loop and 1 MB of saved outputs."""
    one = student(index)
    one.extra_cells = [cell(source.format(n=index)) for source in _REALISTIC]
    for plot in one.extra_cells[-2:]:
        image = base64.b64encode(random.Random(index).randbytes(375_000)).decode()
        plot["outputs"] = [
            {"output_type": "display_data", "metadata": {}, "data": {"image/png": image}}
        ]
    return one


def as_script(one: Student) -> str:
    return "\n".join([SETUP, *one.answers.values()]) + "\n"


def as_notebook(one: Student) -> dict[str, Any]:
    cells = [cell(SETUP)]
    for exercise, code in one.answers.items():
        cells += [cell(f"Answer {exercise}.", "markdown"), cell(code)]
    return notebook(cells + one.extra_cells)
