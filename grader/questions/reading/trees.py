"""Nested lists and mappings from typed YAML. Every leaf stays text."""

import re
from typing import Any

import yaml

from grader.messages import Message, sentences
from grader.questions.base import Unreadable
from grader.text import Typed, shorten

MAX_DEPTH = 20

_BLOCK_LIST = re.compile(r"[^\S\n]*+\n\s*+- ")
_TIGHT_KEY = re.compile(r"([^\W\d]\w*+):([^/:].*)")  # YAML wants a space after the colon


class InvalidYaml(Unreadable):
    """The text breaks the syntax, as opposed to a limit."""


def unfold_block_list(raw: Any) -> Any:
    """Read a list that is written under its key with dashes, which are not minus signs."""
    return read_tree(raw) if isinstance(raw, Typed) and _BLOCK_LIST.match(raw) else raw


def read_tree(text: str) -> Any:
    """Quoted leaves come back as `str`, and bare ones as `Typed`."""
    stack: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(text, yaml.BaseLoader):
            if isinstance(event, yaml.AliasEvent):
                raise Unreadable(
                    Message("YAML aliases (`*name`) are not read; write the value out.")
                )
            if isinstance(event, yaml.ScalarEvent):
                stack[-1].append(event.value if event.style else Typed(event.value))
            elif isinstance(event, yaml.CollectionStartEvent):
                stack.append([])
                if len(stack) > MAX_DEPTH:
                    raise Unreadable(
                        Message(
                            "The answer is nested more than {limit} levels deep.", limit=MAX_DEPTH
                        )
                    )
            elif isinstance(event, yaml.CollectionEndEvent):
                items = stack.pop()
                stack[-1].append(
                    _pairs(items) if isinstance(event, yaml.MappingEndEvent) else items
                )
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        line = "".join(text.splitlines()[mark.line : mark.line + 1]).strip() if mark else ""
        found = (
            Message("The answer is not valid YAML near `{text}`.", text=shorten(line, 60))
            if line
            else Message("The answer is not valid YAML.")
        )
        advice = Message("Check its brackets, quotes, commas and indentation.")
        raise InvalidYaml(sentences(found, advice)) from None
    if len(stack[0]) != 1:
        raise Unreadable(Message("The answer must be one value."))
    return stack[0][0]


def _pairs(items: list[Any]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, str):
            raise InvalidYaml(Message("A key must be a name."))
        if isinstance(key, Typed) and value == "" and (tight := _TIGHT_KEY.fullmatch(key)):
            key, value = Typed(tight[1]), Typed(tight[2])
        if mapping.setdefault(key, value) != value:
            raise Unreadable(
                Message("`{text}` is given twice, with different values.", text=shorten(key, 60))
            )
    return mapping
