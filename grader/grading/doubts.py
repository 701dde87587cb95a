"""Holds lost points for a person when the files leave doubt about what the student meant."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace

from grader.grading.encodings import garbled_file
from grader.grading.work import Work
from grader.messages import Message, sentences
from grader.questions.plain_data import show_data
from grader.results import UNDECIDED, PartResult, Verdict
from grader.text import shorten


def hold_doubtful(
    parts: Mapping[str, PartResult], work: Work, digest: str
) -> dict[str, PartResult]:
    """`digest` is the submission's. The doubt is about these files, so it shares no group."""
    held = dict(parts)
    for name, part in parts.items():
        is_lost = part.score < part.max_score and part.verdict not in UNDECIDED
        # Whoever reviews garbled letters must be told that they are not what was typed.
        is_garbled = part.verdict is Verdict.REVIEW and garbled_file(name, work)
        if not (is_lost or is_garbled):
            continue
        # The student is told of a conflict once, in the notes on the submission.
        is_conflicted = part.file in work.submission.conflicted
        if (doubt := next(_doubts(name, part, work), "")) or is_conflicted:
            conflict = f"{shorten(part.file, 100)} has a merge conflict." if is_conflicted else ""
            others = (
                f"{shorten(rival.file, 100)} has {shorten(show_data(rival.raw))}."
                for rival in work.rivals.get(name, [])[:5]
                if rival.raw is not None
            )
            held[name] = replace(
                part,
                verdict=Verdict.REVIEW,
                reason=sentences(part.reason, doubt),
                group=hashlib.sha256(f"{part.group} {digest}".encode()).hexdigest()[:16],
                staff_note=" ".join(filter(None, [part.staff_note, conflict, *others])),
            )
    return held


def _doubts(name: str, part: PartResult, work: Work) -> Iterator[Message]:
    submission, standing = work.submission, work.standings
    if garbled := garbled_file(name, work):
        yield Message(
            "{file} is not saved as UTF-8, so its letters may have been misread. "
            "Staff will look at it.",
            file=shorten(garbled, 100),
        )
    if not part.file:
        return
    if work.rivals.get(name):
        yield Message("Your files disagree, so staff will look at it.")
    for file in submission.unreadable:
        if standing[file] >= standing[part.file]:
            yield Message(
                "{file} may have a later answer, so staff will look at it.", file=shorten(file, 100)
            )
    # As for `proof: see the photo`.
    if part.verdict is Verdict.INVALID and (
        files := [file for file in work.strays.files_for(name) if file != part.file]
    ):
        yield Message(
            "The answer may be in {files}, so staff will look at it.",
            files=shorten(", ".join(files), 100),
        )
    if part.file in work.session.programs:
        exercises = work.outline.assignment.exercises
        for file in next(one.files for one in exercises if one.id == part.exercise):
            if file in submission.differing:
                yield Message(
                    "Your {file} is not the same as the course's, so staff will look at it.",
                    file=file,
                )
