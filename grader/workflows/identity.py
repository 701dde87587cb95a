"""Decides whose work a submission is, and lists who is left over."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.course.roster import ROSTER, Roster
from grader.errors import GraderError
from grader.gradebook.attempts import Attempt, all_attempts, current
from grader.gradebook.book import Gradebook
from grader.gradebook.origins import FOLDER
from grader.lms import plain
from grader.lms.export import Export, Person, Work
from grader.lms.matching import Match
from grader.lms.names import letters
from grader.lms.sheet import GradeSheet
from grader.notices import Kind, Notice
from grader.text import counted

_GROUP = "group"


def require_roster(export: Export, roster: Roster) -> None:
    """Call it when the assignment has variants."""
    if not roster and export.format not in plain.FORMATS:
        raise GraderError(
            f"Each student has their own numbers, and the ids in a {export.format} download are "
            f"not the ones that those were drawn from. Add the {ROSTER} that the handouts were "
            "made with, with each student's email, login or student number."
        )


def variant_id(match: Match, export: Export, roster: Roster) -> str:
    """The identity that the handout was made for; empty if that is not established."""
    if match.group:
        own = roster.find(match.group)  # a group can have a line, and a handout, of its own
        return own.id if own else ""
    if match.students:
        return match.students[0].id
    named_by_staff = export.format in plain.FORMATS and not roster
    return match.work.id if named_by_staff else ""


def origin_of(match: Match, export: Export) -> str:
    """The same in each download of the assignment. An LMS's bare number may be used again."""
    work = match.work
    if export.format in plain.FORMATS:
        return f"{FOLDER}/{work.id}"
    if work.group or len(work.people) != 1:
        return f"{_GROUP}/{' '.join((work.group or work.id).casefold().split())}"
    [person] = work.people
    handle = person.internal_id or (person.ids[-1] if person.ids else work.id)
    return f"{export.format.lower()}/{handle}/{letters(person.name)}"


def shared_ids(match: Match, book: Gradebook) -> list[str]:
    """Those of its students that mean the same outside one LMS."""
    people = [*match.work.people, *(seat.person for seat in match.seats)]
    own = book.policy.off_roster(*(one for person in people for one in person.ids))
    return list(dict.fromkeys([*(student.id for student in match.students), *own]))


def all_ids(match: Match, book: Gradebook) -> list[str]:
    """Every id under which staff may name this submission's students."""
    return [*shared_ids(match, book), *book.policy.off_roster(match.work.id)]


def class_export(book: Gradebook) -> tuple[Export, dict[str, str]]:
    """The gradebook's class as if it were a download, and the student of each of its ids."""
    latest = [own[-1] for own in map(current, all_attempts(book.db, book.name).values()) if own]
    counts = Counter(attempt.id for attempt in latest)
    by_id = {one.id if counts[one.id] == 1 else one.student: one for one in latest}
    works = [_work_of(id, attempt, book.roster) for id, attempt in by_id.items()]
    return Export(plain.CLASS, works), {id: attempt.student for id, attempt in by_id.items()}


def _work_of(id: str, attempt: Attempt, roster: Roster) -> Work:
    ids = attempt.ids or tuple(filter(None, [attempt.variant_id]))
    listed = dict.fromkeys(filter(None, map(roster.find, ids)))
    people = tuple(Person(student.name, (student.id,)) for student in listed)
    group = attempt.name if attempt.source == _GROUP or len(people) > 1 else ""
    return Work(id, attempt.name, people or (Person(attempt.name or id, ids),), [], group)


def why_unknown(match: Match) -> str:
    if match.group:
        cause = f"it is group work, and {ROSTER} has no line with the id '{match.group}'"
    else:
        cause = match.doubt or f"nothing links it to a student in {ROSTER}"
    return f"its numbers are not known: {cause}"


def hold_duplicates(matches: Sequence[Match]) -> None:
    counts = Counter(student for match in matches for student in match.students)
    for match in matches:
        if shared := [student.id for student in match.students if counts[student] > 1]:
            match.work.holds += (f"{shared[0]} has another submission under another name",)


def match_notices(
    matches: Sequence[Match], export: Export, sheet: GradeSheet | None, roster: Roster
) -> Iterator[Notice]:
    for name, cause in export.strays.items():
        yield Notice(Kind.UNMATCHED, name, detail=cause)
    for match in matches:
        if found := _trouble(match, export, sheet, roster):
            yield Notice(found[0], match.work.id, match.name, found[1])
        for remark in dict.fromkeys(seat.remark for seat in match.seats if seat.remark):
            yield Notice(Kind.CHECK, match.work.id, match.name, remark)
    if sheet:
        taken = {seat.row for match in matches for seat in match.seats}
        for seat in sheet.seats:
            if seat.row not in taken:
                yield Notice(Kind.NO_SUBMISSION, seat.id, seat.person.name)
    elif export.format != plain.SINGLE and (
        found_students := {s for m in matches for s in m.students}
    ):
        for student in roster:
            if student not in found_students:
                yield Notice(Kind.NO_SUBMISSION, student.id, student.name)


def _trouble(
    match: Match, export: Export, sheet: GradeSheet | None, roster: Roster
) -> tuple[Kind, str] | None:
    if sheet and not match.seats:
        fix = (
            "; if its accents were misread, save it as CSV UTF-8" * sheet.table.encoding_is_guessed
        )
        return Kind.UNMATCHED, f"it has no row in {sheet.table.name}{fix}"
    if (
        sheet
        and (lacking := max(len(match.students), len(match.work.people)) - len(match.seats)) > 0
    ):
        return Kind.UNMATCHED, f"{sheet.table.name} has no row for {counted(lacking, 'member')}"
    if match.group and export.names_one_member and len(match.seats) == 1 >= len(match.students):
        return Kind.CHECK, f"only one member of the group is known; add a group column to {ROSTER}"
    if roster and not (export.vouches or match.students or match.seats):
        return Kind.UNMATCHED, match.doubt or f"it is not in {ROSTER}"
    return None
