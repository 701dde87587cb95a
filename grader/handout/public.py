"""The public part of a course, as the file in each handout holds it."""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from grader.errors import GraderError
from grader.intake.fingerprints import starter_fingerprint
from grader.intake.unpack import HANDOUT
from grader.messages import Message
from grader.spec import Assignment, Exercise, Forbid, Limits, Part

PUBLIC_FILE = HANDOUT
SHEET_FILE = "problems.html"
FORMAT = 2  # earlier ones are still read
DEFAULT_UPLOAD_MB = 20


def damaged(file: str) -> GraderError:
    return GraderError(Message("{file} is damaged. Copy it from the handout again.", file=file))


@dataclass(frozen=True)
class PublicPart:
    name: str
    type: str
    points: float
    options: dict[str, Any]
    details: dict[str, Any]  # what its type makes public of the key

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        details = dict(record)
        name, kind, points, options = map(details.pop, ("name", "type", "points", "options"))
        return cls(name, kind, points, options, details)


@dataclass(frozen=True)
class PublicExercise:
    id: str
    title: str
    parts: list[PublicPart]
    limits: Limits
    forbid: Forbid | None
    files: list[str]
    given: str

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        parts = [PublicPart.from_json(part) for part in record["parts"]]
        forbid: dict[str, Any] = {
            key: tuple(names)
            for key, names in (record["forbid"] or {}).items()
            if names is not None
        }
        built: dict[str, Any] = {
            "parts": parts,
            "limits": Limits(**record["limits"]),
            "forbid": Forbid(**forbid) if forbid else None,
        }
        return cls(**record | built)

    def spec(self) -> Exercise:
        parts = tuple(Part(p.name, p.type, p.points, options=p.options) for p in self.parts)
        return Exercise(
            *(self.id, self.title, "", parts, self.limits),
            forbid=self.forbid,
            files=tuple(self.files),
            given=self.given,
        )


@dataclass(frozen=True)
class PublicCourse:
    assignment: str
    student: str  # the roster id that it was made for; empty if all get the same
    title: str
    language: str
    server: str  # empty if work is handed in through an LMS
    max_upload_mb: float
    exercises: list[PublicExercise]
    starters: dict[str, str] = field(default_factory=dict)  # file name -> `starter_fingerprint`
    libraries: list[str] = field(default_factory=list)
    provided: dict[str, str] = field(default_factory=dict)  # data file -> `file_fingerprint`

    def to_json(self) -> bytes:
        record = asdict(self)
        for part in (part for exercise in record["exercises"] for part in exercise["parts"]):
            part |= part.pop("details")
        return json.dumps({"format": FORMAT} | record, indent=1).encode() + b"\n"

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            record = json.loads(path.read_bytes())
            if record.pop("format") not in range(1, FORMAT + 1):
                raise GraderError(
                    Message("{file} needs the version of grader that came with it.", file=str(path))
                )
            exercises = [PublicExercise.from_json(one) for one in record["exercises"]]
            return cls(**record | {"exercises": exercises})
        except ValueError, TypeError, LookupError, AttributeError, RecursionError:
            raise damaged(str(path)) from None

    @cached_property
    def parts(self) -> dict[str, PublicPart]:
        return {part.name: part for exercise in self.exercises for part in exercise.parts}

    @property
    def data_files(self) -> list[str]:
        return list(dict.fromkeys(name for exercise in self.exercises for name in exercise.files))

    def spec(self) -> Assignment:
        exercises = tuple(exercise.spec() for exercise in self.exercises)
        return Assignment(self.assignment, self.title, exercises, Path(), self.language)

    def is_untouched(self, content: bytes) -> bool:
        return starter_fingerprint(content) in self.starters.values()
