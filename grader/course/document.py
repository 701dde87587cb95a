"""An author's YAML file, which remembers its lines so that errors can name them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from grader.errors import CourseError
from grader.text import decode, did_you_mean, shorten

MAX_BYTES = 1 << 20
MAX_DEPTH = 30
MAX_NODES = 100_000

KeyPath = Sequence[str | int]

# YAML 1.2, where `no` and `020` mean what they say and `1e-12` is a number.
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"[-+]?\d{1,100}")
_DECIMAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?")
_KINDS = {
    "object": "a mapping",
    "array": "a list",
    "string": "text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "null": "nothing",
}


class Document:
    def __init__(self, root: Path, name: str) -> None:
        self.name = name
        self.lines: dict[tuple[str | int, ...], int] = {(): 1}
        if len(content := (root / name).read_bytes()) > MAX_BYTES:
            raise CourseError(f"{name} is larger than {MAX_BYTES >> 20} MB.")
        self.text = decode(content)
        try:
            self._refuse_deep_nesting()
            self.data = self._build(yaml.compose(self.text, yaml.CBaseLoader), ())
        except yaml.YAMLError as error:
            raise CourseError(self._explain_syntax(error)) from None

    def _refuse_deep_nesting(self) -> None:
        depth = 0
        for event in yaml.parse(self.text, yaml.CBaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise self.error((), f"It is nested more than {MAX_DEPTH} levels deep.")

    def _build(self, node: yaml.Node | None, path: tuple[str | int, ...]) -> Any:
        if node is None:
            return None
        self.lines.setdefault(path, node.start_mark.line + 1)
        if len(self.lines) > MAX_NODES or len(path) > MAX_DEPTH:
            raise self.error((), "Its aliases expand too far.")
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, (*path, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            mapping = {}
            for key, value in node.value:
                name = str(key.value) if isinstance(key, yaml.ScalarNode) else "{...}"
                earlier = self.lines.get((*path, name))
                self.lines[*path, name] = key.start_mark.line + 1
                if name in mapping:
                    raise self.error((*path, name), f"The key is already on line {earlier}.")
                mapping[name] = self._build(value, (*path, name))
            return mapping
        text: str = node.value
        if getattr(node, "style", None):
            return text
        if _INTEGER.fullmatch(text):
            return int(text)
        return float(text) if _DECIMAL.fullmatch(text) else _WORDS.get(text.lower(), text)

    def _explain_syntax(self, error: yaml.YAMLError) -> str:
        mark = getattr(error, "problem_mark", None)
        number = mark.line + 1 if mark else 1
        line = "".join(self.text.splitlines()[number - 1 : number])
        problem = str(getattr(error, "problem", None) or error)
        if "\t" in line:
            fix = "Indent with spaces, not tabs."
        elif "\u00a0" in self.text:
            row = self.text.count("\n", 0, self.text.index("\u00a0")) + 1
            fix = f"Line {row} has a non-breaking space; type an ordinary one."
        elif line.startswith("```"):
            fix = "Remove the ``` lines around the text."
        elif "escape" in problem:
            fix = "Put LaTeX in 'single quotes' or a `|` block."
        elif "mapping values" in problem:
            fix = "Check the indentation, and quote any text that has a colon in it."
        else:
            fix = "Check the indentation, the brackets and the quotes."
        return f"{self.name}, line {number}: not valid YAML: {problem}. {fix}"

    def where(self, path: KeyPath) -> str:
        known = next(
            tuple(path[:n]) for n in range(len(path), -1, -1) if tuple(path[:n]) in self.lines
        )
        key = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
        return f"{self.name}, line {self.lines[known]}" + (f", {key.lstrip('.')}" if key else "")

    def error(self, path: KeyPath, message: str) -> CourseError:
        return CourseError(f"{self.where(path)}: {message}")

    def validate(self, schema: Mapping[str, Any]) -> None:
        errors = jsonschema.Draft202012Validator(schema).iter_errors(self.data)
        # A misspelt key is also a missing one; the misspelling is the more useful to hear of.
        if error := min(errors, key=lambda e: e.validator == "required", default=None):
            raise self._explain(error)

    def _explain(self, error: jsonschema.ValidationError) -> CourseError:
        path = list(error.absolute_path)
        found: Any = error.instance
        wanted: Any = error.validator_value
        schema: Any = error.schema
        shown = shorten(repr(found), 60)
        match error.validator:
            case "additionalProperties":
                key = next(key for key in found if key not in schema["properties"])
                fix = did_you_mean(key, schema["properties"])
                if key.isdecimal() or " " in key:
                    fix = (
                        " Inside {braces} a comma ends a value: quote text, and use decimal points."
                    )
                return self.error([*path, key], f"Unknown key '{key}'.{fix}")
            case "required":
                key = next(key for key in wanted if key not in found)
                return self.error(path, f"The key '{key}' is missing. Add it.")
            case "enum":
                return self.error(path, f"{shown} is not known.{did_you_mean(str(found), wanted)}")
            case "type":
                kinds = [wanted] if isinstance(wanted, str) else wanted
                needed = " or ".join(_KINDS[kind] for kind in kinds)
                if "string" in kinds and isinstance(found, int | float):
                    fix = " Put it in quotes."
                elif "array" in kinds and isinstance(found, str):
                    fix = f" Write [{shorten(found, 40)}]."
                elif "number" in kinds and isinstance(found, str):
                    fix = " Write it without quotes, with a decimal point."
                else:
                    fix = ""
                empty = "It is empty, but" if found is None else f"It is {shown}, but"
                return self.error(path, f"{empty} must be {needed}.{fix}")
            case "pattern" if "description" in schema:
                return self.error(path, f"{shown} does not fit. {schema['description']}")
        return self.error(path, f"{shorten(error.message)}.")
