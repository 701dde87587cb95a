"""Packs a course and this grader into the zip that Gradescope takes as an autograder."""

import json
import sys
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from grader.archive import write_zip
from grader.course.load import CONFIG
from grader.course.papers import Papers
from grader.course.reference import FOLDER
from grader.course.releases import release_files
from grader.course.roster import ROSTER, load_roster, roster_file
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.following import follow_course
from grader.grading.basis import digest
from grader.grading.libraries import package_name, require_libraries
from grader.lms import gradescope
from grader.lms.export import Export
from grader.reports.written import check_staff_file
from grader.spec import Assignment
from grader.workflows.autograder import SETTINGS
from grader.workflows.identity import require_roster

_SETUP = """\
#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
export DEBIAN_FRONTEND=noninteractive
apt-get update -q
apt-get install -qy --no-install-recommends libseccomp2 python3-venv
# The image's Python may be too old, so uv provides the one that the course was written with.
python3 -m venv "$root/uv"
"$root/uv/bin/pip" install -q uv
export UV_PYTHON_INSTALL_DIR="$root/python"
"$root/uv/bin/uv" venv --no-project --python {python} "$root/venv"
"$root/uv/bin/uv" pip install --compile-bytecode --python "$root/venv/bin/python" \\
    -r "$root/source/requirements.txt"
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
root=$PWD
[ -d "$root/source" ] || root=/autograder
export PATH="$root/venv/bin:$PATH" PYTHONPATH="$root/source/lib" OPENBLAS_NUM_THREADS=1
exec python3 -P -m grader.workflows.autograder "$root"
"""
# Students' notebooks import these. They go along if they are installed here.
_FOR_STUDENTS = ("matplotlib", "pandas", "scikit-learn", "scipy")
_LEFT_OUT = ("__pycache__", "shipped_course")


def write_bundle(
    assignment: Assignment, path: Path, visibility: str, packages: tuple[str, ...] = ()
) -> None:
    check_staff_file(path, "an autograder", _is_bundle)
    require_libraries(assignment)  # so that their versions can be pinned
    papers = Papers(assignment)
    papers.refuse_edited_release()
    papers.paper_for("")  # an author's error shows now, not on the first submission
    roster = load_roster(assignment.root)
    if papers.varies:
        require_roster(Export(gradescope.NAME), roster)
        if lacking := [s.id for s in roster if not any("@" in i for i in (s.email, *s.aliases))]:
            raise GraderError(
                f"Gradescope knows students by email, and {ROSTER} has none for {lacking[0]}."
            )
    with Gradebook(assignment, roster) as book:
        follow_course(book)
        granted = {id: until.isoformat() for id, until in book.policy.extensions.items()}
    settings = {"assignment": assignment.name, "visibility": visibility, "extensions": granted}
    requirements = dict.fromkeys([*_requirements(assignment.libraries), *packages])
    texts = {
        "setup.sh": _SETUP.format(python=f"{sys.version_info.major}.{sys.version_info.minor}"),
        "run_autograder": _RUN,
        "requirements.txt": "".join(f"{line}\n" for line in requirements),
        SETTINGS: json.dumps(settings, indent=1, sort_keys=True) + "\n",
    }
    files = [(name, text.encode()) for name, text in texts.items()]
    for name in (CONFIG, roster_file(assignment.root).name, "exercises", FOLDER):
        files += _files(assignment.root / name, f"course/{name}")
    for record in release_files(assignment.root, assignment.name):
        files += _files(record, f"course/{record.relative_to(assignment.root).as_posix()}")
    files += _files(Path(__file__).parents[1], "lib/grader")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_zip(draft := path.with_name(f".{path.name}.part"), files, ("setup.sh", "run_autograder"))
    with zipfile.ZipFile(draft, "a") as archive:
        archive.comment = _seal(archive)
    draft.replace(path)


def _is_bundle(path: Path) -> bool:
    """Grader 0.2 left no seal, so its bundles are known by their files alone."""
    try:
        with zipfile.ZipFile(path) as archive:
            is_ours = {SETTINGS, "run_autograder"} <= set(archive.namelist())
            return is_ours and archive.comment in (b"", _seal(archive))
    except zipfile.BadZipFile, OSError:
        return False


def _seal(archive: zipfile.ZipFile) -> bytes:
    """It changes when a file in the zip is edited or added."""
    return digest([(one.filename, one.CRC) for one in archive.infolist()]).encode()


def _requirements(declared: tuple[str, ...]) -> Iterator[str]:
    """The versions installed here, so that Gradescope gives the grades that this machine gives."""
    needed = [line for line in metadata.requires("exercise-grader") or () if "extra ==" not in line]
    for line in (*needed, *_FOR_STUDENTS, *declared):
        name = package_name(line)
        try:
            # A build's label, as in PyTorch's 2.4.0+cpu, is not on the public index.
            yield f"{name}=={metadata.version(name).partition('+')[0]}"
        except metadata.PackageNotFoundError:  # it is for Linux only, or it is optional
            yield from [line] if line in needed else []
    yield from (library for library in declared if "[" in library)  # for its extras


def _files(path: Path, name: str) -> Iterator[tuple[str, bytes]]:
    if path.is_file():
        yield name, path.read_bytes()
    elif path.is_dir():
        for inner in sorted(path.iterdir()):
            if not inner.name.startswith(".") and inner.name not in _LEFT_OUT:
                yield from _files(inner, f"{name}/{inner.name}")
