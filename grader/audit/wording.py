"""Checks what students will read."""

import re
from collections.abc import Iterator

from grader.audit.report import Report
from grader.course.papers import Paper
from grader.course.variants import fill
from grader.spec import Text

_UNFILLED = re.compile(r"\{\{ +\w+ +\}\}")


def _texts(items: Paper) -> Iterator[tuple[str, Text]]:
    yield "the title", items[0].exercise.title
    yield "the prompt", items[0].exercise.prompt
    for item in items:
        name, key = item.part.name, item.judge.key
        yield f"{name}, the prompt", item.part.prompt
        for option, text in item.question.listed().items():
            yield f"{name}, option {option}", text
        yield from ((f"{name}, the hint of {one.id}".strip(), one.hint) for one in key.mistakes)
        yield from ((f"{name}, rule {one.check.__name__}", one.message) for one in key.rules)
        yield from ((f"{name}, the hint", one.text) for one in key.hints)
        yield from ((f"{name}, the solution", one.text) for one in key.solutions)


def check_wording(items: Paper, report: Report) -> None:
    texts = list(_texts(items))
    languages = {code for _, text in texts if not isinstance(text, str) for code in text}
    for subject, text in texts:
        for version in [text] if isinstance(text, str) else text.values():
            if unfilled := _UNFILLED.search(fill(version, items[0].data)):
                report.fault(subject, f"{unfilled[0]} is not in the spec's data or variants.")
        if not isinstance(text, str) and (lacking := languages - text.keys()):
            report.note(subject, f"has no text in {', '.join(sorted(lacking))}.")
