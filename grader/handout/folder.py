"""Decides whether handouts may go into a folder, and finds the ones that are there."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from grader.course.releases import RELEASES
from grader.course.roster import Student, id_key
from grader.errors import GraderError
from grader.handout.public import PUBLIC_FILE, PublicCourse
from grader.intake.unpack import WORK_FILE
from grader.reports.output import check_output
from grader.reports.written import HANDOUTS, written_in
from grader.spec import Course

_COURSE_FOLDERS = ("exercises", "reference_solutions", "submissions", RELEASES)


def check_folder(
    course: Course, assignment: str, out: Path, folders: Mapping[str, Student]
) -> None:
    """Someone's work in `out` would be overwritten, or else go out to the class."""
    own = [course.root / name for name in _COURSE_FOLDERS]
    if course.root.is_relative_to(out.resolve()) or any(map(out.resolve().is_relative_to, own)):
        raise GraderError(f"{out} is part of the course itself. Choose a new folder.")
    check_output(out, HANDOUTS)
    for parent in out.resolve().parents:
        if (parent / PUBLIC_FILE).is_file():
            raise GraderError(f"{out} is inside the handout {parent}. Choose a folder beside it.")
    given: set[Path] = set()
    for folder, subfolders, names in os.walk(out):
        subfolders[:] = [n for n in subfolders if n not in (".git", ".github", ".grader-staging")]
        public = PublicCourse.load(Path(folder, PUBLIC_FILE)) if PUBLIC_FILE in names else None
        if public:
            _refuse_other_handout(course, assignment, out, folders, Path(folder), public)
        given.update(Path(folder, name) for name in (public.data_files if public else ()))
        for path in (Path(folder, name) for name in names if _may_be_private(name)):
            if path not in given and not (public and public.is_untouched(path.read_bytes())):
                raise GraderError(
                    f"{path} is not an untouched starter: it may hold answers or grades. "
                    "Move it away, or choose a new folder."
                )


def unrecorded_handouts(root: Path, out: Path) -> Iterator[PublicCourse]:
    """Those that grader 0.2 left in `out`, or in a folder of the course or beside `out`."""
    beside = out.resolve().parent
    for folder in {out.resolve(), beside, *root.glob("*/"), *beside.glob("*/")}:
        written = written_in(folder)
        for name, checksums in written.files.items() if written else ():
            if name.endswith(PUBLIC_FILE) and not checksums:
                with suppress(OSError, GraderError):
                    yield PublicCourse.load(folder / name)


def _refuse_other_handout(
    course: Course,
    assignment: str,
    out: Path,
    folders: Mapping[str, Student],
    place: Path,
    public: PublicCourse,
) -> None:
    alone = folders.get("")
    if public.assignment != assignment and public.assignment in course.assignments:
        held = f"a handout of {public.assignment}"
    elif alone and place != out:
        held = "a folder for each student"
    elif place == out and (not alone or id_key(alone.id) != id_key(public.student)):
        held = f"the handout for {public.student or 'the whole class'}"
    else:
        return
    raise GraderError(f"{out} holds {held}. Choose a new folder, or delete that one.")


def _may_be_private(name: str) -> bool:
    endings = (".zip", "-feedback.html", "grades.csv", "results.json", "tokens.csv")
    return bool(WORK_FILE.search(name)) or name.endswith(endings)
