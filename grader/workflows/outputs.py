"""Writes all the files of a run."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from grader.archive import write_zip
from grader.course.papers import Papers
from grader.gradebook.attempts import AttemptKey
from grader.gradebook.book import Gradebook
from grader.gradebook.history import Move
from grader.gradebook.students import id_of
from grader.lms.upload import Upload
from grader.notices import FAILURES, Kind, Notice
from grader.reports.ci import junit_xml, summary_markdown
from grader.reports.cores import meanwhile
from grader.reports.disclosure import for_handing_out
from grader.reports.feedback import FeedbackPages, file_stem
from grader.reports.notices import attention_csv
from grader.reports.output import Output, output_folder
from grader.reports.overview import overview_page
from grader.reports.summary import grader_errors
from grader.reports.tables import grades_csv, results_json
from grader.results import StudentResult
from grader.review.statistics import ClassStatistics, statistics_of
from grader.spec import Assignment, translate
from grader.workflows.rows import ReportRow
from grader.workflows.scoring import Options
lazy from grader.reports.notebooks import write_annotated_notebooks


@dataclass
class RunReport:
    assignment: Assignment
    results: list[StudentResult]  # by id
    moves: list[Move]  # each under its student's id in the reports
    reused: int
    remarks: list[str]  # about the run as a whole
    notices: list[Notice]
    written: list[str] = field(default_factory=list)  # the main files

    @classmethod
    def of(
        cls,
        book: Gradebook,
        rows: Sequence[ReportRow],
        moves: Sequence[Move],
        reused: Container[AttemptKey],
        remarks: list[str],
        notices: list[Notice],
    ) -> Self:
        ids = {row.candidate.student: row.result.id for row in rows}
        moves = [replace(m, student=ids.get(m.student) or id_of(book, m.student)) for m in moves]
        moves.sort(key=lambda move: move.student)
        unchanged = sum(row.attempt.key in reused for row in rows)
        results = [row.result for row in rows]
        return cls(book.assignment, results, moves, unchanged, remarks, notices)

    @cached_property
    def statistics(self) -> ClassStatistics:
        return statistics_of(self.assignment, self.results)

    @property
    def needs_attention(self) -> bool:
        failed = any(notice.kind in FAILURES for notice in self.notices)
        return failed or bool(grader_errors(self.results))


def write_outputs(
    out: Path,
    papers: Papers,
    report: RunReport,
    rows: Sequence[ReportRow],
    upload: Upload | None,
    options: Options,
    notebooks: bool,
    published: bool,
) -> None:
    assignment, jobs = papers.assignment, options.workers
    results = [for_handing_out(row.result, assignment, published=published) for row in rows]
    feedback_names = {row.result.id: row.candidate.feedback_name(row.attempt) for row in rows}
    # A page from part of the assignment shows a partial total, so it is not sent back.
    any_returned = any(feedback_names.values()) and not options.only
    with output_folder(out) as output:
        report.written += ["grades.csv", "results.json", "overview.html", "feedback/"]
        if notebooks:
            write_annotated_notebooks(output, papers, [row.source for row in rows], results, jobs)
            report.written.append("notebooks/")
        if upload:
            output.write("upload.csv", upload.content())
            report.written.append("upload.csv")
        # A page shows its total, so a held student's page is held too.
        final = [result for result in results if not result.held and any_returned]
        detail = "the LMS takes no feedback file for it in bulk; its page is in feedback/"
        report.notices += (
            Notice(Kind.CHECK, r.id, r.name, detail) for r in final if not feedback_names[r.id]
        )
        with meanwhile(
            lambda: _write_pages(Output(out), papers, results), len(results), jobs
        ) as pages:
            _write_class_reports(output, papers.assignment, report)
            output.staged |= pages()
        if any_returned:
            files = (
                (name, output.read(_page_name(r))) for r in final if (name := feedback_names[r.id])
            )
            write_zip(Path(output.path("feedback.zip")), files)
            report.written.append("feedback.zip")


def _page_name(result: StudentResult) -> str:
    return f"feedback/{file_stem(result.id)}.html"


def _write_pages(
    output: Output, papers: Papers, results: Sequence[StudentResult]
) -> dict[str, str]:
    pages = FeedbackPages(papers.assignment, papers.data_for)
    for result in results:
        output.write(_page_name(result), pages.render(result).encode())
    return output.staged


def _write_class_reports(output: Output, assignment: Assignment, report: RunReport) -> None:
    results, notices = report.results, report.notices
    title = translate(assignment.title, assignment.language)
    output.write("grades.csv", grades_csv(results, list(results[0].parts)))
    output.write("results.json", results_json(assignment.name, results))
    output.write("overview.html", overview_page(assignment, report.statistics).encode())
    output.write("attention.csv", attention_csv(notices))
    output.write("junit.xml", junit_xml(assignment.name, results, notices))
    output.write("summary.md", summary_markdown(title, results, report.remarks, notices))
    if errors := grader_errors(results):
        output.write("errors.txt", "\n\n".join([*errors, ""]).encode(errors="replace"))
