"""What the grader says to a student. A message is an id and its arguments until it is shown."""

from grader.messages.message import (
    Message,
    Words,
    all_of,
    amount,
    any_of,
    from_json,
    in_context,
    joined,
    map_text,
    plural,
    reworded,
    sentences,
    show,
    to_json,
    words_of,
)

__all__ = [
    "Message",
    "Words",
    "all_of",
    "amount",
    "any_of",
    "from_json",
    "in_context",
    "joined",
    "map_text",
    "plural",
    "reworded",
    "sentences",
    "show",
    "to_json",
    "words_of",
]
