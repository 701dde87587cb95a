"""The files that every grading run writes."""

from collections.abc import Sequence

from grader.course.papers import Papers
from grader.reports.feedback import FeedbackPages, file_stem
from grader.reports.output import Output
from grader.reports.overview import overview_page
from grader.reports.tables import grades_csv, results_json
from grader.results import StudentResult


def write_class_reports(output: Output, papers: Papers, results: Sequence[StudentResult]) -> None:
    pages = FeedbackPages(papers.assignment, papers.data_for)
    for result in results:
        output.write(f"feedback/{file_stem(result.id)}.html", pages.render(result).encode())
    output.write("grades.csv", grades_csv(results, list(results[0].parts)))
    output.write("results.json", results_json(papers.assignment.name, results))
    output.write("overview.html", overview_page(papers.assignment, results).encode())
