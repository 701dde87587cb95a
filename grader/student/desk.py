"""From a path to the work that is there, and to the report on it."""

from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import errors_in
from grader.handout.public import PublicCourse
from grader.sandbox.local import LocalHost
from grader.student.gather import Gathered, gather
from grader.student.locate import find_course
from grader.student.report import Report


@dataclass(frozen=True)
class Desk:
    public: PublicCourse
    data: Path  # the folder of the course's data files
    folder: Path  # of the work
    gathered: Gathered

    def check(self, host: LocalHost) -> Report:
        from grader.student.check import check_work  # slow to import: `host` starts meanwhile

        with errors_in(self.public.language):
            report = check_work(self.public, self.data, self.gathered, host.start)
        return replace(report, language=self.public.language)


def open_desk(
    path: Path, course: Path, assignment: str | None, open_notebook: bytes | None = None
) -> Desk:
    public, data = find_course(path, course, assignment)
    folder = path if path.is_dir() else path.parent
    with errors_in(public.language):
        return Desk(public, data, folder, gather(path, public, open_notebook))
