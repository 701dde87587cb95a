"""From a path to the work that is there, and to the report on it."""

from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import GraderError
from grader.handout.public import PublicCourse
from grader.messages import Message
from grader.sandbox.local import LocalHost
from grader.student.gather import Gathered, gather
from grader.student.locate import find_course
from grader.student.report import Report
lazy from grader.student.check import check_work  # slow to import: the host starts meanwhile


@dataclass(frozen=True)
class Desk:
    public: PublicCourse
    data: Path  # the folder of the course's data files
    folder: Path  # of the work
    gathered: Gathered

    def check(self, host: LocalHost) -> Report:
        report = check_work(self.public, self.data, self.gathered, host.start)
        return replace(report, language=self.public.language)


def open_desk(
    path: Path, course: Path, assignment: str | None, open_notebook: Path | None = None
) -> Desk:
    """`open_notebook` has what Colab's browser gave, which may be nothing."""
    public, data = find_course(path, course, assignment)
    folder = path if path.is_dir() else path.parent
    notebook = open_notebook.read_bytes() if open_notebook else None
    if notebook == b"":
        raise GraderError(
            Message(
                "Colab did not hand over the notebook. Try again; or download it, upload it as a "
                'file, and give its name: grader.check("my.ipynb").'
            )
        )
    return Desk(public, data, folder, gather(path, public, notebook))
