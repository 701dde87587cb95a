"""`type: choice`: one option, or with `multiple` all that apply."""

import re
from typing import Any

from grader.questions.base import RIGHT, TEXT_SCHEMA, Judgement, Unreadable, ValueQuestion
from grader.spec import Part
from grader.text import counted, shorten

Selection = frozenset[str]

_LOOK_ALIKES = str.maketrans("АВСЕНКМОРТХΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABCEHKMOPTXABEZHIKMNOPTX")
_JOINING_WORDS = {"AND", "ÉS", "ES", "И", "OPTION", "OPTIONS"}


class ChoiceQuestion(ValueQuestion[Selection]):
    OPTIONS = {  # noqa: RUF012
        "options": {
            "type": "object",
            "minProperties": 2,
            "propertyNames": {"pattern": r"^\w+$"},
            "additionalProperties": TEXT_SCHEMA,
        },
        "multiple": {"type": "boolean"},
        "partial_credit": {"type": "boolean", "default": True},
    }
    REQUIRED = ("options",)

    def __init__(self, part: Part) -> None:
        super().__init__(part)
        self.ids = {_fold(option): option for option in self.options["options"]}
        self.multiple = bool(self.options.get("multiple"))
        if len(self.ids) < len(self.options["options"]):
            raise ValueError("Two options have names that look alike.")

    def read(self, raw: Any) -> Selection:
        if isinstance(raw, dict) and all(isinstance(ticked, bool) for ticked in raw.values()):
            raw = [option for option, ticked in raw.items() if ticked]
        items = raw if isinstance(raw, list | tuple | set | frozenset) else [raw]
        if not all(isinstance(item, str | int) for item in items):
            raise Unreadable(f"Answer with the options' names: {self._names()}.")
        words = [word for item in items for word in re.findall(r"\w+", str(item)[:1000])]
        selection = frozenset(option for word in sorted(words) for option in self._options(word))
        if not selection:
            raise Unreadable(f"No option is named. Choose from {self._names()}.")
        return selection

    def _options(self, word: str) -> list[str]:
        if (folded := _fold(word)) in self.ids:
            return [self.ids[folded]]
        if word.upper() in _JOINING_WORDS:
            return []
        if len(set(folded)) == len(folded) and all(letter in self.ids for letter in folded):
            return [self.ids[letter] for letter in folded]
        raise Unreadable(f"`{shorten(word, 40)}` is not an option. Choose from {self._names()}.")

    def _names(self) -> str:
        return ", ".join(self.ids.values())

    def read_key(self, raw: Any) -> Selection:
        key = self.read(raw)
        if len(key) > 1 and not self.multiple:
            raise Unreadable("It names several options; add `multiple: true` to the spec.")
        return key

    def show(self, answer: Selection) -> str:
        return ", ".join(option for option in self.ids.values() if option in answer)

    def check(self, answer: Selection) -> Judgement | None:
        if len(answer) > 1 and not self.multiple:
            return Judgement(0, f"Choose one option; you chose {len(answer)}.")
        return None

    def compare(self, answer: Selection, key: Selection) -> Judgement:
        if answer == key:
            return RIGHT
        if not self.multiple:
            return self.check(answer) or Judgement(
                0, f"{self.show(answer)} is not the right option."
            )
        # A wrong tick cancels at least a right one, and all the wrong ticks cancel everything.
        penalty = 1 / max(1, min(len(key), len(self.ids) - len(key)))
        share = max(0.0, len(answer & key) / len(key) - len(answer - key) * penalty)
        faults = []
        if answer - key:
            faults.append(f"You ticked {counted(len(answer - key), 'option')} that should not be.")
        if key - answer:
            faults.append("A right option is missing.")
        earned = round(share, 9) if self.options.get("partial_credit", True) else 0
        return Judgement(earned, " ".join(faults))

    def is_mistake(self, answer: Selection, wrong: Selection) -> bool:
        return wrong <= answer


def _fold(name: str) -> str:
    return name.upper().translate(_LOOK_ALIKES)
