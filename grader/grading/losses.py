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
from grader.grading.lack_wording import held_for
from grader.grading.used_code import CodeIndex, UsedCode, changed_names
from grader.intake.statements import Statement
from grader.messages import Message, Words, sentences
from grader.questions import failure_wording
from grader.questions.answers import Answer
from grader.questions.base import Judgement
from grader.results import FORBIDDEN_CODE, UNDECIDED, Verdict
from grader.sandbox.failures import Failure, Lack, LackKind
from grader.sandbox.session import Calls, Session
from grader.sandbox.stacks import loops_and_functions
from grader.text import shorten

_MAX_FAILURES = 200  # of one file, that are followed to what they might have changed
# Code can choose which line it is stuck at, so on a hidden case it has this many to choose from.
_MAX_TELLING_LINES = 16
_MAY_DEFINE_ANYTHING = re.compile(r"import\s+\*|%(run|load)\s|magic\(.(run|load)\b|\bexec\(")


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
        lacks: list[tuple[Words, Lack]] = [(name, one.lack) for one in calls[:1] if one.lack]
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
            reason = sentences(judgement.reason, held_for(*lacks[0]))
            return replace(judgement, reason=reason, verdict=Verdict.REVIEW)
        if stopped and judgement.verdict not in (Verdict.TIMEOUT, Verdict.LIMIT):
            failure = session.failures[stopped[0]]
            if failure.verdict is not judgement.verdict:
                reason = Message(
                    "{name} rests on code that did not finish: {failure}.",
                    name=name,
                    failure=failure_wording.clause(failure),
                )
                return Judgement(
                    judgement.share, reason, None if judgement.share else failure.verdict
                )
        if calls and (root := self._failure_behind(answer.file, calls[0])):
            reason = sentences(judgement.reason, failure_wording.before_that(root))
            return replace(judgement, reason=reason)
        if len(calls) > 1 and not calls[0].stopped and (hidden_stop := calls[1].stopped):
            where = self._stuck_at(answer.file, name, hidden_stop)
            return replace(judgement, reason=sentences(judgement.reason, where))
        return judgement

    def _stuck_at(self, file: str, name: str, failure: Failure) -> Words:
        """The loop or the recursion in which time ran out on a hidden case, if it is one of few."""
        statements = self._index.used_by(file, name).statements
        lines = ((one.label, at.lineno) for one in statements for at in loops_and_functions(one))
        places = [self.session.locate(*line) for line in islice(lines, _MAX_TELLING_LINES)]
        if failure.stuck_at is None or failure.stuck_at not in places:
            return ""
        return Message("The time ran out at {place}.", place=failure.stuck_at.words)

    def _failure_behind(self, file: str, shown: Calls) -> Failure | None:
        """That of the statement which should have defined a name that a function then lacked."""
        undefined = {one.undefined for one in shown.outcomes if isinstance(one, Failure)}
        failures = self.session.failures
        failed = (one for one in self.session.programs[file] if one in failures)
        return next((failures[one] for one in failed if one.binds & undefined), None)

    @cached_property
    def _commands(self) -> list[tuple[str, int, str]]:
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

    def _uses_the_disk(self, lacks: list[tuple[Words, Lack]]) -> bool:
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
    ) -> Iterator[tuple[Words, Lack]]:
        session, code = self.session, "\n".join(one.text for one in needed)
        # An import that fails shows as an error in whatever uses it, unless that is caught.
        only_imports_failed = all(_is_import(one) for one in needed if one in session.failures)
        ran_without = judgement.verdict is None and only_imports_failed and "except" not in code
        for one in needed:
            if one in session.lacks and not (
                ran_without and one in session.failures and self._alone_binds(file, one)
            ):
                yield session.place_of(one).words, session.lacks[one]
        for label, line, command in self._commands:
            if outside_uses.may_need(command, code):
                yield session.locate(label, line).words, Lack(LackKind.SHELL, shorten(command, 80))

    def _alone_binds(self, file: str, statement: Statement) -> bool:
        others = (one for one in self.session.programs[file] if one is not statement)
        hides_nothing = statement.binds.isdisjoint([*vars(builtins), "*"])
        return hides_nothing and all(statement.binds.isdisjoint(one.binds) for one in others)


def _is_absent(module: str) -> bool:
    return module.isidentifier() and module not in sys.modules and not find_spec(module)


def _is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


def with_later_change(
    lost: Judgement, name: str, used: UsedCode, session: Session, file: str
) -> Judgement:
    """Say so if code below a function changes a name that it looks up when it is called.

    If nothing uses the function from there on, the student may only have seen it work.
    """
    if len(used.statements) < 2 or not used.late_names:
        return lost
    program = [one for one in session.programs[file] if one not in session.failures]
    if (
        own := max((i for i, one in enumerate(program) if name in one.binds), default=None)
    ) is None:
        return lost
    for position in range(len(program) - 1, own, -1):
        if (later := program[position]) not in used.statements:
            continue
        for changed in sorted((later.binds | changed_names(later.node)) & used.late_names):
            earlier = [one for one in program[:position] if changed in one.binds]
            is_module = changed not in later.binds and any(map(_is_import, earlier))
            is_repeat = bool(earlier) and earlier[-1].text == later.text
            is_undone = any(
                one.overwrites and changed in one.overwrites.imported | one.overwrites.shadowed
                for one in program[own:]
            )
            if (earlier or hasattr(builtins, changed)) and not (
                is_module or is_repeat or is_undone
            ):
                change = Message(
                    "{name} uses `{variable}`, which {place} changes afterwards, and a function is "
                    "graded once all the code has run.",
                    name=name,
                    variable=shorten(changed, 60),
                    place=session.place_of(later).words,
                )
                below = session.programs[file][session.programs[file].index(later) :]
                is_seen = any(re.search(rf"\b{name}\b", one.text) for one in below)
                is_final = is_seen or isinstance(later.node, ast.FunctionDef | ast.ClassDef)
                if is_final or lost.verdict in UNDECIDED or lost.mistake == FORBIDDEN_CODE:
                    return replace(lost, reason=sentences(lost.reason, change))
                held = Message("Points that are lost this way wait for a member of staff.")
                reason = sentences(lost.reason, change, held)
                return replace(lost, reason=reason, verdict=Verdict.REVIEW)
    return lost
