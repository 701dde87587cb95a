"""Adds the handouts of one `release` to an assignment's record."""

from collections.abc import Sequence
from dataclasses import replace

from grader.course.numbers import Numbers
from grader.course.releases import (
    RELEASES,
    Release,
    ReleasedExercise,
    ReleasedStudent,
    forget_students,
    save_release,
)
from grader.course.roster import ROSTER, Roster, Student, id_key
from grader.course.secret import (
    SECRET,
    is_public,
    is_replacement,
    new_secret,
    own_secret_file,
    save_own_secret,
)
from grader.course.variants import as_given, never_given
from grader.errors import GraderError
from grader.spec import Exercise
from grader.text import counted


class Recording:
    """Changes `numbers`, so that handouts are made from the record. Only `save` writes."""

    def __init__(self, numbers: Numbers, roster: Roster, start_over: bool = False) -> None:
        self.numbers, self.assignment = numbers, numbers.spec
        self.notes: list[str] = []
        earlier = numbers.release
        self.forgotten = list(earlier.students) if earlier and start_over else []
        if earlier and numbers.edit and not start_over:
            raise GraderError(numbers.edit)
        if not earlier and not start_over and (cause := numbers.changed_name()):
            raise GraderError(cause)
        if earlier is None or start_over:
            ids = [id_key(numbers.first_id(one.id)) for one in roster] if numbers.varies else []
            earlier = Release(numbers.secret_fingerprint, sorted(ids))
        self.release = numbers.release = earlier
        numbers.roster, numbers.edit = roster, ""
        self.has_new_secret = is_public(numbers.secret)
        if self.has_new_secret:
            numbers.secret = new_secret()
            self.notes.append(
                f"{SECRET} is the public one of the grader's repository, so this assignment "
                f"now has its own: {own_secret_file(self.assignment.name)}."
            )
        for exercise in self.assignment.exercises:
            self._add_exercise(exercise)

    def add(self, students: Sequence[Student], served: set[str], redraw: bool = False) -> None:
        """`served` has the `id_key` of each student who has a handout that was never recorded."""
        if not self.numbers.varies:
            return
        kept = 0
        if self.has_new_secret and not served:
            self.notes.append(
                "If students already have this assignment from version 0.2, these numbers differ: "
                f"delete {RELEASES}/{self.assignment.name}, and release into the folder that has "
                "their handouts."
            )
        for student in students:
            earlier = None if redraw else self.numbers.record_of(student.id)
            secret = self.numbers.secret
            if not (earlier or redraw) and id_key(self.numbers.first_id(student.id)) in served:
                secret = self._secret_of_unrecorded_handout(student)
            self._add_student(student, earlier, secret)
            kept += bool(earlier)
        edited = [
            f"exercises/{one.id}.yaml"
            for one in self.assignment.exercises
            if self.release.exercises[one.id].draw != self.numbers.draw_digest(one)
        ]
        if kept and edited:
            self.notes.append(
                f"Kept the numbers that {counted(kept, 'student')} already had, although "
                f"{', '.join(edited)} changed. If nobody has a handout yet, add --redraw."
            )

    def save(self) -> None:
        root, name = self.assignment.root, self.assignment.name
        save_release(root, name, self.release)
        if self.has_new_secret:
            save_own_secret(root, name, self.numbers.secret)
        forget_students(root, name, [k for k in self.forgotten if k not in self.release.students])

    def _add_exercise(self, exercise: Exercise) -> None:
        fresh = ReleasedExercise([part.name for part in exercise.parts])
        if exercise.variants:
            fresh.draw = self.numbers.draw_digest(exercise)
        else:
            fresh.data = as_given(exercise, {}).values
        known = self.release.exercises.get(exercise.id, fresh)
        for name, value in known.data.items():
            if exercise.data.get(name, value) != value:
                raise GraderError(
                    f"exercises/{exercise.id}.yaml, data: {name} was {value} when "
                    f"{self.assignment.name} was released, and is {exercise.data[name]} now. "
                    f"{self.numbers.restore_or_redraw}"
                )
        merged = replace(known, parts=fresh.parts, data=known.data | fresh.data)
        self.release.exercises[exercise.id] = merged

    def _add_student(
        self, student: Student, earlier: ReleasedStudent | None, secret: bytes
    ) -> None:
        given = dict(earlier.exercises) if earlier else {}
        for exercise in (one for one in self.assignment.exercises if one.variants):
            if exercise.id not in given:
                drawn = self.numbers.draw(exercise, student.id, secret)
                given[exercise.id] = as_given(exercise, drawn)
            elif never_given(exercise, given[exercise.id]):
                raise GraderError(self.numbers.why_unreleased(student.id))
        record = ReleasedStudent(student.id, student.name, student.email, given)
        self.release.students[id_key(student.id)] = record

    def refuse_changed_id(self, student: Student, is_named: bool) -> None:
        """A second handout under a new id would hide the numbers that the student worked on."""
        if cause := self.numbers.changed_id(student):
            raise GraderError(cause)
        if is_named or self.numbers.record_of(student.id):
            return
        for other in self.numbers.gone:
            if not (other.email and student.email) and not (other.name and student.name):
                raise GraderError(
                    f"{other.id} has a handout in {RELEASES}/ but has left {ROSTER}, where "
                    f"{student.id} is new. If that is one person, run `grader rename student "
                    f"{other.id} {student.id}`. If not, release with --student {student.id} first."
                )

    def _secret_of_unrecorded_handout(self, student: Student) -> bytes:
        secret = self.numbers.course_secret
        if is_replacement(secret):
            raise GraderError(
                f"{student.id} already has a handout, but {SECRET} has been made anew since. "
                "Restore the old secret, or add --redraw to give out new numbers."
            )
        if cause := self.numbers.why_draw_changed(student.id):
            raise GraderError(f"{cause} Undo the edit, or add --redraw to give out new numbers.")
        note = (
            "Handouts that an earlier version made keep their numbers, which anyone can draw "
            "from the public secret. If nobody has them yet, add --redraw."
        )
        if is_public(secret) and note not in self.notes:
            self.notes.append(note)
        return secret
