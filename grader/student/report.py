"""What the self-check found, for a terminal and for a notebook."""

import textwrap
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from importlib import resources


class Status(StrEnum):
    PASSED = "passed"  # all that is public was tried
    READ = "read"  # it is there and has the right form; only the key could say more
    FAILED = "failed"
    BLANK = "blank"


COLOURS = {Status.PASSED: "green", Status.READ: "blue", Status.FAILED: "red"}


@dataclass(frozen=True)
class Line:
    exercise: str
    part: str
    status: Status
    message: str
    case: dict[str, str] = field(default_factory=dict)  # a failing example


@dataclass(repr=False)
class Report:
    title: str
    files: list[str]
    lines: list[Line]
    notes: list[str]
    unchecked: list[str]  # completes "Not checked: ..."
    unsaved: str = ""  # says that the notebook on screen is not the one that was checked

    @property
    def ok(self) -> bool:
        unfinished = any(line.status in (Status.FAILED, Status.BLANK) for line in self.lines)
        return not unfinished and not self.unsaved

    @property
    def heading(self) -> str:
        return f"{self.title}: checked {', '.join(self.files) or 'nothing'}"

    @property
    def summary(self) -> str:
        counts = Counter(line.status for line in self.lines)
        tally = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
        verdict = "Nothing is blank or failing." if self.ok else "Not finished yet."
        return f"{tally}. {verdict}"

    @property
    def caveat(self) -> str:
        return f"Not checked: {'; '.join(self.unchecked)}." if self.unchecked else ""

    def text(self, paint: Callable[[str, Status], str] = lambda text, status: text) -> str:
        out, exercise = [self.heading], ""
        for line in self.lines:
            if exercise != (exercise := line.exercise):
                out.append(f"\n{exercise}")
            first, *rest = line.message.split("\n")
            for label, text in line.case.items():
                rest += f"{label + ':':<10}{text}".replace("\n", "\n" + " " * 10).split("\n")
            out.append(f"  {paint(f'{line.status:<6}', line.status)}  {line.part}: {first}")
            out += (textwrap.indent(more, " " * 12) for more in rest)
        if self.notes:
            out += ["\nWhile reading and running your files:", *(f"  {n}" for n in self.notes)]
        out += ["", *filter(None, [self.unsaved, self.caveat]), self.summary]
        return "\n".join(out)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from jinja2 import Template

        source = resources.files("grader.student").joinpath("templates/report.html")
        return str(Template(source.read_text("utf-8"), autoescape=True).render(report=self))
