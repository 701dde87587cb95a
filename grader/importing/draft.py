"""An assignment that is yet to be written into a course."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from grader.course.load import CONFIG, load_course
from grader.course.secret import SECRET, write_secret
from grader.errors import GraderError
from grader.text import decode

IGNORED = (".grader/", "out/", "autograder.zip", "tokens.csv", "__pycache__/")


@dataclass
class Draft:
    """It has one exercise, of the same name."""

    name: str
    spec: dict[str, Any]
    files: dict[str, bytes]  # by path in the course
    spare_data: dict[str, bytes] = field(default_factory=dict)  # which the solution may need too
    notes: list[str] = field(default_factory=list)  # guesses that the author should look at
    remarks: list[str] = field(default_factory=list)  # on the tests, as `verify` makes them

    @property
    def spec_file(self) -> str:
        return f"exercises/{self.name}.yaml"

    def config_for(self, root: Path) -> str:
        """The course's grader.yaml with this in it. Refuses if anything would be overwritten."""
        config = _with_assignment(root, self.name)
        own = (self.spec_file, f"reference_solutions/{self.name}", f"exercises/{self.name}")
        for name in (*own, f"reference_solutions/{self.name}.py"):
            if os.path.lexists(root / name):
                raise GraderError(f"{root / name} already exists. Rename the folder to import.")
        _refuse_others(root, self.files | self.data_files(self.spare_data))
        return config

    def write(self, root: Path) -> None:
        config = self.config_for(root)
        is_new = not (root / CONFIG).exists()
        self.write_exercise(root)
        (root / CONFIG).write_text(config, "utf-8", newline="")
        if is_new:
            with (root / ".gitignore").open("a") as ignored:
                ignored.write("\n".join(["", *IGNORED, ""]))
            if not (root / SECRET).exists():
                write_secret(root)

    def write_exercise(self, root: Path) -> None:
        spec = yaml.safe_dump(
            self.spec, sort_keys=False, allow_unicode=True, default_flow_style=None
        )
        for name, content in (self.files | {self.spec_file: spec.encode()}).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)

    @staticmethod
    def data_files(files: dict[str, bytes]) -> dict[str, bytes]:
        return {f"exercises/{name}": content for name, content in files.items()}

    def provide(self, files: dict[str, bytes]) -> None:
        """Give these files to students, and to their code."""
        if files:
            self.spec["files"] = sorted({*self.spec.get("files", ()), *files})
            self.files |= self.data_files(files)


def _refuse_others(root: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        if (path := root / name).exists() and path.read_bytes() != content:
            raise GraderError(f"{path} already exists, with other content. Rename one of them.")


def _with_assignment(root: Path, name: str) -> str:
    """The text of grader.yaml with one more assignment, and all its comments."""
    quoted = yaml.safe_dump([name], default_flow_style=True, allow_unicode=True).strip()
    entry = f"{quoted[1:-1]}: {{exercises: {quoted}}}"
    if not (root / CONFIG).exists():
        return f"assignments:\n  {entry}\n"
    if name in load_course(root).assignments:
        raise GraderError(f"{root / CONFIG} already has an assignment '{name}'.")
    text = decode((root / CONFIG).read_bytes())
    top: Any = yaml.compose(text, yaml.BaseLoader)
    listed = next(value for key, value in top.value if key.value == "assignments")
    end = listed.end_mark.index
    if listed.flow_style:
        return f"{text[: end - 1].rstrip().removesuffix(',')}, {entry}{text[end - 1 :]}"
    return f"{text[:end].rstrip()}\n{' ' * listed.start_mark.column}{entry}\n{text[end:]}"
