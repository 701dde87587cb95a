"""Writes all the files of a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.archive import write_zip
from grader.course.papers import Papers
from grader.gradebook.update import Update
from grader.intake.sources import Source
from grader.lms.upload import Upload
from grader.notices import FAILURES, Kind, Notice
from grader.reports.ci import junit_xml, summary_markdown
from grader.reports.cores import meanwhile
from grader.reports.feedback import FeedbackPages, file_stem
from grader.reports.notices import attention_csv
from grader.reports.output import Output, output_folder
from grader.reports.overview import overview_page
from grader.reports.summary import grader_errors
from grader.reports.tables import grades_csv, results_json
from grader.results import StudentResult
from grader.spec import Assignment, translate


@dataclass
class Outcome:
    update: Update
    remarks: list[str]  # about the run as a whole
    notices: list[Notice]
    written: list[str] = field(default_factory=list)  # the main files

    @property
    def needs_attention(self) -> bool:
        failed = any(notice.kind in FAILURES for notice in self.notices)
        return failed or bool(grader_errors(self.update.results))


def write_outputs(
    out: Path,
    papers: Papers,
    outcome: Outcome,
    upload: Upload | None,
    feedback_names: Mapping[str, str],
    notebooks: Sequence[Source],
    jobs: int | None,
) -> None:
    results, any_returned = outcome.update.results, any(feedback_names.values())
    with output_folder(out) as output:
        outcome.written += ["grades.csv", "results.json", "overview.html", "feedback/"]
        if notebooks:
            from grader.reports.notebooks import write_annotated_notebooks

            write_annotated_notebooks(output, papers, notebooks, results, jobs)
            outcome.written.append("notebooks/")
        if upload:
            output.write("upload.csv", upload.content())
            outcome.written.append("upload.csv")
        # A page shows its total, so a held student's page is held too.
        final = [result for result in results if not result.held and any_returned]
        detail = "the LMS takes no feedback file for it in bulk; its page is in feedback/"
        outcome.notices += (
            Notice(Kind.CHECK, r.id, r.name, detail) for r in final if not feedback_names[r.id]
        )
        with meanwhile(
            lambda: _write_pages(Output(out), papers, results), len(results), jobs
        ) as pages:
            _write_class_reports(output, papers.assignment, outcome)
            output.staged |= pages()
        if any_returned:
            files = (
                (name, output.read(_page_name(r))) for r in final if (name := feedback_names[r.id])
            )
            write_zip(Path(output.path("feedback.zip")), files)
            outcome.written.append("feedback.zip")


def _page_name(result: StudentResult) -> str:
    return f"feedback/{file_stem(result.id)}.html"


def _write_pages(
    output: Output, papers: Papers, results: Sequence[StudentResult]
) -> dict[str, str]:
    pages = FeedbackPages(papers.assignment, papers.data_for)
    for result in results:
        output.write(_page_name(result), pages.render(result).encode())
    return output.staged


def _write_class_reports(output: Output, assignment: Assignment, outcome: Outcome) -> None:
    results, notices = outcome.update.results, outcome.notices
    title = translate(assignment.title, assignment.language)
    output.write("grades.csv", grades_csv(results, list(results[0].parts)))
    output.write("results.json", results_json(assignment.name, results))
    output.write("overview.html", overview_page(assignment, results).encode())
    output.write("attention.csv", attention_csv(notices))
    output.write("junit.xml", junit_xml(assignment.name, results, notices))
    output.write("summary.md", summary_markdown(title, results, outcome.remarks, notices))
    if errors := grader_errors(results):
        output.write("errors.txt", "\n\n".join([*errors, ""]).encode(errors="replace"))
