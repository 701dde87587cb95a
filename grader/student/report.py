"""What the self-check found, for a terminal and for a notebook."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from importlib import resources

from grader.messages import Message, Words, in_context, joined, sentences, show
from grader.results import case_label


class Status(StrEnum):
    PASSED = "passed"  # all that is public was tried
    READ = "read"  # it is there and has the right form; only the key could say more
    FAILED = "failed"
    BLANK = "blank"


COLOURS = {Status.PASSED: "green", Status.READ: "blue", Status.FAILED: "red"}
_LABELS = {
    Status.PASSED: in_context("status", "passed"),
    Status.READ: in_context("status", "read"),
    Status.FAILED: in_context("status", "failed"),
    Status.BLANK: in_context("status", "blank"),
}
_NOTES = Message("While reading and running your files")


@dataclass(frozen=True)
class Line:
    exercise: str
    part: str
    status: Status
    message: Words
    case: dict[str, str] = field(default_factory=dict)  # a failing example


@dataclass(repr=False)
class Report:
    title: str
    files: list[str]
    lines: list[Line]
    notes: Sequence[Words]
    unchecked: Sequence[Words]  # completes "Not checked: ..."
    unsaved: Words = ""  # says that the notebook on screen is not the one that was checked
    language: str = "en"

    @property
    def ok(self) -> bool:
        unfinished = any(line.status in (Status.FAILED, Status.BLANK) for line in self.lines)
        return bool(self.lines) and not unfinished and not self.unsaved

    def say(self, words: Words) -> str:
        return show(words, self.language)

    @property
    def heading(self) -> str:
        if not self.files:
            return self.say(Message("{title}: checked nothing", title=self.title))
        files = ", ".join(self.files)
        return self.say(Message("{title}: checked {files}", title=self.title, files=files))

    @property
    def summary(self) -> str:
        counts = Counter(line.status for line in self.lines)
        tally = ", ".join(
            self.say(Message("{count} {status}", count=counts[status], status=label))
            for status, label in _LABELS.items()
            if counts[status]
        )
        verdict = (
            Message("Nothing is blank or failing.") if self.ok else Message("Not finished yet.")
        )
        return self.say(sentences(tally and f"{tally}.", verdict))

    @property
    def caveat(self) -> str:
        what = joined("; ", self.unchecked)
        return self.say(Message("Not checked: {what}.", what=what)) if what else ""

    def text(self, paint: Callable[[str, Status], str] = lambda text, status: text) -> str:
        labels = {status: self.say(label) for status, label in _LABELS.items()}
        width = max(map(len, labels.values()))
        out, exercise = [self.heading], ""
        for line in self.lines:
            if exercise != (exercise := line.exercise):
                out.append(f"\n{exercise}")
            first, *rest = self.say(line.message).split("\n")
            label = paint(labels[line.status].ljust(width), line.status)
            is_named = re.match(rf"{line.part}\b", first)
            out.append(f"  {label}  {first}" if is_named else f"  {label}  {line.part}: {first}")
            out += (textwrap.indent(more, " " * (width + 6)) for more in rest + self._example(line))
        if self.notes:
            out += [f"\n{self.say(_NOTES)}:", *(f"  {self.say(note)}" for note in self.notes)]
        out += ["", *filter(None, [self.say(self.unsaved), self.caveat]), self.summary]
        return "\n".join(out)

    def case(self, line: Line) -> dict[str, str]:
        return {self.say(case_label(key)).lower(): text for key, text in line.case.items()}

    def _example(self, line: Line) -> list[str]:
        case = self.case(line)
        width = max([8, *map(len, case)]) + 2
        return [
            row
            for label, text in case.items()
            for row in f"{label + ':':<{width}}{text}".replace("\n", "\n" + " " * width).split("\n")
        ]

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from jinja2 import Template

        source = resources.files("grader.student").joinpath("templates/report.html")
        template = Template(source.read_text("utf-8"), autoescape=True)
        return str(template.render(report=self, say=self.say, labels=_LABELS, notes=_NOTES))
