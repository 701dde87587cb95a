"""Making, storing and showing messages."""

import numbers
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

from grader.messages.languages import translations

PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\w+)\}")


class Id(NamedTuple):
    """What a catalogue is searched by."""

    template: str
    plural: str = ""
    context: str = ""


class Message:
    """`Message("{name} is not defined.", name=name)`. `str()` gives it in English.

    The template is a literal, so that `make messages` finds it. Text in an argument is never
    translated or filled in. A list is shown as "a, b and c". `{{` and `}}` are braces.
    """

    __slots__ = ("arguments", "id")
    id: Id
    arguments: tuple[tuple[str, Any], ...]

    def __new__(cls, template: str, /, **arguments: Argument) -> Message:
        return _make(Id(template), _frozen(arguments))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A message cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return _make, (self.id, self.arguments)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return self.id == other.id and self.arguments == other.arguments

    def __hash__(self) -> int:
        return hash((self.id, self.arguments))

    def __repr__(self) -> str:
        arguments = "".join(f", {name}={value!r}" for name, value in self.arguments)
        return f"Message({self.id.template!r}{arguments})"

    def __str__(self) -> str:
        return show(self, "en")


type Words = Message | str  # a string is shown as it is, in every language
type Argument = Words | float | Sequence[Words | float]

_JOINED = Id("")  # its arguments are the pieces, unnamed and in order, after their separator


def plural(one: str, many: str, n: float, /, **arguments: Argument) -> Message:
    """`plural("{n} word", "{n} words", count)` takes the form that the language has for `n`."""
    return _make(Id(one, many), _frozen({**arguments, "n": n}))


def in_context(context: str, template: str, /, **arguments: Argument) -> Message:
    """For a word that is translated differently from place to place, such as "read"."""
    return _make(Id(template, "", context), _frozen(arguments))


def joined(separator: str, pieces: Iterable[Words | float]) -> Words:
    """The pieces that are not empty, with a separator that is the same in every language."""
    kept = [_plain(piece) for piece in pieces if piece != ""]
    if not any(isinstance(piece, Message) for piece in kept):
        return separator.join(map(_text, kept))
    if len(kept) == 1 and isinstance(kept[0], Message):
        return kept[0]
    return _make(_JOINED, tuple(("", piece) for piece in [separator, *kept]))


def sentences(*pieces: Words) -> Words:
    return joined(" ", pieces)


def all_of(items: Sequence[Words | float]) -> Words:
    if len(items) < 2:
        return joined("", items)
    return Message("{others} and {last}", others=joined(", ", items[:-1]), last=items[-1])


def any_of(items: Sequence[Words | float]) -> Words:
    if len(items) < 2:
        return joined("", items)
    return Message("{others} or {last}", others=joined(", ", items[:-1]), last=items[-1])


def words_of(error: BaseException) -> Words:
    """What an exception says: the message that it was raised with, or else its text."""
    if len(error.args) == 1 and isinstance(error.args[0], Message):
        return error.args[0]
    return str(error)


def map_text(words: Words, change: Callable[[str], str]) -> Words:
    """Change each piece of text that is not the grader's own wording, say to hide a name."""
    if isinstance(words, str):
        return change(words)
    kept = 1 if words.id == _JOINED else 0
    changed = (
        (name, map_text(value, change) if isinstance(value, str | Message) else value)
        for name, value in words.arguments[kept:]
    )
    return _make(words.id, (*words.arguments[:kept], *changed))


def reworded(words: Words, wordings: Mapping[str, Message | None]) -> Words:
    """Give each message whose template is a key that other wording, or with None leave it out.

    The arguments stay those of the message.
    """
    if isinstance(words, str):
        return words
    if words.id == _JOINED:
        separator, *pieces = (piece for _, piece in words.arguments)
        return joined(separator, (_reworded(piece, wordings) for piece in pieces))
    if (wording := wordings.get(words.id.template, words)) is None:
        return ""
    return _make(
        wording.id, tuple((name, _reworded(one, wordings)) for name, one in words.arguments)
    )


def _reworded(value: Words | float, wordings: Mapping[str, Message | None]) -> Words | float:
    return reworded(value, wordings) if isinstance(value, Message) else value


def amount(text: str) -> Words:
    """Points or a percentage, such as "1.5", with the decimal mark of the reader's language."""
    whole, _, fraction = text.partition(".")
    if not fraction:
        return text
    return in_context("amount", "{whole}.{fraction}", whole=whole, fraction=fraction)


def show(words: Words, language: str) -> str:
    """The text in a language, or in English where its catalogue lacks the message."""
    if isinstance(words, str):
        return words
    texts = [
        (name, show(value, language) if isinstance(value, Message) else _text(value))
        for name, value in words.arguments
    ]
    if words.id == _JOINED:
        separator, *pieces = (text for _, text in texts)
        return separator.join(pieces)
    filling = dict(texts)
    if words.id.plural and "." in filling["n"]:
        filling["n"] = show(amount(filling["n"]), language)
    return PLACEHOLDER.sub(
        lambda found: filling.get(found[1], found[0]) if found[1] else found[0][0],
        _template(words, language),
    )


def to_json(words: Words) -> Any:
    if not isinstance(words, Message):
        return words
    if words.id == _JOINED:
        return {"joined": [to_json(piece) for _, piece in words.arguments]}
    template, many, context = words.id
    data: dict[str, Any] = {"id": template}
    if many:
        data["plural"] = many
    if context:
        data["context"] = context
    if words.arguments:
        data["with"] = {name: to_json(value) for name, value in words.arguments}
    return data


def from_json(data: Any) -> Words:
    if not isinstance(data, dict):
        plain: str = data
        return plain
    if "joined" in data:
        return _make(_JOINED, tuple(("", from_json(piece)) for piece in data["joined"]))
    arguments = sorted((name, from_json(value)) for name, value in data.get("with", {}).items())
    return _make(Id(data["id"], data.get("plural", ""), data.get("context", "")), tuple(arguments))


def _template(message: Message, language: str) -> str:
    catalogue = translations(language)
    template, many, context = message.id
    if many:
        n = dict(message.arguments)["n"]
        # gettext counts in whole numbers. A fraction takes the form of 2: "1.5 балла".
        return catalogue.ngettext(template, many, abs(int(n)) if n % 1 == 0 else 2)
    return catalogue.pgettext(context, template) if context else catalogue.gettext(template)


def _make(identity: Id, arguments: tuple[tuple[str, Any], ...]) -> Message:
    message = object.__new__(Message)
    object.__setattr__(message, "id", identity)
    object.__setattr__(message, "arguments", arguments)
    return message


def _frozen(arguments: dict[str, Any]) -> tuple[tuple[str, Any], ...]:
    return tuple([(name, _plain(arguments[name])) for name in sorted(arguments)])


def _plain(value: Any) -> Words | float:
    """An argument as JSON can hold it, so that a message is the same once it has been stored."""
    if isinstance(value, Message):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, list | tuple):
        return all_of(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    raise TypeError(f"A message cannot hold a {type(value).__name__}.")


def _text(value: Words | float) -> str:
    """A value keeps its decimal point in every language, as students type it in Python."""
    return f"{value:.12g}" if isinstance(value, float) else str(value)
