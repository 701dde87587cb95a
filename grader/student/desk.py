"""One run of the self-check, from a path to a report."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from grader.sandbox.local import LocalHost
from grader.student.locate import find_course

if TYPE_CHECKING:
    from grader.handout.public import PublicCourse
    from grader.student.report import Report


@dataclass(frozen=True)
class Checked:
    public: "PublicCourse"
    folder: Path  # of the work
    files: dict[str, bytes]
    report: "Report"


def check_path(
    path: Path, course: Path, assignment: str | None, open_notebook: bytes | None = None
) -> Checked:
    with LocalHost() as host:
        public, data = find_course(path, course, assignment)
        from grader.student.check import check_work
        from grader.student.gather import gather

        gathered = gather(path, public, open_notebook)
        report = check_work(public, data, gathered, host.start)
    return Checked(public, path if path.is_dir() else path.parent, gathered.files, report)
