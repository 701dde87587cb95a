"""What the grader and its pytest process tell each other. Both are trusted."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

# A step that would hand the test's data to the student's object, or take that object's word:
# the outermost function of the tests, the file, line and instruction, and what is asked.
Step = tuple[str, str, int, int, str]
Export = tuple[str, str, str]  # a name; and if a library has it, the module and its name there

MARKS = ("points", "shown", "hidden", "public", "after", "hint")
SHARED = "conftest.py"  # stands for all that is collected outside the files of tests


@dataclass
class Permits:
    """What the reference needed. A student's objects are allowed no more."""

    steps: set[Step] = field(default_factory=set)
    exports: dict[str, tuple[Export, ...]] = field(default_factory=dict)  # by module
    data_names: set[str] = field(default_factory=set)  # the attributes of plain data
    needed: set[tuple[str, str]] = field(default_factory=set)  # modules, and names in them

    def add(self, other: Permits) -> None:
        self.steps |= other.steps
        self.exports |= other.exports
        self.needed |= other.needed
        self.data_names |= other.data_names


class Order(NamedTuple):
    """One run of pytest."""

    digest: str  # of the suite's files
    files: dict[str, bytes] | None  # unless they were sent before
    libraries: frozenset[str]
    paths: list[str]  # to collect
    wanted: frozenset[str]  # the keys of the tests to run
    modules: tuple[str, ...]
    permits: Permits | None  # None allows everything, and records it
    data: dict[str, Any]
    seed: int
    seconds: float  # of the test process's own CPU time, for one test
    memory_mb: int


class Collected(NamedTuple):
    key: str  # the same for every student, which a parameter's id need not be
    path: str
    function: str  # with its class, if any
    name: str  # with its parameters' ids too
    line: int
    marks: dict[str, tuple[Any, ...]]  # the arguments of the grader's own marks
    unknown_marks: tuple[str, ...] = ()  # that neither pytest nor a conftest.py registers


class Fault(NamedTuple):
    """Why a test did not pass, or a file could not be collected."""

    text: str = ""
    path: str = ""
    line: int = 0
    source: str = ""  # that line
    raised: Any = None  # the student's exception as their process describes it; untrusted
    absent: str = ""  # a name that the tests import, and the student's code lacks
    uncarried: str = ""  # what the bridge could not do
    is_skip: bool = False
    is_too_large: bool = False
