"""The order that the labels of a list's entries give them: `y = 2, x = 1`."""

import re
import unicodedata
from itertools import pairwise, permutations, takewhile

from grader.messages import Message
from grader.questions.base import Ambiguous
from grader.text import shorten

_NAME = r"[^\W\d][\w']*+"
_LABEL = re.compile(
    rf"(?:\A|[,;\n(\[{{]| (?:and|or|és|vagy|и|или) ) *({_NAME}(?:\([^()]*+\)|\[[^][]*+\])?) ?[=≈]"
)
_ALL_AT_ONCE = re.compile(rf"[(\[]?({_NAME}(?:[,;] ?{_NAME})++)[)\]]? ?[=≈]")  # (x, y) = (1, 2)
_SUBSCRIPT = re.compile(r"_\{(\w+)\}|_|\\")
_BETWEEN = r"(?:[\s,;$`]|\b(?:and|then|the|és|majd|az?|и)\b)+"
_MAX_SEARCHED = 4  # labels, in every order


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", _SUBSCRIPT.sub(r"\1", text))


def labels_in(text: str) -> list[str]:
    text = _plain(text)
    if together := _ALL_AT_ONCE.match(text):
        return re.split("[,;] ?", together[1])
    return _LABEL.findall(text)


def order_in_prompt(labels: list[str], prompt: str) -> list[int] | None:
    """The places of the entries, if the prompt lists their labels in just one order."""
    if len(labels) > _MAX_SEARCHED or len(set(labels)) < len(labels):
        return None
    prompt, names = _plain(prompt), list(map(re.escape, labels))
    listed = [
        list(order)
        for order in permutations(range(len(labels)))
        if re.search(rf"(?<!\w){_BETWEEN.join(names[at] for at in order)}(?!\w)", prompt)
    ]
    return listed[0] if len(listed) == 1 else None


def usual_order(labels: list[str]) -> list[int] | None:
    """That of `x1, x2` or of `x, y, z`. Labels such as `slope, intercept` have none."""
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*labels, strict=False))
    stem = "".join(letters[0] for letters in shared).rstrip("0123456789")
    ends = [label.removeprefix(stem).rstrip(")]") for label in labels]
    if len(set(labels)) == 1:
        ranks = list(range(len(labels)))
    elif all(re.fullmatch(r"[0-9]{1,9}", end) for end in ends):
        ranks = list(map(int, ends))
    elif all(len(end) == 1 for end in ends):
        ranks = list(map(ord, ends))
        if any(b - a != 1 for a, b in pairwise(sorted(ranks))):
            return None
    else:
        return None
    return sorted(range(len(labels)), key=ranks.__getitem__)


def unknown_order(labels: list[str]) -> Ambiguous:
    return Ambiguous(
        Message(
            "Staff must check the order of {labels}. Give the values alone, in order.",
            labels=shorten(", ".join(labels), 60),
        )
    )


def refuse_unordered(labels: list[str]) -> None:
    if len(labels) > 1 and usual_order(labels) != list(range(len(labels))):
        raise unknown_order(labels)
