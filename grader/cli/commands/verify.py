import sys
from pathlib import Path

import click

from grader.cli.options import course_options


@click.command("verify")
@click.option("--all", "everything", is_flag=True, help="Audit every assignment.")
@click.option("--only", metavar="EXERCISE,...", help="Audit just these exercises.")
@click.option("--variants", type=click.IntRange(1), default=200, show_default=True, metavar="N")
@course_options
def command(
    everything: bool, only: str | None, variants: int, course: Path, assignment: str | None
) -> None:
    """Audit the exercises: right answers pass, and starters, mistakes and mutants do not.

    \b
    Examples:
      grader verify --all
      grader verify --assignment exam --variants 2000
    """
    from grader.audit.verify import audit, papers_to_audit
    from grader.course.late import assignment_terms
    from grader.course.load import chosen_exercises, load_assignment, load_course
    from grader.course.roster import load_roster

    loaded, failed = load_course(course), False
    load_roster(loaded.root)
    for name in list(loaded.assignments) if everything else [assignment]:
        papers = papers_to_audit(load_assignment(loaded, name))
        assignment_terms(papers.assignment)
        chosen = chosen_exercises(papers.assignment, (only or "").split(","))
        click.secho(papers.assignment.name, bold=True)
        for exercise in papers.assignment.exercises:
            if not chosen or exercise.id in chosen:
                report = audit(papers, exercise, variants)
                click.echo("\n".join(f"  {line}" for line in report.lines()))
                failed |= bool(report.faults)
    sys.exit(failed)
