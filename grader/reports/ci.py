"""junit.xml and summary.md. More people see these than see the work, so they quote none of it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape

from grader.notices import FAILURES, Notice, by_kind
from grader.reports.summary import headline
from grader.results import PartResult, StudentResult, Verdict
from grader.text import points_text

_MAX_LISTED = 50  # of each kind: GitHub drops a summary of more than 1 MB
_OUTCOMES = {Verdict.CORRECT: "", Verdict.REVIEW: "skipped", Verdict.GRADER_ERROR: "error"}


@lru_cache(maxsize=1024)
def _attribute(text: str) -> str:
    return escape(re.sub("[\x00-\x1f\ufffe\uffff]", " ", text))


def _outcome(part: PartResult) -> str:
    return _OUTCOMES.get(part.verdict, "failure")


def _suite(name: str, cases: Sequence[tuple[str, str, str]]) -> bytes:
    """Each case is its name, its outcome's element (empty if it passed) and a message."""
    name = _attribute(name)
    outcomes = [outcome for _, outcome, _ in cases]
    failures, errors, skipped = map(outcomes.count, ("failure", "error", "skipped"))
    lines = [
        f'<testsuite name="{name}" tests="{len(cases)}" failures="{failures}" '
        f'errors="{errors}" skipped="{skipped}">'
    ]
    for case, outcome, message in cases:
        text = _attribute(message)
        body = f'<{outcome} message="{text}">{text}</{outcome}>' if outcome else ""
        lines.append(f'  <testcase classname="{name}" name="{_attribute(case)}">{body}</testcase>')
    return "\n".join([*lines, "</testsuite>\n"]).encode()


def junit_xml(
    assignment: str, results: Sequence[StudentResult], notices: Sequence[Notice]
) -> Iterator[bytes]:
    """A suite for each student, and a test for each part."""
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<testsuites name="{_attribute(assignment)}">\n'.encode()
    for result in results:
        cases = [
            (
                name,
                _outcome(p),
                f"{p.verdict}: {points_text(p.score)} of {points_text(p.max_score)}",
            )
            for name, p in result.parts.items()
        ]
        yield _suite(result.id, cases)
    for kind, group in by_kind(notices).items():
        if kind in FAILURES:
            yield _suite(f"({kind})", [(notice.id, "error", notice.detail) for notice in group])
    yield b"</testsuites>\n"


def _literal(text: str) -> str:
    """Keep a name from becoming a link, an image, a mention or another table cell."""
    return "`" + re.sub(r"[`|\s]+", " ", text).strip() + "`" if text.strip("`| ") else ""


def summary_markdown(
    title: str, results: Sequence[StudentResult], remarks: Sequence[str], notices: Sequence[Notice]
) -> bytes:
    lines = [f"## {title}", "", f"{headline(results)}.", ""]
    lines += [f"- {re.sub(r'([][<>*_`@#&~])', _backslashed, remark)}" for remark in remarks]
    lines += ["", "| Part | Correct | Mean | Of |", "|---|--:|--:|--:|"]
    for name, first in results[0].parts.items():
        parts = [result.parts[name] for result in results]
        right = sum(part.verdict is Verdict.CORRECT for part in parts) / len(parts)
        mean = sum(part.score for part in parts) / len(parts)
        lines.append(f"| `{name}` | {right:.0%} | {mean:.2f} | {points_text(first.max_score)} |")
    for kind, group in by_kind(notices).items():
        lines += ["", f"### {kind.capitalize()} ({len(group)})", ""]
        lines += [f"- {_literal(str(notice))}" for notice in group[:_MAX_LISTED]]
        if len(group) > _MAX_LISTED:
            lines.append(f"- and {len(group) - _MAX_LISTED} more, in attention.csv")
    return "\n".join([*lines, ""]).encode()


def _backslashed(found: re.Match[str]) -> str:
    return "\\" + found[0]
