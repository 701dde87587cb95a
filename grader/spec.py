"""A course as its YAML files describe it. Nothing here holds a key."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

STATE = ".grader"

# Markdown, or a mapping from language code to Markdown.
Text = str | Mapping[str, str]


def translate(text: Text, language: str) -> str:
    """Pick the language, else English, else the first translation."""
    if isinstance(text, str):
        return text
    return text.get(language) or text.get("en") or next(iter(text.values()))


@dataclass(frozen=True)
class Limits:
    statement_seconds: float = 10  # CPU time of one top-level statement
    total_seconds: float = 120  # CPU time of all top-level statements together
    call_seconds: float = 5  # CPU time of one function, on its shown or its hidden cases
    memory_mb: int = 1024
    output_mb: float = 10
    disk_mb: float = 100

    @classmethod
    def widest(cls, limits: Iterable[Self]) -> Self:
        every = list(limits)
        return cls(*(max(getattr(one, key.name) for one in every) for key in fields(cls)))


@dataclass(frozen=True)
class Part:
    name: str
    type: str
    points: float
    prompt: Text = ""
    options: Mapping[str, Any] = field(default_factory=dict)  # the keys of its question type
    where: str = field(default="", compare=False, repr=False)  # its file and line, for errors


@dataclass(frozen=True)
class Forbid:
    calls: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    imports_except: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Exercise:
    id: str
    title: Text
    prompt: Text
    parts: tuple[Part, ...]
    limits: Limits = Limits()
    data: Mapping[str, Any] = field(default_factory=dict)
    variants: Mapping[str, Any] = field(default_factory=dict)  # empty where all get `data`
    constraints: tuple[str, ...] = ()
    forbid: Forbid | None = None
    files: tuple[str, ...] = ()  # data files under exercises/ that student code may read
    given: str = ""  # code that runs before each of the student's files


@dataclass(frozen=True)
class Assignment:
    name: str
    title: Text
    exercises: tuple[Exercise, ...]
    root: Path  # the course folder
    language: str = "en"
    settings: Mapping[str, Any] = field(default_factory=dict)  # its mapping in grader.yaml
    libraries: tuple[str, ...] = ()  # the packages that student code may rely on, as pip names them

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.name: part for exercise in self.exercises for part in exercise.parts}

    @cached_property
    def limits(self) -> Limits:
        """The limits on top-level code, which serves all the exercises at once."""
        return Limits.widest(exercise.limits for exercise in self.exercises)

    @property
    def state(self) -> Path:
        return self.root / STATE

    @property
    def data_files(self) -> dict[str, Path]:
        names = (name for exercise in self.exercises for name in exercise.files)
        return {name: self.root / "exercises" / name for name in names}


@dataclass(frozen=True)
class Course:
    root: Path
    title: Text
    assignments: Mapping[str, Mapping[str, Any]]  # name -> its mapping in grader.yaml
    settings: Mapping[str, Any]  # the whole of grader.yaml

    @property
    def state(self) -> Path:
        """The folder of everything that lasts between commands."""
        return self.root / STATE
