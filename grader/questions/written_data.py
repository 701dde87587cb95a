"""How a table or a date is written with built-in data alone, as in answers.yaml."""

import datetime as dt
import re
from itertools import chain, repeat
from typing import Any

import numpy as np

from grader.messages import Message
from grader.questions.base import Ambiguous
from grader.questions.data_forms import built_in, cells, items_of
from grader.questions.table_comparison import labelled, numbered_table
from grader.sandbox.inside.standins import Foreign, Sparse, Table
from grader.text import shorten

_NOT_A_NUMBER = {"nan", ".nan", "na", "<na>", "nat"}
_INFINITY = re.compile(r"(?i)([-+]?)\.?(?:inf|infinity|∞)")


def as_written(key: Any) -> Any:
    """The key with text for its dates, and mappings for its tables: it tells what is text."""
    if isinstance(key, Foreign):
        return as_written(key.value)
    if isinstance(key, Sparse):
        return built_in(key)
    if isinstance(key, Table) and key.kind == "Series":
        mapping = labelled(key)
        return as_written(built_in(key) if mapping is None else mapping)
    if isinstance(key, Table):
        return {built_in(column.name): as_written(cells(column)) for column in key.columns}
    if isinstance(key, dict):
        return {built_in(name): as_written(item) for name, item in key.items()}
    if isinstance(key, list | tuple):
        return type(key)(map(as_written, key))
    return str(key) if isinstance(key, dt.date | dt.time | dt.timedelta) else key


def from_written(answer: Any, key: Any) -> Any:
    """Read text as a date or NaN, and a mapping as a table, where the key has such a piece."""
    if isinstance(key, Foreign):
        return from_written(answer, key.value)
    if isinstance(answer, str):
        return _from_text(answer, key)
    if isinstance(key, Table):
        return _as_series(answer, key) if key.kind == "Series" else _as_frame(answer, key)
    if isinstance(answer, dict) and isinstance(key, dict):
        like = next(iter(key), None)
        names = [name if name in key else from_written(name, like) for name in answer]
        pairs = zip(names, answer.values(), strict=True)
        return {name: from_written(item, key.get(name)) for name, item in pairs}
    if isinstance(answer, list | tuple) and isinstance(key, list | tuple | np.ndarray):
        return type(answer)(_each(answer, items_of(key) if isinstance(key, np.ndarray) else key))
    return answer


def _each(items: Any, like: Any) -> list[Any]:
    return list(map(from_written, items, chain(like, repeat(None)), strict=False))


def _column(items: Any, like: list[Any]) -> list[Any]:
    """Rows may come in any order, so all cells are read as the first one that is not missing."""
    sample = next((cell for cell in like if cell == cell), 0.0)
    return [None if _is_missing(item, sample) else from_written(item, sample) for item in items]


def _is_missing(item: Any, sample: Any) -> bool:
    return isinstance(item, str) and type(sample) is not str and item.casefold() in _NOT_A_NUMBER


def _as_series(answer: Any, key: Table) -> Any:
    if isinstance(answer, list | tuple):
        return _column(answer, cells(key.columns[0]))
    if not isinstance(answer, dict):
        return answer
    labels = _column(answer, cells(key.index[0]))
    return dict(zip(labels, _column(answer.values(), cells(key.columns[0])), strict=True))


def _as_frame(answer: Any, key: Table) -> Any:
    """A mapping of columns, or a list of rows that are mappings."""
    columns = answer
    if isinstance(answer, list) and answer and all(isinstance(row, dict) for row in answer):
        if any(row.keys() != answer[0].keys() for row in answer):
            return answer
        columns = {name: [row[name] for row in answer] for name in answer[0]}
    if not isinstance(columns, dict) or not all(isinstance(c, list) for c in columns.values()):
        return answer
    if len(lengths := set(map(len, columns.values()))) != 1:
        return answer
    like = {built_in(column.name): cells(column) for column in key.index + key.columns}
    read = {name: _column(items, like.get(name, [""])) for name, items in columns.items()}
    return numbered_table("DataFrame", read, lengths.pop())


def _from_text(text: str, like: Any) -> Any:
    if isinstance(like, float):
        if infinity := _INFINITY.fullmatch(text):
            return float(f"{infinity[1]}inf")
        return float("nan") if text.casefold() in _NOT_A_NUMBER else text
    if not isinstance(like, dt.date | dt.time | dt.timedelta) or not re.search(r"\d", text):
        return text
    if text == str(like):
        return like
    try:
        if isinstance(like, dt.time):
            return dt.time.fromisoformat(text)
        moment = dt.datetime.fromisoformat(text)
    except ValueError:
        raise Ambiguous(
            Message(
                "`{text}` is not written as 2030-12-31 or 23:59, so staff must read it.",
                text=shorten(text, 60),
            )
        ) from None
    return moment.date() if type(like) is dt.date and moment.time() == dt.time() else moment
