"""Looks behind a lost point for a cause that is not in the answer itself."""

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from itertools import islice
from pathlib import PurePosixPath

from grader.grading import effects, outside_uses
from grader.grading.used_code import CodeIndex, UsedCode, changed_names
from grader.intake.statements import Statement
from grader.questions.answers import Answer
from grader.questions.base import Judgement
from grader.results import Verdict
from grader.sandbox.failures import Failure, Lack, LackKind
from grader.sandbox.session import Calls, Session
from grader.text import shorten

_MAX_FAILURES = 200  # of one file, that are followed to what they might have changed
_MAY_DEFINE_ANYTHING = re.compile(r"import\s+\*|%(run|load)\s|magic\(.(run|load)\b|\bexec\(")
_LACKS = {
    LackKind.IMPORT: "{place} needs to import {name}, which is not available here.",
    LackKind.FILE: "{place} needs the file {name}, which is not there or may not be used here.",
    LackKind.NETWORK: "{place} needs the network, which is not available here.",
    LackKind.GPU: "{place} needs a GPU, which is not available here.",
    LackKind.VARIABLE: "{place} needs the environment variable {name}, which is not set here.",
    LackKind.PROCESS: "{place} needs another process, which cannot start here.",
    LackKind.SHELL: "{place} has the shell command `{name}`, which is not run here.",
}
_UNNAMED_LACKS = {
    LackKind.IMPORT: "{place} needs a module that is not available here.",
    LackKind.FILE: "{place} needs a file that is not there or may not be used here.",
    LackKind.VARIABLE: "{place} needs an environment variable that is not set here.",
    LackKind.SHELL: "{place} has a shell command, which is not run here.",
}
_HELD = "Points that are lost this way wait for a member of staff."


class ShortOfDisk(Exception):
    """The host's scratch disk may have cost the points."""


