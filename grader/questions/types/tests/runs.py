"""Runs tests against the code in a session, passing the bridge's messages to and fro."""

import signal
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from grader.questions.types.tests.pytest_process import PytestProcess, pytest_process
from grader.questions.types.tests.records import SHARED, Collected, Fault, Order, Permits
from grader.questions.types.tests.suite import Suite
from grader.sandbox.failures import Failure, FailureKind, Lack, LackKind, Stopped
from grader.sandbox.process import MEGABYTE, Allowance, Disturbed
from grader.sandbox.replies import read_reply
from grader.sandbox.session import Session
from grader.spec import Limits

_REPLY_BYTES = 33 * MEGABYTE
_LEAST_OWN_SECONDS = 2


class Subject(NamedTuple):
    """The code under test."""

    session: Session
    main: str  # the program whose folder is the working one
    modules: Mapping[str, str]  # name -> path, or nothing for the program itself


class Loss(NamedTuple):
    """Why a test did not pass."""

    fault: Fault = Fault()
    failure: Failure | None = None  # of the student's code
    lack: Lack | None = None


@dataclass
class Outcomes:
    results: dict[str, Loss | None] = field(default_factory=dict)  # by key; None for a pass
    broken: dict[str, Loss] = field(default_factory=dict)  # files that could not be collected
    collected: list[Collected] = field(default_factory=list)
    # The files that pass data to the code as they are collected, each with where it first does.
    eager: dict[str, tuple[str, int]] = field(default_factory=dict)
    permits: Permits = field(default_factory=Permits)
    slowest_seconds: float = 0


class Loading(NamedTuple):
    unloaded: Loss | None = None  # why the modules could not be imported at all
    skipped: Failure | None = None  # of the first top-level statement that failed


def load(subject: Subject, limits: Limits) -> Loading:
    """Import the modules, and make the bridge ready for a new run."""
    session = subject.session
    request = ("test", "open", subject.main, dict(subject.modules))
    try:
        said, lack, _ = session.exchange(request, Allowance(limits.statement_seconds, limits))
        match said:
            case "message", b"":
                return Loading()
            case "skipped", raised:
                return Loading(skipped=_failure_in(raised, session, limits))
        return Loading(Loss(failure=_failure_in(said, session, limits), lack=lack))
    except Stopped as stopped:
        session.close()
        return Loading(_stopped(stopped), stopped.failure)


def _failure_in(said: Any, session: Session, limits: Limits) -> Failure:
    if not isinstance(failure := read_reply(said, limits, session.locate), Failure):
        raise Stopped.garbled()
    return failure


def _stopped(stopped: Stopped) -> Loss:
    is_lack = stopped.failure.kind is FailureKind.PROCESSES
    return Loss(failure=stopped.failure, lack=Lack(LackKind.PROCESS) if is_lack else None)


