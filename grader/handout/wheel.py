"""The wheel that students install. The full one would give them the shipped course's key."""

import base64
import hashlib
import re
from functools import cache
from importlib import metadata
from pathlib import Path

from grader.handout.zips import zipped
from grader.messages.languages import compiled, languages

_PACKAGE = Path(__file__).parents[1]
_FOLDERS = ("algebra", "cli", "course", "grading", "handout", "intake", "questions", "sandbox")
_COMMANDS = ("__init__", "check", "submit", "results", "logout", "completion")
_LIBRARIES = {
    *("beautifulsoup4", "charset-normalizer", "click", "httpx", "ipython", "jinja2", "lark"),
    *("mpmath", "msgpack", "nbformat", "numpy", "packaging", "pytest", "pyyaml"),
}


def student_wheel() -> tuple[str, bytes]:
    """Return its file name and content, made from the grader that is running."""
    installed = _installed()
    stem = f"exercise_grader-{installed['Version']}"
    headers = ["Metadata-Version: 2.1"]
    headers += (f"{key}: {installed[key]}" for key in ("Name", "Version", "Requires-Python"))
    for requirement in installed.get_all("Requires-Dist") or ():
        name = re.split(r"[^\w-]", requirement)[0].lower()
        if name in _LIBRARIES and "extra" not in requirement:
            # A hosted notebook may stop working if its own, older IPython is replaced.
            headers.append(f"Requires-Dist: {name if name == 'ipython' else requirement}")
    information = {
        "METADATA": "\n".join(headers) + "\n",
        "WHEEL": "Wheel-Version: 1.0\nGenerator: grader\n"
        "Root-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "[console_scripts]\ngrader = grader.cli:main\n",
    }
    files = {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in _sources()}
    files |= {f"grader/messages/catalogues/{code}.mo": compiled(code) for code in languages()}
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in information.items()}
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_hash(content)},{len(content)}" for name, content in files.items()]
    files[record] = "\n".join([*lines, f"{record},,\n"]).encode()
    return wheel_name(), zipped(files)


def wheel_name() -> str:
    return f"exercise_grader-{_installed()['Version']}-py3-none-any.whl"


def least_python() -> str:
    return _installed()["Requires-Python"].removeprefix(">=")


@cache
def _installed() -> metadata.PackageMetadata:
    return metadata.metadata("exercise-grader")


def _sources() -> list[Path]:
    paths = [*_PACKAGE.glob("*.py"), *_PACKAGE.glob("student/templates/*")]
    for name in (*_FOLDERS, "messages", "student"):
        paths += _PACKAGE.glob(f"{name}/**/*.py")
    return sorted(p for p in paths if p.parent.name != "commands" or p.stem in _COMMANDS)


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
