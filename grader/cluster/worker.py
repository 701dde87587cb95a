"""What runs on a Dask worker. It needs no file but those that it is sent."""

import platform
import threading
import weakref
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

from grader.course.numbers import Numbers
from grader.course.papers import Papers
from grader.errors import GraderError, SandboxError
from grader.grading.basis import Basis, code_digest
from grader.grading.engine import Engine, Graded, Job
from grader.sandbox.host import Sandbox
from grader.sandbox.policy import import_path
from grader.sandbox.process import Allowance, Process, Reply, Request
from grader.sandbox.temporary import TemporaryFolder
from grader.spec import Limits

# Those whose version can change what a student's code returns, or how it is read.
_LIBRARIES = "numpy scipy pandas matplotlib seaborn scikit-learn sympy torch ipython lark mpmath"

# References and judges are not thread-safe, so a thread lets go only to wait for student code.
_judging = threading.Lock()


@dataclass(eq=False)
class Parcel:
    """A course, as it is sent to each worker."""

    numbers: Numbers  # with the assignment
    files: dict[str, bytes]
    only: Collection[str]
    private: list[Path]  # on the sender's disk, which a worker may share
    basis: Basis
    versions: dict[str, str]


def versions(declared: Iterable[str] = ()) -> dict[str, str]:
    found = {"Python": platform.python_version(), "grader": code_digest()}
    for library in (*_LIBRARIES.split(), *declared):
        installed = metadata.distributions(name=library, path=import_path())
        found[library] = next((one.version for one in installed), "missing")
    return found


def objection(expected: dict[str, str]) -> str:
    """Say why this worker may not grade, if it may not."""
    own = versions(expected.keys() - {"Python", "grader"})
    if differing := [name for name in expected if own.get(name) != expected[name]]:
        return "; ".join(f"its {n} is {own.get(n)}, not {expected[n]}" for n in differing)
    try:
        with Sandbox([]) as sandbox:
            sandbox.start(frozenset(), Limits()).close()
    except SandboxError as error:
        return str(error)
    return ""


@contextmanager
def _waiting() -> Iterator[None]:
    _judging.release()
    try:
        yield
    finally:
        _judging.acquire()


class _Yielding:
    """A process that lets other threads judge while it runs."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self.seconds_used = 0.0

    def ask(self, requests: list[Request], allowance: Allowance) -> Reply:
        try:
            with _waiting():
                return self.process.ask(requests, allowance)
        finally:
            self.seconds_used = self.process.seconds_used

    def close(self) -> None:
        self.process.close()


class _Unpacked:
    """A parcel made ready on this worker, with a sandbox for each thread."""

    def __init__(self, parcel: Parcel) -> None:
        if reason := objection(parcel.versions):
            raise GraderError(f"The worker on {platform.node()} is refused: {reason}")
        self.resources = ExitStack()
        # Dask drops the parcel when the run ends, however it ends.
        weakref.finalize(parcel, self.resources.close)
        root = self.resources.enter_context(closing(TemporaryFolder())).path
        for name, content in parcel.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        self.assignment = replace(parcel.numbers.assignment, root=root)
        self.private = [root, *parcel.private]
        self.sandboxes: dict[int, Sandbox] = {}
        papers = Papers(self.assignment, numbers=parcel.numbers)
        self.engine = Engine(papers, self._start, parcel.only)
        self.engine.basis = parcel.basis

    def _start(self, libraries: frozenset[str], limits: Limits) -> Process:
        if (thread := threading.get_ident()) not in self.sandboxes:
            sandbox = Sandbox(self.private, self.assignment.data_files)
            self.sandboxes[thread] = self.resources.enter_context(sandbox)
        with _waiting():
            return _Yielding(self.sandboxes[thread].start(libraries, limits))


_ready: weakref.WeakKeyDictionary[Parcel, _Unpacked] = weakref.WeakKeyDictionary()


def grade(parcel: Parcel, job: Job) -> Graded:
    with _judging:
        if parcel not in _ready:
            _ready[parcel] = _Unpacked(parcel)
        return _ready[parcel].engine.grade(job)
