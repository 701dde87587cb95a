"""Writes all the files of a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.archive import write_zip
from grader.batch.upload import Upload
from grader.course.papers import Papers
from grader.gradebook.update import Update
from grader.intake.sources import Source
from grader.reports.bundle import write_class_reports
from grader.reports.ci import junit_xml, summary_markdown
from grader.reports.feedback import FeedbackPages
from grader.reports.notices import FAILURES, Kind, Notice, attention_csv
from grader.reports.output import Output, output_folder
from grader.reports.summary import grader_errors
from grader.spec import translate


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
    assignment, results = papers.assignment, outcome.update.results
    with output_folder(out) as output:
        write_class_reports(output, papers, results)
        outcome.written += ["grades.csv", "results.json", "overview.html", "feedback/"]
        if notebooks:
            from grader.reports.notebooks import write_annotated_notebooks

            write_annotated_notebooks(output, papers, notebooks, results, jobs)
            outcome.written.append("notebooks/")
        if upload:
            output.write("upload.csv", upload.content())
            outcome.written.append("upload.csv")
        if any(feedback_names.values()):
            _write_feedback_archive(output, papers, outcome, feedback_names)
        if errors := grader_errors(results):
            output.write("errors.txt", "\n\n".join([*errors, ""]).encode(errors="replace"))
        title = translate(assignment.title, assignment.language)
        output.write("attention.csv", attention_csv(outcome.notices))
        output.write("junit.xml", junit_xml(assignment.name, results, outcome.notices))
        output.write(
            "summary.md", summary_markdown(title, results, outcome.remarks, outcome.notices)
        )


def _write_feedback_archive(
    output: Output, papers: Papers, outcome: Outcome, names: Mapping[str, str]
) -> None:
    """A page shows its total, so a held student's page is held too."""
    final = [result for result in outcome.update.results if not result.held]
    detail = "the LMS takes no feedback file for it in bulk; its page is in feedback/"
    outcome.notices += (Notice(Kind.CHECK, r.id, r.name, detail) for r in final if not names[r.id])
    pages = FeedbackPages(papers.assignment, papers.data_for)
    files = ((names[r.id], pages.render(r).encode()) for r in final if names[r.id])
    write_zip(output.path("feedback.zip"), files)
    outcome.written.append("feedback.zip")
