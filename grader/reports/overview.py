"""The class at a glance. It names no student, but it quotes wrong answers, so it is for staff."""

from collections.abc import Mapping

from markupsafe import Markup

from grader.reports import plots
from grader.reports.markup import templates
from grader.results import VERDICT_LABELS
from grader.review.statistics import BANDS, ClassStatistics
from grader.spec import Assignment, translate


def overview_body(statistics: ClassStatistics, links: Mapping[str, str]) -> Markup:
    """`links` has an address for each part, or for none."""
    template = templates().get_template("overview_body.html")
    return Markup(
        template.render(
            stats=statistics, links=links, plots=plots, bands=BANDS, labels=VERDICT_LABELS
        )
    )


def overview_page(assignment: Assignment, statistics: ClassStatistics) -> str:
    return staff_report(assignment, "The class", overview_body(statistics, {}))


def staff_report(assignment: Assignment, heading: str, body: Markup) -> str:
    """A self-contained page around one of the bodies that the staff pages show too."""
    title = translate(assignment.title, assignment.language)
    return templates().get_template("report.html").render(title=title, heading=heading, body=body)