class Losses:
    def __init__(self, session: Session) -> None:
        self.session = session

    def explain(
        self, name: str, answer: Answer, judgement: Judgement, calls: tuple[Calls, ...]
    ) -> Judgement:
        """`calls` are a function's shown and hidden ones. Raises ShortOfDisk."""
        session = self.session
        if answer.file and answer.file not in session.programs:
            return judgement
        lacks = [(name, one.lack) for one in calls[:1] if one.lack]
        # A name that came after a hidden input could spell it out.
        for hidden in calls[1:]:
            if hidden.lack:
                kind = hidden.lack.kind
                lacks.append((name, Lack(kind, self._evident(kind, answer.file, name))))
        stopped: list[Statement] = []
        if session.lacks or session.lost_statements or session.was_short_of_disk or self._commands:
            for file in [answer.file] if answer.file else session.programs:
                needed = self._needed_by(file, name, answer, bool(calls))
                lacks += self._lacks_in(file, needed, judgement)
                stopped += filter(session.was_stopped, needed)
        if any(lack.kind is LackKind.DISK for _, lack in lacks) or (
            session.was_short_of_disk and (lacks or answer.file) and self._uses_the_disk(lacks)
        ):
            raise ShortOfDisk
        if lacks:
            return _held(judgement, *lacks[0])
        if stopped and judgement.verdict not in (Verdict.TIMEOUT, Verdict.LIMIT):
            failure = session.failures[stopped[0]]
            if failure.verdict is not judgement.verdict:
                reason = (
                    f"{name} rests on code that did not finish: {failure.place} {failure.cause}."
                )
                return Judgement(
                    judgement.share, reason, None if judgement.share else failure.verdict
                )
        if calls and (root := self._failure_behind(answer.file, calls[0])):
            reason = f"{judgement.reason} Before that, {root.place} {root.cause}."
            return replace(judgement, reason=reason)
        return judgement

    def _failure_behind(self, file: str, shown: Calls) -> Failure | None:
        """That of the statement which should have defined a name that a function then lacked."""
        undefined = {one.undefined for one in shown.outcomes if isinstance(one, Failure)}
        failures = self.session.failures
        failed = (one for one in self.session.programs[file] if one in failures)
        return next((failures[one] for one in failed if one.binds & undefined), None)

    @cached_property
    def _commands(self) -> list[tuple[str, str]]:
        return list(islice(outside_uses.skipped_commands(self.session.sources), _MAX_FAILURES))

    @cached_property
    def _index(self) -> CodeIndex:
        return CodeIndex(self.session.programs)

    def _evident(self, kind: LackKind, file: str, name: str) -> str:
        """What a function lacks, if its text alone shows that."""
        used, own = self._index.used_by(file, name), self.session.files
        if kind is LackKind.IMPORT:
            paths = [PurePosixPath(one) for one in own]
            handed_in = {step for path in paths for step in (*path.parts, path.stem)}
            names = outside_uses.imported_modules(used.text) - handed_in
            return shorten(", ".join(sorted(filter(_is_absent, names))))
        files = outside_uses.named_files(used.text) - own.keys() if kind is LackKind.FILE else ()
        return shorten(min(files)) if len(files) == 1 else ""

    def _uses_the_disk(self, lacks: list[tuple[str, Lack]]) -> bool:
        """Also a link to a data file needs room."""
        return any(lack.kind is LackKind.FILE for _, lack in lacks) or any(
            map(outside_uses.writes_files, self.session.sources.values())
        )

    def _needed_by(self, file: str, name: str, answer: Answer, is_called: bool) -> list[Statement]:
        """The statements that an answer uses, and failed ones that might have changed it."""
        program, used = self.session.programs[file], self._index.used_by(file, name)
        needed = dict(used.statements)
        last = max((i for i, one in enumerate(program) if name in one.binds), default=-1)
        can_change = not isinstance(answer.raw, int | float | complex | str)
        names = {name, *used.unbound, *(bound for one in needed for bound in one.binds)}
        for position, behind, changed, reassigned in self._unfinished[file]:
            one = program[position]
            is_before = is_called or position < last
            if (
                not (changed | reassigned).isdisjoint(names)
                if is_before
                else name in reassigned or (can_change and name in changed)
            ) or (used.unbound and _MAY_DEFINE_ANYTHING.search(one.text)):
                needed |= {one: None} | behind.statements
        return list(needed)

    @cached_property
    def _unfinished(self) -> dict[str, list[tuple[int, UsedCode, set[str], set[str]]]]:
        """Each failed statement's position, what it uses, and what it might change or reassign."""
        session = self.session
        found: dict[str, list[tuple[int, UsedCode, set[str], set[str]]]] = {}
        for file, program in session.programs.items():
            failed = (
                i
                for i, one in enumerate(program)
                if one in session.failures or one in session.lacks
            )
            found[file] = []
            for position in islice(failed, _MAX_FAILURES):
                behind = self._index.behind(file, position)
                changed = effects.changed_in_place(program[position], behind.statements)
                found[file].append(
                    (position, behind, changed, effects.reassigned(behind.statements))
                )
        return found

    def _lacks_in(
        self, file: str, needed: list[Statement], judgement: Judgement
    ) -> Iterator[tuple[str, Lack]]:
        session, code = self.session, "\n".join(one.text for one in needed)
        # An import that fails shows as an error in whatever uses it, unless that is caught.
        only_imports_failed = all(_is_import(one) for one in needed if one in session.failures)
        ran_without = judgement.verdict is None and only_imports_failed and "except" not in code
        for one in needed:
            if one in session.lacks and not (
                ran_without and one in session.failures and self._alone_binds(file, one)
            ):
                yield one.place, session.lacks[one]
        for place, command in self._commands:
            if outside_uses.may_need(command, code):
                yield place, Lack(LackKind.SHELL, shorten(command, 80))

    def _alone_binds(self, file: str, statement: Statement) -> bool:
        others = (one for one in self.session.programs[file] if one is not statement)
        hides_nothing = statement.binds.isdisjoint([*vars(builtins), "*"])
        return hides_nothing and all(statement.binds.isdisjoint(one.binds) for one in others)


def _is_absent(module: str) -> bool:
    return module.isidentifier() and module not in sys.modules and not find_spec(module)


def _is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


def _held(judgement: Judgement, place: str, lack: Lack) -> Judgement:
    sentence = _LACKS[lack.kind] if lack.name else _UNNAMED_LACKS.get(lack.kind, _LACKS[lack.kind])
    reason = f"{judgement.reason} {sentence.format(place=place, name=lack.name)} {_HELD}"
    return replace(judgement, reason=reason.strip(), verdict=Verdict.REVIEW)


def later_change(name: str, used: UsedCode, session: Session, file: str) -> str:
    """Say so if code below a function changes a name that it looks up when it is called."""
    if len(used.statements) < 2 or not used.late_names:
        return ""
    program = [one for one in session.programs[file] if one not in session.failures]
    if (
        own := max((i for i, one in enumerate(program) if name in one.binds), default=None)
    ) is None:
        return ""
    for position in range(len(program) - 1, own, -1):
        if (later := program[position]) not in used.statements:
            continue
        for changed in sorted((later.binds | changed_names(later.node)) & used.late_names):
            earlier = [one for one in program[:position] if changed in one.binds]
            is_module = changed not in later.binds and any(map(_is_import, earlier))
            is_repeat = bool(earlier) and earlier[-1].text == later.text
            if (earlier or hasattr(builtins, changed)) and not (is_module or is_repeat):
                return (
                    f"{name} uses `{shorten(changed, 60)}`, which {later.place} changes "
                    "afterwards, and a function is graded once all the code has run."
                )
    return ""
