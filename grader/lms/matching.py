"""Joins each submission to its rows in the gradebook and to its students on the roster."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from grader.course.roster import ROSTER, Roster, Student, id_key
from grader.errors import GraderError
from grader.lms.export import Export, Person, Work
from grader.lms.names import NameIndex, is_name_of, letters, names_differ, share_a_word
from grader.lms.sheet import GradeSheet, Seat
from grader.notices import abridged


@dataclass
class Match:
    work: Work
    seats: list[Seat] = field(default_factory=list)
    students: list[Student] = field(default_factory=list)
    group: str = ""
    doubt: str = ""  # why the roster does not settle who it is

    @property
    def name(self) -> str:
        known = [*(s.name for s in self.students), *(seat.person.name for seat in self.seats)]
        return self.group or next(filter(None, known), self.work.name)


class _Unclear(Exception):
    pass


def _listed(students: Iterable[Student]) -> str:
    return ", ".join(f"{student.id} ({student.name})".removesuffix(" ()") for student in students)


def _ids(student: Student) -> list[str]:
    return list(filter(None, [student.id, student.email, *student.aliases]))


class _Matcher:
    def __init__(self, export: Export, sheet: GradeSheet | None, roster: Roster) -> None:
        self.roster = roster
        self.names_one_member = export.names_one_member
        self.seats = sheet.seats if sheet else []
        self.joined = None
        if sheet and sheet.join and sheet.format == export.format:
            self.joined = sheet.join(sheet.seats, export.works)
        else:  # what the gradebook says of a submission is not about these
            self.seats = [
                replace(s, time=None, doubt="", remark="", group="", may_be_charged=False)
                for s in self.seats
            ]
        self.students_named = NameIndex((student.name, student) for student in roster)
        self.seats_named = NameIndex((seat.person.name, seat) for seat in self.seats)
        self.namesakes = NameIndex((p.name, p) for work in export.works for p in work.people)
        self.groups: dict[str, list[Student]] = defaultdict(list)
        for student in roster:
            self.groups[letters(student.group)].append(student)
        self.groups.pop("", None)
        self.seats_by_id: dict[str, list[Seat]] = defaultdict(list)
        self.seats_by_student: dict[Student | None, list[Seat]] = defaultdict(list)
        for seat in self.seats:
            for key in set(map(id_key, seat.person.ids)):
                self.seats_by_id[key].append(seat)
            for student in self._by_id([seat.person]):
                self.seats_by_student[student].append(seat)
        self.ambiguities: list[str] = []

    def match(self, work: Work) -> Match:
        match = Match(work, list(self.joined[work.id]) if self.joined else [], group=work.group)
        match.group = match.group or next((seat.group for seat in match.seats), "")
        if len(match.seats) > 1 and not match.group:
            self._ambiguous(work, match.seats)
        if self.joined is None:
            for person in work.people:
                self._add_person(match, person)
        elif match.group:
            for seat in match.seats:
                self._add_student(match, [seat.person])
        else:
            self._add_student(match, [*(seat.person for seat in match.seats), *work.people])
        self._add_members(match)
        return match

    def _add_person(self, match: Match, person: Person) -> None:
        """Find a row where the download and the gradebook share no key."""
        certain = self._by_id([person])
        seats = self._seats_for(person, certain[0] if len(certain) == 1 else None)
        if not seats and not certain and len(named := self.students_named.find(person.name)) == 1:
            seats = self.seats_by_student[named[0]]
        if len(seats) > 1:
            self._ambiguous(match.work, seats)
        match.seats += seats
        student = self._add_student(match, [person, *(seat.person for seat in seats)])
        if self.seats and not seats and not student and match.doubt:
            self.ambiguities.append(f"{match.work.id}: {match.doubt}")

    def _seats_for(self, person: Person, student: Student | None) -> list[Seat]:
        found = [seat for one in person.ids for seat in self.seats_by_id.get(id_key(one), [])]
        found += self.seats_by_student[student] if student else []
        if not found:
            for name in filter(None, [person.name, student.name if student else ""]):
                found += (
                    seat
                    for seat in self.seats_named.find(name)
                    if not _contradict(
                        person.ids + tuple(_ids(student) if student else ()), seat.person.ids
                    )
                    and (not student or not self._by_id([seat.person]))
                )
        return list({seat.row: seat for seat in found}.values())

    def _add_student(self, match: Match, people: Sequence[Person]) -> Student | None:
        try:
            student = self._identify(people)
        except _Unclear as unclear:
            match.doubt = str(unclear)
            return None
        match.students += [student] if student else []
        return student

    def _identify(self, people: Sequence[Person]) -> Student | None:
        """`people` are one person, as the download and the gradebook describe them."""
        if len(found := self._by_id(people)) > 1:
            raise _Unclear(f"its ids fit several students in {ROSTER}: {_listed(found)}")
        if found:
            return found[0]
        for person in people:
            if len(found := self.students_named.find(person.name)) > 1:
                raise _Unclear(f"its name fits several students in {ROSTER}: {_listed(found)}")
            if found:
                if any(len(i.find(person.name)) > 1 for i in (self.namesakes, self.seats_named)):
                    raise _Unclear(f"several students have the name of {_listed(found)}")
                if _contradict([one for p in people for one in p.ids], _ids(found[0])):
                    raise _Unclear(f"it has the name of {_listed(found)}, but another email")
                return found[0]
        return None

    def _by_id(self, people: Sequence[Person]) -> list[Student]:
        found = [self.roster.find(one) for person in people for one in person.ids]
        if not any(found):
            found = [
                student
                for person in people
                if person.internal_id and (student := self.roster.find(person.internal_id))
                if self._may_be(person.name, student.name)
            ]
        return list(dict.fromkeys(filter(None, found)))

    def _may_be(self, name: str, on_roster: str) -> bool:
        if self.names_one_member and name and on_roster:  # any other name may be a group's
            return share_a_word(name, on_roster)
        return not names_differ(name, on_roster)

    def _add_members(self, match: Match) -> None:
        """Some downloads name only the group, so the roster's `group` column gives its members."""
        work = match.work
        people = [*(s.name for s in match.students), *(seat.person.name for seat in match.seats)]
        if people and (not self.names_one_member or any(is_name_of(work.name, n) for n in people)):
            return
        names = [match.group, work.name, *(person.name for person in work.people)]
        members = next(filter(None, (self.groups.get(letters(name)) for name in names)), [])
        if len({_spelling(student.group) for student in members}) > 1:  # Team 1.1 and Team 11
            known = [s.group for s in match.students] or names
            members = [s for s in members if _spelling(s.group) in map(_spelling, known)]
            if self.names_one_member and not match.students:
                return
        if not members or not set(match.students) <= set(members):
            return
        match.group, match.students, match.doubt = members[0].group, members, ""
        for student in members:
            if len(seats := self._seats_for(Person(), student)) > 1:
                self._ambiguous(work, seats)
            match.seats += [s for s in seats if all(s.row is not own.row for own in match.seats)]

    def _ambiguous(self, work: Work, seats: Sequence[Seat]) -> None:
        self.ambiguities.append(f"{_label(work)} could be {' or '.join(map(str, seats))}")


