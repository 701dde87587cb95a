"""What is recorded of an assignment as a whole."""

from typing import Any

from grader.gradebook.connection import Database, now
from grader.gradebook.decisions import Topic, in_force, select
from grader.gradebook.history import log


def read_field(db: Database, assignment: str, column: str) -> Any:
    return db.value(f"SELECT {column} FROM assignments WHERE assignment = ?", [assignment])


def write_field(db: Database, assignment: str, column: str, value: object) -> None:
    db.execute(
        f"""INSERT INTO assignments (assignment, {column}) VALUES (?, ?)
        ON CONFLICT (assignment) DO UPDATE SET {column} = excluded.{column}""",
        [assignment, value],
    )


def is_published(db: Database, assignment: str) -> bool:
    return bool(read_field(db, assignment, "published"))


def set_published(db: Database, assignment: str, published: bool, author: str) -> None:
    with db.transaction():
        write_field(db, assignment, "published", published)
        verb = "published" if published else "withdrew"
        log(db, assignment, "", "", f"{verb} the results", author)


def graded_version(db: Database, assignment: str) -> str:
    """The version of the course that work was last graded against."""
    return read_field(db, assignment, "version") or ""


def note_grading(db: Database, assignment: str, version: str) -> None:
    write_field(db, assignment, "graded_at", now())
    if version:
        write_field(db, assignment, "version", version)


def last_graded(db: Database) -> list[str]:
    """The assignments that have been graded, the latest first."""
    query = "SELECT assignment FROM assignments WHERE graded_at != '' ORDER BY graded_at DESC"
    return db.column(query)


def with_work(db: Database) -> list[str]:
    return db.column("SELECT DISTINCT assignment FROM attempts")


def best_score(db: Database, assignment: str) -> float:
    """The highest recorded automatic score, as a share of the points that there were."""
    query = """SELECT best.score / sum(json_extract(part.value, '$.max_score')) FROM (
        SELECT score, record FROM attempts WHERE assignment = ? ORDER BY score DESC LIMIT 1
        ) AS best, json_each(best.record, '$.parts') AS part"""
    return db.value(query, [assignment]) or 0


def former_names(db: Database, assignment: str) -> list[str]:
    """Handouts that are out still bear these."""
    return [one.subject.item for one in in_force(db, assignment, Topic.FORMER_NAME)]


def present_name(db: Database, former: str) -> str:
    found = select(db, "kind = ? AND item = ?", [Topic.FORMER_NAME, former])
    return found[-1].subject.assignment if found else former
