"""Prepares a notebook's saved outputs for handing in. Staff see them, but they are never graded."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any

from grader.messages import Message, show

_OWN_CALL = re.compile(r"\bgrader[. ](check|submit|results)\b")
_LEFT_OUT = Message("(This output was too large to hand in.)")


def fit_outputs(
    files: Mapping[str, bytes], room: float, language: str
) -> tuple[dict[str, bytes], int]:
    """Leave out the largest outputs until the files fit. Also return how many those were."""
    notebooks = {name: one for name, content in files.items() if (one := _tidied(name, content))}
    fitted = {**files, **{name: _saved(notebook) for name, notebook in notebooks.items()}}
    excess = sum(map(len, fitted.values())) - room
    if excess <= 0:
        return fitted, 0
    left_out = {"output_type": "stream", "name": "stdout", "text": show(_LEFT_OUT, language) + "\n"}
    outputs = [
        (len(_saved(output)) - 2 * len(_saved(left_out)), output)
        for notebook in notebooks.values()
        for cell in notebook["cells"]
        if cell["cell_type"] == "code"
        for output in cell["outputs"]
    ]
    count = 0
    for saving, output in sorted(outputs, key=lambda pair: -pair[0]):
        if excess > 0 and saving > 0:
            output.clear()
            output.update(left_out)
            excess -= saving
            count += 1
    return fitted | {name: _saved(notebook) for name, notebook in notebooks.items()}, count


def work_digest(files: Mapping[str, bytes]) -> str:
    """The same however often the cells were run, so that a rerun does not use up an attempt."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        if notebook := _tidied(name, content):
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    cell["execution_count"] = None
            content = _saved(notebook)
        digest.update(f"{name!a} {len(content)}".encode() + content)
    return digest.hexdigest()[:32]


def without_outputs(name: str, content: bytes) -> bytes:
    if (notebook := _tidied(name, content)) is None:
        return content
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"] = []
    return _saved(notebook)


def _tidied(name: str, content: bytes) -> dict[str, Any] | None:
    """Without what changes at each run, but for the counts by which feedback names the cells."""
    if not name.lower().endswith(".ipynb"):
        return None
    try:
        notebook: dict[str, Any] = json.loads(content)
        notebook.get("metadata", {}).pop("widgets", None)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                # The receipt of the last `grader.submit()` is no part of the work.
                is_own = _OWN_CALL.search("".join(cell["source"]))
                outputs = [] if is_own else [{**output} for output in cell.get("outputs", ())]
                for output in outputs:
                    if "execution_count" in output:
                        output["execution_count"] = None
                cell.update(outputs=outputs, metadata={})
    except ValueError, TypeError, LookupError, AttributeError, RecursionError:
        return None  # the grader says what is wrong with it
    return notebook


def _saved(data: dict[str, Any]) -> bytes:
    return json.dumps(data, indent=1).encode() + b"\n"
