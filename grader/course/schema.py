"""The JSON Schemas of grader.yaml and of a spec. `grader schema` publishes them."""

from collections.abc import Mapping, Sequence
from typing import Any

from grader.questions import TYPES
from grader.questions.base import TEXT_SCHEMA

Schema = dict[str, Any]

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_POSITIVE = {"type": "number", "exclusiveMinimum": 0}
_STRINGS = {"type": "array", "items": {"type": "string"}}
_LANGUAGE = {"type": "string", "description": "The language code of prompts and hints."}
_LIBRARIES = _STRINGS | {"description": "Packages that students use, as pip names them."}
_NAME = {
    "type": "string",
    "pattern": r"^[^\W\d]\w*$",
    "description": "A name is letters, digits and underscores, as in Python.",
}
_ID = {
    "type": ["string", "integer"],
    "pattern": r"^\w[\w.-]*$",
    "description": "An id is letters, digits, dots, dashes and underscores.",
}


def record(properties: Mapping[str, Any], required: Sequence[str] = ()) -> Schema:
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(required),
        "additionalProperties": False,
    }


_LIMITS = record(
    dict.fromkeys(["statement_seconds", "total_seconds", "call_seconds"], _POSITIVE)
    | {"memory_mb": {"type": "integer", "minimum": 64}}
    | dict.fromkeys(["output_mb", "disk_mb"], _POSITIVE)
)

_TIME = {"type": "string", "description": "With its zone: 2027-03-04 23:59 Europe/Budapest."}
_PERCENT = {"type": "number", "minimum": 0, "maximum": 100}
_LATE = record(
    {
        "grace_minutes": {"type": "number", "minimum": 0, "maximum": 1_000_000},
        "penalty_percent": _PERCENT,
        "per": {"enum": ["day", "hour", "once"], "description": "Each one that has begun."},
        "of": {"enum": ["score", "max_score"], "description": "What the percentage is of."},
        "max_penalty_percent": _PERCENT,
        "closes": _TIME,
        "charged_by": {"enum": ["grader", "lms"], "description": "Who deducts the penalty."},
        "attempt": {"enum": ["last", "last_on_time", "first", "best"]},
    }
)

_ASSIGNMENT = record(
    {
        "title": TEXT_SCHEMA,
        "exercises": {"type": "array", "items": _ID, "minItems": 1, "uniqueItems": True},
        "language": _LANGUAGE,
        "libraries": _LIBRARIES,
        "practice": {"type": "boolean", "description": "The server gives results at once."},
        "max_attempts": {"type": "integer", "minimum": 1},
        "variants": {"type": "boolean", "description": "False gives everyone the specs' `data`."},
        "deadline": _TIME,
        "late": _LATE,
        "extensions": {"type": "object", "additionalProperties": _TIME},
        "lms_column": {
            "type": ["string", "integer"],
            "description": "The title or id of its column in the LMS's gradebook.",
        },
    },
    ["exercises"],
)

COURSE = _DIALECT | record(
    {
        "title": TEXT_SCHEMA,
        "language": _LANGUAGE,
        "libraries": _LIBRARIES,
        "limits": _LIMITS,
        "lms_timezone": {"type": "string", "description": "The zone of the times in exports."},
        "server": record(
            {
                "url": {"type": "string", "description": "Where handouts send submissions."},
                "max_upload_mb": _POSITIVE,
                "submissions_per_minute": _POSITIVE,
            }
        ),
        "assignments": {
            "type": "object",
            "minProperties": 1,
            "propertyNames": _ID,
            "additionalProperties": _ASSIGNMENT,
        },
    },
    ["assignments"],
)

_COMMON_KEYS = {
    "name": _NAME,
    "type": {"enum": sorted(TYPES)},
    "points": {"type": "number", "minimum": 0},
    "prompt": TEXT_SCHEMA,
}
_PART = {
    "type": "object",
    "properties": {"type": _COMMON_KEYS["type"]},
    "required": ["type"],
    "allOf": [
        {
            "if": {"properties": {"type": {"const": name}}, "required": ["type"]},
            "then": record(_COMMON_KEYS | dict(kind.OPTIONS), ["name", "points", *kind.REQUIRED]),
        }
        for name, kind in TYPES.items()
    ],
}
_VARIANT = record(
    {
        "integers": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
        "choose": {"type": "array", "minItems": 1},
        "shape": {"type": "array", "items": {"type": "integer", "minimum": 1, "maximum": 100}},
        "formula": {"type": "string"},
    }
) | {"type": ["object", "array"], "minItems": 1}

EXERCISE = _DIALECT | record(
    {
        "title": TEXT_SCHEMA,
        "prompt": TEXT_SCHEMA,
        "parts": {"type": "array", "items": _PART, "minItems": 1},
        "data": {"type": "object", "propertyNames": _NAME},
        "variants": {"type": "object", "propertyNames": _NAME, "additionalProperties": _VARIANT},
        "constraints": _STRINGS,
        "forbid": record(dict.fromkeys(["calls", "imports", "imports_except"], _STRINGS)),
        "files": _STRINGS,
        "given": {"type": "string", "description": "Code that runs before the student's."},
        "limits": _LIMITS,
    },
    ["title", "parts"],
)