class Runs:
    """After a test that stops either process, two new ones go on with the other tests."""

    def __init__(
        self, suite: Suite, subject: Subject, limits: Limits, permits: Permits | None
    ) -> None:
        self.suite, self.subject, self.limits, self.permits = suite, subject, limits, permits
        self.outcomes = Outcomes()
        self.seconds_left = limits.total_seconds
        self.current = ""  # the test that is running, or the file that is being collected
        self.spent = 0.0  # by the student's code, on that
        self.lack: Lack | None = None

    def collect(self) -> None:
        self._run(list(self.suite.paths), frozenset())

    def run(self, tests: Collection[Collected], until_a_loss: bool = False) -> None:
        results, broken = self.outcomes.results, self.outcomes.broken
        while left := [one for one in tests if one.key not in results]:
            if until_a_loss and any(results.values()):
                return
            paths = [path for path in dict.fromkeys(one.path for one in left) if path not in broken]
            loss: Loss | None = None
            if self.seconds_left <= 0:
                loss = Loss(failure=Failure(FailureKind.NO_TIME_LEFT, self.limits.total_seconds))
            elif paths and not self._run(paths, frozenset(one.key for one in left)):
                continue
            for one in (one for one in left if one.key not in results):
                results[one.key] = loss or broken.get(one.path) or Loss()

    def _run(self, paths: list[str], wanted: frozenset[str]) -> bool:
        """Return whether the run came to its end."""
        if loss := load(self.subject, self.limits).unloaded:
            self.outcomes.broken |= dict.fromkeys(paths, loss)
            return True
        suite, process = self.suite, pytest_process()
        order = Order(
            suite.digest,
            None if suite.digest in process.digests else dict(suite.files),
            suite.libraries,
            paths,
            wanted,
            tuple(self.subject.modules),
            self.permits,
            dict(suite.data),
            suite.seed,
            max(self.limits.call_seconds, _LEAST_OWN_SECONDS),
            2 * self.limits.memory_mb,
        )
        process.digests.add(suite.digest)
        self.current = ""
        try:
            process.channel.send(order)
            loss = self._follow(process, order)
        except BaseException as error:
            process.close()
            if isinstance(error, EOFError | OSError):
                raise Disturbed("The process that runs the tests has ended.") from error
            raise
        if loss:
            self.subject.session.close()
            self._record(loss)
        return not loss

    def _follow(self, process: PytestProcess, order: Order) -> Loss | None:
        """Return what cut the run short, if anything did."""
        channel, loss, is_done = process.channel, None, False
        while True:
            match channel.receive():
                case "begin", key:
                    self.current, self.spent, self.lack = key, 0, None
                case "relay", message:
                    reply = self._relay(message)
                    loss = reply if isinstance(reply, Loss) else None
                    channel.send(None if loss else reply)
                case "end", fault:
                    self._record(fault and self._loss_for(fault))
                case "collected", tests:
                    self.outcomes.collected += tests
                case "eager", place:
                    self.outcomes.eager.setdefault(self.current, place)
                case "give up", fault:
                    loss = self._loss_for(fault)
                case "done", permits:
                    self.outcomes.permits.add(permits or Permits())
                    is_done = True
                case "died", status:
                    process.close()
                    return self._died(status, order)
                case _:
                    return loss if loss or is_done else self._died(0, order)
            if (loss or is_done) and not hasattr(signal, "SIGPROF"):  # there is no fork either
                process.close()
                return loss

    def _died(self, status: int, order: Order) -> Loss:
        if not self.current or status == -signal.SIGKILL:
            raise Disturbed(f"The process that runs the tests has ended ({status}).")
        if status == -signal.SIGALRM:  # by the clock, so the machine's load may be the cause
            self.seconds_left -= order.seconds
            return Loss(Fault(uncarried="The test kept waiting, and was stopped."))
        if status != -signal.SIGPROF:
            return Loss(Fault(uncarried=f"The test ended pytest's process ({status})."))
        self.seconds_left -= order.seconds
        return Loss(failure=Failure(FailureKind.TIME, order.seconds))

    def _relay(self, message: bytes) -> bytes | Loss:
        limits = self.limits
        allowance = Allowance(limits.call_seconds - self.spent, limits, _REPLY_BYTES)
        try:
            said, lack, seconds = self.subject.session.exchange(
                ("test", "relay", message), allowance
            )
            self.spent += seconds
            self.lack = self.lack or lack
            match said:
                case "message", bytes(reply):
                    return reply
                case "uncarried", str(what):
                    return Loss(Fault(uncarried=what[:200]))
            _failure_in(said, self.subject.session, limits)
            raise Stopped.garbled()
        except Stopped as stopped:
            if stopped.failure.kind is FailureKind.TIME:
                self.spent = limits.call_seconds
                stopped.failure = replace(stopped.failure, limit=limits.call_seconds)
            return _stopped(stopped)

    def _loss_for(self, fault: Fault) -> Loss:
        failure = None
        try:
            if fault.raised:
                failure = _failure_in(fault.raised, self.subject.session, self.limits)
            elif fault.is_too_large:
                failure = Failure(FailureKind.RESULT)
        except Stopped as stopped:
            failure = stopped.failure
        return Loss(fault, failure, self.lack)

    def _record(self, loss: Loss | None) -> None:
        self.seconds_left -= self.spent
        self.outcomes.slowest_seconds = max(self.outcomes.slowest_seconds, self.spent)
        if self.current not in (SHARED, *self.suite.paths):
            self.outcomes.results[self.current] = loss
        elif loss:
            for path in self.suite.paths if self.current == SHARED else [self.current]:
                self.outcomes.broken.setdefault(path, loss)