def _spelling(group: str) -> str:
    """The same however staff typed the case and the spaces."""
    return re.sub(r"(?<!\d)[\s_-]+|[\s_-]+(?!\d)", "", group.casefold())


def _label(work: Work) -> str:
    return f"{work.id} ({work.name})" if work.name else work.id


def _contradict(ids: Iterable[str], others: Iterable[str]) -> bool:
    """Whether both have an email address, and none in common."""
    first, second = ({id_key(one) for one in side if "@" in one} for side in (ids, others))
    return bool(first and second and first.isdisjoint(second))


def match_works(export: Export, sheet: GradeSheet | None, roster: Roster) -> list[Match]:
    """Stops, naming the candidates, unless each row of the gradebook has at most one total."""
    if sheet and sheet.format == export.format:
        export = replace(export, works=[w for w in export.works if w.id not in sheet.ignored])
    matcher = _Matcher(export, sheet, roster)
    matches = [matcher.match(work) for work in sorted(export.works, key=lambda work: work.id)]
    if twice := [id for id, count in Counter(w.id for w in export.works).items() if count > 1]:
        raise GraderError(f"The download has several submissions with the id {twice[0]}.")
    claims = defaultdict(list)
    for match in matches:
        for seat in match.seats:
            claims[seat.row].append((seat, match.work))
    for claim in claims.values():
        if len(claim) > 1:
            works = " and ".join(_label(work) for _, work in claim)
            matcher.ambiguities.append(f"{claim[0][0]} fits each of {works}")
    if sheet and matcher.ambiguities:
        lines = [f"  {line}" for line in dict.fromkeys(matcher.ambiguities)]
        raise GraderError(
            "\n".join(
                [
                    f"It is not clear whose row in {sheet.table.name} these are:",
                    *abridged(lines, "once these are settled"),
                    f"Put each submission's id in a further column of that student's line in "
                    f"{ROSTER}, or remove the submission or row that should not be there.",
                ]
            )
        )
    return matches
