"""The numbers that a task gives. Only these may be quoted from a calculation."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from grader.questions.slips import as_floats
from grader.spec import Exercise, Part, translate

_MAX_GIVENS = 16
_MATRIX = re.compile(
    r"\\begin\{[pb]matrix\}(?P<latex>[^{}]*)\\end\{[pb]matrix\}|\[\[[-\d., \[\]]*\]\]"
)
_NUMBER = re.compile(
    r"(?<![\w^.])(?<![_^]\{)"
    r"(?:(?P<grouped>[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?)|(?P<plain>\d+(?:[.,]\d+)?(?:e-?\d+)?))"
    r"(?P<percent> ?%)?(?!\d* (?:decimal|significant|tizedes|értékes|знак|значащ))"
)


class Given(NamedTuple):
    text: str  # as it is quoted, if it can be
    value: Any
    forms: tuple[Any, ...] = ()  # what else it may be put in as: 4% as 4, 1.04 or 0.96


def givens_of(exercise: Exercise, part: Part, data: Mapping[str, Any]) -> list[Given]:
    found = {}
    text = " ".join(translate(one.prompt, "en") for one in (part, exercise))
    for match in _MATRIX.finditer(text):
        with suppress(ValueError, TypeError):
            rows = [row.split("&") for row in (match["latex"] or "").split("\\\\") if row.strip()]
            found[match[0]] = Given("", np.array(rows or json.loads(match[0]), float).squeeze()[()])
    text = _MATRIX.sub(" ", text)
    for match in _NUMBER.finditer(text.replace("{,}", ",").replace("\\%", "%")):
        value = float(
            match["plain"].replace(",", ".")
            if match["plain"]
            else match["grouped"].replace(",", "")
        )
        if match["percent"]:
            share = value / 100
            found[match[0]] = Given(match[0], share, (value, 1 + share, 1 - share))
        else:
            found[match[0]] = Given(match[0], value)
    for name, entry in data.items():
        if (floats := as_floats(entry)) is not None:
            shown = name if floats.ndim else f"{floats:.12g}"
            found[shown] = Given(shown, floats[()])
    return list(found.values())[:_MAX_GIVENS]
