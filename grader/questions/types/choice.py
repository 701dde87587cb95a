"""`type: choice`: one option, or with `multiple` all that apply."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from grader.messages import Message, Words, plural, sentences
from grader.questions.base import (
    RIGHT,
    TEXT_SCHEMA,
    Ambiguous,
    Diagnosis,
    Judgement,
    Unreadable,
)
from grader.questions.reading.doubts import DoubtfulSet
from grader.questions.reading.markup import without_markup
from grader.questions.reading.sameness import folded, is_recased
from grader.questions.value_question import ValueQuestion
from grader.spec import Part, Text, translate
from grader.text import Typed, shorten
lazy from grader.questions.diagnosis import diagnose_number
lazy from grader.questions.reading.numbers import read_number

Selection = frozenset[str]

_LOOK_ALIKES = str.maketrans("АВСЕНКМОРТХΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABCEHKMOPTXABEZHIKMNOPTX")
# In a list these go by their place in the alphabet, which their sound or look may contradict.
_BY_PLACE = re.compile(r"(?i)[абвгдежз]+|[αβγδεζηθ]+")
_JOINING_WORDS = {"AND", "ÉS", "ES", "И", "OPTION", "OPTIONS", "ANSWER", "VÁLASZ", "ОТВЕТ"}
_RANGE = re.compile(r"(?<!\w)(\w) ?(?:[-–—…]|\.{2,3}) ?(\w)(?!\w)")
_TICK = re.compile(
    r"(?i)(?<!\w)(\w++)[\"']? ?[:=] ?(?:(true|yes|igaz|igen|да)|false|no|hamis|nem|нет)\b"
)
_NAME_AND_TEXT = re.compile(r"(?s)\(?(\w+)(?:[).:]| [-–—=]| (?=\())? *(.+)")
_CHECKBOX = re.compile(r"(?i)\A(?:- )?\[x\] (?=\w+\Z)")
_HEDGE = re.compile(r"(?i)\b(?:or|vagy|или)\b")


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
    PUBLIC = ("options", "multiple")
    HAS_FEW_ANSWERS = True

    def __init__(self, part: Part) -> None:
        super().__init__(part)
        self.ids: dict[str, str] = {_fold(option): option for option in self.options["options"]}
        self.multiple = bool(self.options.get("multiple"))
        if len(self.ids) < len(self.options["options"]):
            raise ValueError("Two options have names that look alike.")

    def form(self, quote: str = "") -> Words:
        names = ", ".join(f"{quote}{name}{quote}" for name in self.listed())
        if self.multiple:
            return Message("a list of any of {options}", options=names)
        return Message("one of {options}", options=names)

    def listed(self) -> Mapping[str, Text]:
        return dict(self.options["options"])

    def read(self, raw: Any) -> Selection:
        if isinstance(raw, dict) and all(isinstance(ticked, bool) for ticked in raw.values()):
            raw = [option for option, ticked in raw.items() if ticked]
        items = raw if isinstance(raw, list | tuple | set | frozenset) else [raw]
        if not all(isinstance(item, str | int) for item in items):
            raise Unreadable(
                Message("Answer with the options' names: {options}.", options=self._names())
            )
        texts = sorted(str(item)[:1000] for item in items)
        texts = self._in_own_alphabet(texts)
        selection = frozenset(option for text in texts for option in self._named_in(text))
        if not selection:
            raise Unreadable(
                Message("No option is named. Choose from {options}.", options=self._names())
            )
        return self._with_place(selection, " ".join(texts))

    def _with_place(self, selection: Selection, text: str) -> Selection:
        """The Cyrillic `В` looks like the Latin `B`, but comes third in its alphabet."""
        names = list(self.ids.values())
        if (alike := self.ids.get("B")) not in selection or len(names) < 3:
            return selection
        is_latin = alike in ("B", "b")
        if not re.search(r"(?i)\b[а-е]*в[а-е]*\b" if is_latin else r"(?i)\bb\b", text):
            return selection
        doubtful = DoubtfulSet(selection)
        doubtful.second = selection - {alike} | {names[2 if is_latin else 1]}
        return doubtful

    def _in_own_alphabet(self, texts: list[str]) -> list[str]:
        """`Б` is B by both place and sound, unless a `В` beside it may be B too."""
        whole = " ".join(texts)
        if whole.isascii() or list(self.options["options"])[:2] not in (["A", "B"], ["a", "b"]):
            return texts
        if re.search(r"(?i)\bв\b", whole) or any(map(self._worded, texts)):
            return texts
        return [re.sub(r"(?i)\bб\b", "B", text) for text in texts]

    @cached_property
    def _texts(self) -> list[tuple[str, str]]:
        """Each option with its wording, once for each language."""
        return [
            (option, words)
            for option, text in self.options["options"].items()
            for words in ([text] if isinstance(text, str) else text.values())
            if words
        ]

    def _worded(self, text: str) -> set[str]:
        return {
            option
            for option, words in self._texts
            if folded(words) == folded(text) and not is_recased(text, words)
        }

    def _quoted(self, typed: str) -> str | None:
        """The option whose own words these are: `median`, or `B) median`."""
        if _fold(typed) in self.ids:
            return self.ids[_fold(typed)]
        if len(worded := self._worded(typed)) == 1:
            return worded.pop()
        if both := _NAME_AND_TEXT.fullmatch(typed):
            option = self.ids.get(_fold(both[1]))
            if option in self._worded(both[2]) | self._worded(both[2].strip("()")):
                return option
        return None

    def _named_in(self, typed: str) -> list[str]:
        if not all(_fold(word) in self.ids for word in re.findall(r"\w+", typed)):
            items = re.split(r",(?!\d)|[;\n]", typed.strip().strip("[]"))
            for pieces in [typed], items:
                quoted = [self._quoted(piece.strip()) for piece in pieces]
                if all(quoted):
                    return list(filter(None, quoted))
        # `A: true, B: false` ticks A.
        text = _TICK.sub(lambda tick: tick[1] if tick[2] else "", without_markup(typed))
        text = _CHECKBOX.sub("", text) if "X" not in self.ids else text
        order = list(self.ids)
        for ends in _RANGE.findall(text):
            first, last = map(_fold, ends)
            if first in order and last in order and order.index(last) - order.index(first) > 1:
                raise Ambiguous(
                    Message(
                        "`{text}` may be a range, or just two options.", text=shorten(typed, 60)
                    )
                )
        words = re.findall(r"\w+", text)
        try:
            return [option for word in words for option in self._options(word)]
        except Ambiguous:
            raise
        except Unreadable:
            has_remark = any(len(word) > 1 and _fold(word) not in self.ids for word in words)
            has_option = any(_fold(word) in self.ids for word in words)
            if _HEDGE.search(text) or not (has_remark and has_option):
                raise
        raise Ambiguous(
            Message(
                "`{text}` has more than options in it, so staff must read it. Give the options "
                "alone, and put remarks after ` #`.",
                text=shorten(typed.strip(), 60),
            )
        )

    def _options(self, word: str) -> list[str]:
        if (name := _fold(word)) in self.ids:
            return [self.ids[name]]
        if word.upper() in _JOINING_WORDS:
            return []
        if len(set(name)) == len(name) and all(letter in self.ids for letter in name):
            return [self.ids[letter] for letter in name]
        if self._may_be_by_place(word):
            raise Ambiguous(
                Message(
                    "Staff must decide which option `{text}` means. Choose from {options}.",
                    text=shorten(word, 40),
                    options=self._names(),
                )
            )
        raise Unreadable(
            Message(
                "`{text}` is not an option. Choose from {options}.",
                text=shorten(word, 40),
                options=self._names(),
            )
        )

    def _may_be_by_place(self, word: str) -> bool:
        """`Г` or `4` for D, and `D` for Г."""
        if all(option.isascii() for option in self.ids.values()):
            is_foreign = _BY_PLACE.fullmatch(word)
        else:
            is_foreign = re.fullmatch("[A-Za-z]", word)
        return bool(is_foreign) or word in (str(place + 1) for place in range(len(self.ids)))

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
            return Judgement(0, Message("Choose one option; you chose {count}.", count=len(answer)))
        return None

    def compare(self, answer: Selection, key: Selection) -> Judgement:
        if answer == key:
            return RIGHT
        if not self.multiple:
            return self.check(answer) or Judgement(
                0, Message("{option} is not the right option.", option=self.show(answer))
            )
        # A wrong tick cancels at least a right one, and all the wrong ticks cancel everything.
        penalty = 1 / max(1, min(len(key), len(self.ids) - len(key)))
        share = max(0.0, len(answer & key) / len(key) - len(answer - key) * penalty)
        reason = Message("These are not exactly the right options.")
        if not self.options.get("partial_credit", True):
            return Judgement(0, sentences(reason, Message("Only an exact choice earns points.")))
        rule = Message("Each right option earns points, and each wrong one costs some.")
        return Judgement(round(share, 9), sentences(reason, rule))

    def diagnose(self, answer: Selection, key: Selection) -> Diagnosis:
        if not self.multiple:
            return Diagnosis()
        if answer == set(self.ids.values()) - key:
            return Diagnosis(
                Message("Each option is judged the wrong way round. Check what is asked for.")
            )
        wrong, missing = len(answer - key), len(key - answer)
        return Diagnosis(
            sentences(
                plural(
                    "{n} of the options that you chose is wrong.",
                    "{n} of the options that you chose are wrong.",
                    wrong,
                )
                if wrong
                else Message("Each option that you chose is right."),
                plural("{n} right option is missing.", "{n} right options are missing.", missing)
                if missing
                else Message("No right option is missing."),
            )
        )

    def explain(self, answer: Selection, key: Selection) -> Diagnosis:
        """Options that are numbers stand to each other as numbers do."""
        if len(answer) == 1 and not self.multiple:
            texts = (translate(self.listed()[min(one)], "en") for one in (answer, key))
            with suppress(Unreadable):
                given, right = (read_number(Typed(text), False) for text in texts)
                return Diagnosis() if given == right else diagnose_number(given, right)
        return self.diagnose(answer, key)

    def placed(self, hint: Text, answer: Selection, wrongs: list[Selection]) -> Text:
        about = self.show(answer & frozenset().union(*wrongs))
        if not about or len(answer) == 1:
            return hint
        if isinstance(hint, str):
            return _labelled(about, hint)
        return {language: _labelled(about, text) for language, text in hint.items()}

    def is_mistake(self, answer: Selection, wrong: Selection) -> bool:
        return wrong <= answer


def _labelled(label: str, markdown: str) -> str:
    begins_with_word = markdown[:1].isalpha()  # a list or a displayed formula needs its own line
    return f"**{label}:**{' ' if begins_with_word else '\n\n'}{markdown}"


def _fold(name: str) -> str:
    return name.upper().translate(_LOOK_ALIKES)


QUESTION = ChoiceQuestion
