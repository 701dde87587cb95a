"""The audit as a pytest plugin: `pytest grader.yaml` has one test for each exercise."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.errors import GraderError


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # Only when it is named: a grader.yaml found among submissions would be a student's code.
    if file_path.name == "grader.yaml" and parent.session.isinitpath(file_path):
        return CourseFile.from_parent(parent, path=file_path)
    return None


class CourseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from grader.audit.verify import papers_to_audit
        from grader.course.load import load_assignment, load_course

        try:
            course = load_course(self.path.parent)
            for name in course.assignments:
                papers = papers_to_audit(load_assignment(course, name))
                for exercise in papers.assignment.exercises:
                    label = f"{name}-{exercise.id}"
                    yield ExerciseAudit.from_parent(self, name=label, subject=(papers, exercise))
        except GraderError as error:
            raise self.CollectError(str(error)) from None


class ExerciseAudit(pytest.Item):
    def __init__(self, *, subject: tuple[Any, Any], **options: Any) -> None:
        super().__init__(**options)
        self.subject = subject

    def runtest(self) -> None:
        from grader.audit.verify import audit

        report = audit(*self.subject)
        self.add_report_section("call", "audit", "\n".join(report.lines()))
        if report.faults:
            raise GraderError("\n".join(report.faults.values()))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, GraderError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
