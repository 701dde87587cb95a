"""Runs one submission, statement by statement, so that a failure costs only what needs it.

After a timeout, a limit or a crash the process is discarded, and a new one replays the other
statements. No half-finished state is ever graded, so a machine's speed cannot change a grade.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from grader.intake.places import Locate, Place
from grader.intake.statements import Statement
from grader.sandbox import stacks
from grader.sandbox.failures import Failure, FailureKind, Lack, LackKind, Stopped
from grader.sandbox.preloads import libraries_in
from grader.sandbox.process import (
    MEGABYTE,
    Allowance,
    Disturbed,
    Process,
    Reply,
    Request,
    Starter,
)
from grader.sandbox.replies import Value, read_reply, unwrap
from grader.spec import Limits

MAX_RESTARTS = 100
REPLY_BYTES = 4 * MEGABYTE
_LEAST_SECONDS = 0.05
# Work within these bounds is too slight to matter to the limits of the request that it goes with.
_MAX_UNSENT = 200
_LIGHT_CODE = 100_000
_REPLAY_FACTOR = 3  # all replays together may take this many times `total_seconds`

Held = Value | Failure | Literal["blank", "function"]


@dataclass(frozen=True)
class Calls:
    outcomes: list[Value | Failure]
    printed: bool = False
    stopped: Failure | None = None  # a limit or a crash, after which there are no outcomes
    lack: Lack | None = None


class _Exhausted(Stopped):
    def __init__(self, limits: Limits) -> None:
        super().__init__(Failure(FailureKind.NO_TIME_LEFT, limits.total_seconds))


class Session:
    def __init__(
        self,
        start: Starter,
        programs: Mapping[str, Sequence[Statement]],
        sources: Mapping[str, str],
        files: Mapping[str, bytes],
        limits: Limits,
        data: Mapping[str, Mapping[str, Any]] | None = None,
        locate: Locate = Place,
    ) -> None:
        self.start = start
        self.locate = locate
        self.programs = programs
        self.layout = ("start", dict(files), dict(sources), data or {})
        self.limits = limits
        self.failures: dict[Statement, Failure] = {}
        self.lacks: dict[Statement, Lack] = {}
        self.sources = sources
        self.files = files
        self.was_short_of_disk = False
        self._dropped: set[Statement] = set()
        self._process: Process | None = None
        self._unsent: list[Request] = []  # these go with the next request, saving a round trip
        self._restarts = 0
        self._paid: set[tuple[str, Statement]] = set()  # these have run, and are charged no more
        self._seconds_left = limits.total_seconds
        self._replay_seconds_left = _REPLAY_FACTOR * limits.total_seconds
        self._is_exhausted = False
        code = "\n".join(sources.values())
        self._is_light = not files and len(code) < _LIGHT_CODE
        libraries = libraries_in(code)
        if any(b"get_ipython" in one.code for each in programs.values() for one in each):
            libraries.add("IPython")
        if libraries or "random" in code:
            libraries.add("random")
        self._libraries = frozenset(libraries)

    @property
    def lost_statements(self) -> bool:
        return bool(self._dropped)

    def place_of(self, statement: Statement) -> Place:
        return self.locate(statement.label, statement.line)

    def afresh(self, programs: Mapping[str, Sequence[Statement]]) -> Session:
        """A session with the same files and limits, which runs only these statements."""
        data = self.layout[3]
        return Session(
            self.start, programs, self.sources, self.files, self.limits, data, self.locate
        )

    def was_stopped(self, statement: Statement) -> bool:
        """Whether the statement hit a limit or crashed, so that nothing it did was kept."""
        return statement in self._dropped

    def look_up(
        self, file: str, names: list[str], functions: tuple[str, ...] = ()
    ) -> dict[str, Held]:
        """Return what each name holds once the file has run. `functions` are to be called."""
        allowance = Allowance(self.limits.call_seconds, self.limits, REPLY_BYTES + MEGABYTE)
        try:
            reply, lack = self._ask_for_list(
                ("get", file, names, REPLY_BYTES, functions), allowance
            )
            if len(reply.value) != len(names):
                raise Stopped.garbled()
            held = dict(zip(names, map(self._held, reply.value), strict=True))
            if lack:  # a lazy import has only now been tried
                failed = {name for name in names if isinstance(held[name], Failure)}
                self.lacks |= {one: lack for one in self.programs[file] if one.binds & failed}
            return held
        except Stopped as stopped:
            self.close()
            if len(names) == 1 or isinstance(stopped, _Exhausted):
                return dict.fromkeys(names, stopped.failure)
        return {name: self.look_up(file, [name], functions)[name] for name in names}

    def _held(self, reply: Any) -> Held:
        match reply:
            case ("blank",):
                return "blank"
            case ("function",):
                return "function"
        return read_reply(reply, self.limits, self.locate)

    def call(
        self, file: str, name: str, cases: list[bytes], watch: bool, limits: Limits, room: int
    ) -> Calls:
        if not cases:
            return Calls([])
        allowance = Allowance(limits.call_seconds, limits, room + MEGABYTE + 2000 * len(cases))
        try:
            reply, lack = self._ask_for_list(("call", file, name, cases, watch, room), allowance)
            outcomes = [read_reply(one, limits, self.locate) for one in reply.value[: len(cases)]]
            if len(outcomes) != len(cases):
                raise Stopped.garbled()
        except Stopped as stopped:
            self.close()
            return Calls([], stopped=self._located(stopped), lack=_lack_behind(stopped))
        return Calls(outcomes, reply.printed, lack=lack)

    def exchange(self, request: Request, allowance: Allowance) -> tuple[Any, Lack | None, float]:
        """Return the reply, any lack and the seconds used; or raise Stopped, with its place."""
        try:
            before = (process := self._ready()).seconds_used
            reply = self._ask(process, request, allowance)
        except Stopped as stopped:
            self.close()
            raise Stopped(self._located(stopped)) from None
        return *unwrap(reply.value), process.seconds_used - before

    def _located(self, stopped: Stopped) -> Failure:
        if stopped.stack and (line := stacks.where(stopped.stack, self.sources)):
            return replace(stopped.failure, stuck_at=self.locate(*line))
        return stopped.failure

    def _ask(self, process: Process, request: Request, allowance: Allowance) -> Reply:
        requests, self._unsent = [*self._unsent, request], []
        reply = process.ask(requests, allowance)
        self.was_short_of_disk |= reply.is_short_of_disk
        return reply

    def _ask_for_list(self, request: Request, allowance: Allowance) -> tuple[Reply, Lack | None]:
        reply = self._ask(self._ready(), request, allowance)
        value, lack = unwrap(reply.value)
        if not isinstance(value, tuple):
            raise Stopped.garbled()
        return Reply(value, reply.printed), lack

    def _ready(self) -> Process:
        """Return a process in which all the statements that can run have run."""
        while self._process is None:
            if self._restarts > MAX_RESTARTS or self._is_exhausted:
                raise _Exhausted(self.limits)
            self._restarts += 1
            own_mb = round(sum(map(len, self.layout[1].values())) / MEGABYTE)
            room = replace(self.limits, disk_mb=self.limits.disk_mb + own_mb)
            self._process = process = self.start(self._libraries, room)
            self._unsent = [self.layout]
            if not self._is_light and (
                fault := process.ask([self._unsent.pop()], Allowance(60, room)).value
            ):
                raise Disturbed(f"The submission's files could not be written: {fault}.")
            try:
                for file, statements in self.programs.items():
                    self._run_file(process, file, statements)
            except Stopped:
                self.close()
        return self._process

    def _seconds_for(self, is_replay: bool) -> float:
        # A last tenth, spent in short turns, lets quick definitions after slow code still run.
        is_overdrawn = self._seconds_left < -max(self.limits.total_seconds / 10, 1)
        if self._replay_seconds_left < 0 if is_replay else is_overdrawn:
            self._is_exhausted = True
            raise _Exhausted(self.limits)
        if is_replay:  # it was in time once, and noise must not change that
            return 2 * self.limits.statement_seconds
        # No statement gets more than half of what is left, so the answers after it get a turn.
        return min(self.limits.statement_seconds, max(self._seconds_left / 2, _LEAST_SECONDS))

    def _run_file(self, process: Process, file: str, statements: Sequence[Statement]) -> None:
        settled: dict[str, int] = {}  # name -> the position of the last statement that set it
        waiting: dict[str, list[int]] = {}  # name -> the positions of statements that lacked it
        for position, statement in enumerate(statements):
            if self._run(process, file, statement):
                settled.update(dict.fromkeys(statement.binds, position))
            elif lacked := self.failures[statement].undefined:
                waiting.setdefault(lacked, []).append(position)
        # Cells get reordered. Retry what only lacked a name that a later statement defines.
        fresh = set(settled)
        while ready := sorted(
            position
            for lacked in fresh
            for position in waiting.pop(lacked, ())
            if all(settled.get(name, -1) < position for name in statements[position].binds)
        ):
            fresh = set()
            for position in ready:
                if self._run(process, file, statement := statements[position]):
                    settled.update(dict.fromkeys(statement.binds, position))
                    fresh |= statement.binds
                elif (lacked := self.failures[statement].undefined) and lacked not in settled:
                    waiting.setdefault(lacked, []).append(position)

    def _run(self, process: Process, file: str, statement: Statement) -> bool:
        if statement.problem:
            self.failures[statement] = Failure(
                FailureKind.SYNTAX,
                error=statement.problem.error,
                detail=statement.problem.message,
                place=self.place_of(statement),
            )
        if statement.problem or statement in self._dropped:
            return False
        request = ("run", file, statement.code, *(statement.overwrites or ()))
        if statement.cannot_fail:
            self._unsent.append(request)
            if len(self._unsent) > _MAX_UNSENT:
                self._ask(process, self._unsent.pop(), Allowance(60, self.limits))
            return True
        seconds = self._seconds_for(is_replay := (file, statement) in self._paid)
        self._paid.add((file, statement))
        before = process.seconds_used
        try:
            reply = self._ask(process, request, Allowance(seconds, self.limits))
            said, lack = unwrap(reply.value)
            outcome = None if said is None else read_reply(said, self.limits, self.locate)
        except Stopped as stopped:
            self._dropped.add(statement)
            self.failures[statement] = self._failure_of(statement, stopped, seconds)
            if lack := _lack_behind(stopped):
                self.lacks[statement] = lack
            raise
        finally:
            if is_replay:
                self._replay_seconds_left -= process.seconds_used - before
            else:
                self._seconds_left -= process.seconds_used - before
        if lack:
            self.lacks[statement] = lack
        if not isinstance(outcome, Failure):
            self.failures.pop(statement, None)
            return True
        self.failures[statement] = replace(outcome, place=outcome.place or self.place_of(statement))
        return False

    def _failure_of(self, statement: Statement, stopped: Stopped, seconds: float) -> Failure:
        failure = replace(self._located(stopped), place=self.place_of(statement))
        if failure.kind is not FailureKind.TIME:
            return failure
        if seconds < self.limits.statement_seconds:
            return Failure(FailureKind.TOTAL_TIME, self.limits.total_seconds, place=failure.place)
        elsewhere = None if failure.stuck_at == failure.place else failure.stuck_at
        return replace(failure, limit=self.limits.statement_seconds, stuck_at=elsewhere)

    def close(self) -> None:
        if self._process is not None:
            process, self._process = self._process, None
            process.close()


def _lack_behind(stopped: Stopped) -> Lack | None:
    return Lack(LackKind.PROCESS) if stopped.failure.kind is FailureKind.PROCESSES else None
