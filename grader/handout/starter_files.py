"""The notebook, the script and answers.yaml that a student starts from."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

from grader.course.papers import Item, Paper
from grader.course.variants import fill
from grader.handout.public import PUBLIC_FILE, SHEET_FILE, PublicCourse
from grader.intake.notebooks import sealed_id
from grader.messages import Message, Words, joined, plural, sentences, show
from grader.results import SCORE_DECIMALS
from grader.spec import Text, translate

_WIDTH = 98
_HOW = Message(
    "The exercises are in {sheet}. Answer each part once, in whichever of the files suits "
    "you, and keep its name. Then run `grader check` and `grader submit` in this folder.",
    sheet=SHEET_FILE,
)
_SHEET_HOW = Message("Write after the colon; under a `|`, indent each line.")
_NOTEBOOK_HOW = Message(
    "Replace each `...` with your answer, and keep the names. Add any cells that you like. "
    "The last cell checks your work."
)
_NOTEBOOK_END = (
    Message("Check and hand in"),
    Message(
        "Save this notebook, then run the cell below. When you are ready, run `grader.submit()` "
        "in a new cell, or `grader submit` in a terminal."
    ),
    Message(
        "In Colab, first upload `{file}`, any data files and the course's `.whl` file, and "
        "run `{command}`.",
        file=PUBLIC_FILE,
        command="%pip install --no-deps --ignore-requires-python uv *.whl",
    ),
)


def worth(points: float) -> Message:
    return plural("{n} point", "{n} points", round(points, SCORE_DECIMALS))


@dataclass(frozen=True)
class Starters:
    public: PublicCourse
    paper: Paper

    def files(self) -> dict[str, bytes]:
        name = self.public.assignment
        return {
            f"{name}.ipynb": self._notebook().encode(),
            f"{name}.py": _joined(self._script()),
            "answers.yaml": _joined(self._sheet()),
        }

    def _text(self, text: Text, item: Item) -> str:
        return fill(translate(text, self.public.language), item.data).strip()

    def _say(self, words: Words) -> str:
        return show(words, self.public.language)

    def _exercises(self) -> Iterator[tuple[str, list[Item]]]:
        for exercise, group in groupby(self.paper, lambda item: item.exercise.id):
            items = list(group)
            yield f"{exercise}: {self._text(items[0].exercise.title, items[0])}", items

    def _title(self) -> str:
        return self.public.title + (self.public.student and f" ({self.public.student})")

    def _setup(self) -> str:
        """The course's own code runs before the student's anyway; here they can use it too."""
        exercises = self.public.exercises
        bans_numpy = any(
            "numpy" in rules.imports
            or (rules.imports_except is not None and "numpy" not in rules.imports_except)
            for exercise in exercises
            if (rules := exercise.forbid)
        )
        code = ["" if bans_numpy else "import numpy as np", *(e.given.strip() for e in exercises)]
        return "\n\n".join(filter(None, dict.fromkeys(code)))

    def _task(self, item: Item) -> str:
        """A part's prompt and options, as Markdown."""
        options = item.question.listed()
        listed = "\n".join(f"- {name}: {self._text(text, item)}" for name, text in options.items())
        prompt = self._text(item.part.prompt, item) or self._say(item.question.default_prompt())
        return "\n\n".join(filter(None, [prompt, listed]))

    def _remark(self, item: Item, form: Words = "") -> str:
        part = f"{item.part.name} ({self._say(worth(item.part.points))})"
        heading = self._say(joined(": ", [part, form]))
        return _comment(f"{heading}\n{self._task(item)}")

    def _stub(self, item: Item) -> str:
        return item.question.stub(self.public.parts[item.part.name].details, self.public.language)

    def _notebook(self) -> str:
        opening = f"# {self._title()}\n\n{self._say(_NOTEBOOK_HOW)}"
        cells = [("markdown", opening), ("code", self._setup())]
        for title, items in self._exercises():
            prompt = self._text(items[0].exercise.prompt, items[0])
            cells.append(("markdown", f"## {title}\n\n{prompt}"))
            for item in items:
                heading = f"**`{item.part.name}`** ({self._say(worth(item.part.points))})"
                cells.append(("markdown", f"{heading}\n\n{self._task(item)}"))
                cells.append(("code", self._stub(item)))
        ending = "## " + self._say(joined("\n\n", _NOTEBOOK_END))
        cells += [("markdown", ending), ("code", "import grader\n\ngrader.check()")]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = {
            "cells": [_cell(index, *cell) for index, cell in enumerate(cells) if cell[1]],
            "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"

    def _script(self) -> Iterator[str]:
        # The title is not first: there, Python would take "Encoding: ..." for a declaration.
        yield _comment(self._say(_HOW))
        yield _comment(self._title())
        yield self._setup()
        for title, items in self._exercises():
            yield "\n" + _comment(f"==== {title} ====")
            for item in items:
                yield f"{self._remark(item)}\n{self._stub(item)}"

    def _sheet(self) -> Iterator[str]:
        yield _comment(self._say(sentences(_HOW, _SHEET_HOW)))
        yield _comment(self._title())
        for title, items in self._exercises():
            yield "\n" + _comment(f"==== {title} ====")
            for item in items:
                remark = self._remark(item, item.question.form())
                yield item.question.sheet_stub(remark, self.public.language)


def _cell(index: int, kind: str, source: str) -> dict[str, Any]:
    lines = source.strip("\n").splitlines(keepends=True)
    is_heading = kind == "markdown" and source.startswith("**`")
    name = sealed_id(index, source) if is_heading else f"cell-{index}"
    cell = {"cell_type": kind, "id": name, "metadata": {}, "source": lines}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def _comment(text: str) -> str:
    return "\n".join(f"# {piece}" for line in text.splitlines() for piece in _wrapped(line))


@lru_cache(maxsize=1024)
def _wrapped(line: str) -> list[str]:
    return textwrap.wrap(line, _WIDTH, break_long_words=False, break_on_hyphens=False)


def _joined(blocks: Iterator[str]) -> bytes:
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()
