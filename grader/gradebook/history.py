"""Who changed what, and when."""

from dataclasses import dataclass

from grader.gradebook.connection import Database, now


@dataclass(frozen=True)
class Change:
    number: int
    student: str  # empty for a change to the rubric
    id: str  # the student's, as staff write it
    part: str
    change: str
    author: str
    changed_at: str


@dataclass(frozen=True)
class Move:
    """A part whose score or verdict changed without a person's mark."""

    student: str
    part: str
    before: str
    after: str
    causes: tuple[str, ...]

    def __str__(self) -> str:
        why = f"changed: {', '.join(self.causes)}" if self.causes else "graded again"
        return f"{self.before} -> {self.after} ({why})"


def log(
    db: Database, assignment: str, student: str, part: str, change: str, author: str, at: str = ""
) -> None:
    row = [assignment, student, part, change, author, at or now()]
    db.execute("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)


def history(
    db: Database, assignment: str, limit: int, student: str | None = None, before: int = 0
) -> list[Change]:
    """The latest changes first: one student's or everyone's, below the number `before`."""
    whose = "" if student is None else "AND student = :student"
    rows = db.execute(
        f"""SELECT history.id, student, coalesce(students.id, student), part, change, author,
        changed_at FROM history LEFT JOIN students USING (student)
        WHERE assignment = :name {whose} AND history.id < :before
        ORDER BY history.id DESC LIMIT :limit""",
        {"name": assignment, "student": student, "before": before or 1 << 62, "limit": limit},
    )
    return [Change(*row) for row in rows]
