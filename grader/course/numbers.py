"""Which numbers each student has: those that a release recorded, else those that are drawn."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from grader.course.load import CONFIG, load_course
from grader.course.releases import (
    RELEASES,
    Given,
    Release,
    ReleasedStudent,
    load_former_names,
    load_release,
    released_assignments,
)
from grader.course.roster import ROSTER, Roster, Student, id_key, load_roster
from grader.course.secret import (
    SECRET,
    derive,
    is_public,
    is_replacement,
    load_own_secret,
    load_secret,
)
from grader.course.variants import draw_data, given_data, never_given
from grader.spec import Assignment, Exercise


class Numbers:
    """Reads all that it needs at once, so it can be sent to a worker that has no course.

    A student without a record may hold a handout from grader 0.2, which recorded nothing. Their
    numbers are drawn as it drew them, unless something shows that the draw has changed.
    """

    def __init__(self, assignment: Assignment, secret: bytes | None = None) -> None:
        """With `secret`, all is drawn afresh from the specs, and releases/ is not read."""
        root, self.spec = assignment.root, assignment
        self.varies = any(exercise.variants for exercise in assignment.exercises)
        self.former = load_former_names(root)
        self.release = None if secret else load_release(root, assignment.name)
        self.roster = load_roster(root) if self.release and self.varies else Roster()
        may_create = bool(self.release) or not self.varies
        self.course_secret = secret or load_secret(root, may_create, for_grading=True)
        # Of hidden cases, and of new handouts.
        self.secret = self.course_secret
        if self.release and is_public(self.secret):
            self.secret = load_own_secret(root, assignment.name) or self.secret
        self.edit = "" if secret else self._edit_that_hides_all()

    @property
    def assignment(self) -> Assignment:
        """The assignment with the `data` that everyone was given."""
        if not self.release:
            return self.spec
        known = self.release.exercises
        exercises = tuple(
            replace(one, data={**one.data, **known[one.id].data}) if one.id in known else one
            for one in self.spec.exercises
        )
        return replace(self.spec, exercises=exercises)

    @cached_property
    def digest(self) -> str:
        """Of all in releases/ that decides a grade and is not in `assignment`."""
        students = self.release.students if self.release else {}
        given = sorted((key, repr(student.exercises)) for key, student in students.items())
        return _digest(self.secret.hex(), given, repr(self.former) if self.varies else "")

    def data_for(self, exercise: Exercise, student: str) -> dict[str, Any]:
        """Where `why_unreleased` has a reason, these are just some numbers that the spec allows."""
        if not exercise.variants:
            known = self.release.exercises.get(exercise.id) if self.release else None
            return given_data(exercise, Given(known.data if known else {}))
        recorded = self.record_of(student)
        given = recorded.exercises.get(exercise.id) if recorded else None
        if given and not never_given(exercise, given):
            return given_data(exercise, given)
        return self.draw(exercise, student, self.course_secret)

    def draw(self, exercise: Exercise, student: str, secret: bytes) -> dict[str, Any]:
        assignment, first_id = self._first_names(exercise)
        return draw_data(exercise, secret, assignment, self.first_id(student), first_id)

    def record_of(self, student: str) -> ReleasedStudent | None:
        return self.release.students.get(id_key(student)) if self.release else None

    def first_id(self, student: str) -> str:
        return self.former.students.get(id_key(student), student)

    def draw_digest(self, exercise: Exercise) -> str:
        if not exercise.variants:
            return ""
        rules = (dict(exercise.data), list(exercise.variants.items()), exercise.constraints)
        return _digest(self._first_names(exercise), rules)

    @property
    def secret_fingerprint(self) -> str:
        if is_replacement(self.course_secret):
            return "replaced"
        return f"{derive(self.course_secret, 'fingerprint'):064x}"[:16]

    def why_unreleased(self, student: str) -> str:
        """Empty if the student's numbers are known, else what keeps them from being so."""
        if self.edit or not self.varies:
            return self.edit
        if cause := self.changed_id(self.roster.find(student) or Student(student)):
            return cause
        if recorded := self.record_of(student):
            return next(self._lacking(recorded), "")
        return self._why_not_drawn(student)

    def changed_id(self, student: Student) -> str:
        """Say so if the person who now has this id was given a handout under another."""
        own = self.record_of(student.id)
        for trait in ("email", "name"):
            if not (value := id_key(getattr(student, trait))):
                continue
            if own and id_key(getattr(own, trait)) == value:
                return ""
            for other in self._by_trait.get((trait, value), ()):
                present = self.roster.find(other.id)
                if present in (None, student) or id_key(getattr(present, trait)) != value:
                    return (
                        f"{getattr(student, trait)} was {other.id} when {self.spec.name} was "
                        f"released, and is {student.id} in {ROSTER} now. Restore the id, or run "
                        f"`grader rename student {other.id} {student.id}`."
                    )
        return ""

    @cached_property
    def gone(self) -> list[ReleasedStudent]:
        """Those who were given a handout, and whose id has left the roster."""
        if not (self.release and self.roster):
            return []
        present = {id_key(student.id) for student in self.roster}
        return [one for key, one in self.release.students.items() if key not in present]

    @cached_property
    def _by_trait(self) -> dict[tuple[str, str], list[ReleasedStudent]]:
        found: dict[tuple[str, str], list[ReleasedStudent]] = {}
        for student in self.release.students.values() if self.release else ():
            found.setdefault(("email", id_key(student.email)), []).append(student)
            found.setdefault(("name", id_key(student.name)), []).append(student)
        return found

    def _first_names(self, exercise: Exercise) -> tuple[str, str]:
        name, former = self.spec.name, self.former
        return former.assignments.get(name, name), former.exercises.get(exercise.id, exercise.id)

    def _lacking(self, student: ReleasedStudent) -> Iterator[str]:
        for exercise in (one for one in self.spec.exercises if one.variants):
            if exercise.id not in student.exercises:
                yield (
                    f"{exercise.id} was added to {self.spec.name} after the handout of "
                    f"{student.id} was made. Take it out, or run `grader release` again."
                )
            elif names := never_given(exercise, student.exercises[exercise.id]):
                yield (
                    f"exercises/{exercise.id}.yaml now draws {names[0]}, which the handout of "
                    f"{student.id} does not have. {self.restore_or_redraw}"
                )

    def _why_not_drawn(self, student: str) -> str:
        name, release = self.spec.name, self.release
        if not release:
            return ""
        unrecorded = f"{RELEASES}/{name} has no handout for {student}"
        was_listed = id_key(self.first_id(student)) in release.roster
        if not was_listed and (release.roster or self.gone):
            late = f"`grader release --assignment {name} --student {student} --out DIR`"
            if not self.gone:
                return f"{unrecorded}. If they joined late, run {late}."
            old = self.gone[0].id if len(self.gone) == 1 else "OLD"
            return (
                f"{unrecorded}, but has one for {', '.join(one.id for one in self.gone[:5])}, "
                f"which {ROSTER} no longer lists. If the id was changed, run "
                f"`grader rename student {old} {student}`. If they joined late, run {late}."
            )
        return self.why_draw_changed(student)

    def why_draw_changed(self, student: str) -> str:
        """Say so if a draw now would differ from one at the time that the record was begun."""
        if not (release := self.release):
            return ""
        unrecorded = f"{RELEASES}/{self.spec.name} has no handout for {student}"
        if is_replacement(self.course_secret) or release.secret != self.secret_fingerprint:
            return f"{unrecorded}, and {SECRET} has changed, so it cannot be drawn again."
        for exercise in (one for one in self.spec.exercises if one.variants):
            known = release.exercises.get(exercise.id)
            if not known or known.draw != self.draw_digest(exercise):
                return (
                    f"{unrecorded}, and the numbers of exercises/{exercise.id}.yaml have been "
                    "edited, so it cannot be drawn again."
                )
        return ""

    def _edit_that_hides_all(self) -> str:
        if self.release:
            return self._changed_exercise(self.release)
        if cause := self.changed_name():
            return cause
        if self.varies and is_replacement(self.course_secret):
            return (
                f"{SECRET} was missing and has been made anew, and {self.spec.name} has no record "
                f"in {RELEASES}/, so its numbers cannot be drawn again. Restore the old secret. "
                "If nothing was handed out yet, run `grader release`."
            )
        return ""

    def changed_name(self) -> str:
        root, name = self.spec.root, self.spec.name
        if not (others := released_assignments(root)):
            return ""
        present = load_course(root).assignments
        for other in (one for one in others if one not in present):
            release = load_release(root, other)
            for key, known in release.exercises.items() if release else ():
                is_here = any(exercise.id == key for exercise in self.spec.exercises)
                if known.has_numbers and (is_here or self.spec.parts.keys() & known.parts):
                    return (
                        f"{other} was released, but {CONFIG} now has its exercises under {name}. "
                        f"Run `grader rename assignment {other} {name}`. If {name} is a new "
                        f"assignment, run `grader release --assignment {name} --redraw --out DIR`."
                    )
        return ""

    def _changed_exercise(self, release: Release) -> str:
        name, present = self.spec.name, {one.id: one for one in self.spec.exercises}
        gone = {k: one for k, one in release.exercises.items() if k not in present}
        gone = {key: one for key, one in gone.items() if one.has_numbers}
        for key, exercise in present.items():
            known = release.exercises.get(key)
            if known and bool(known.draw) != bool(exercise.variants):
                then = "each student's own numbers" if known.draw else "the same numbers for all"
                return (
                    f"{name} was released with {then} in {key}, but `variants` has been changed "
                    f"since, in {CONFIG} or exercises/{key}.yaml. {self.restore_or_redraw}"
                )
            if not known and gone and (exercise.variants or exercise.data):
                parts = {part.name for part in exercise.parts}
                alike = [old for old, one in gone.items() if parts.intersection(one.parts)]
                old = (alike or list(gone))[0]
                return (
                    f"{name} was released with the exercise {old}, and now has {key} instead. If "
                    f"only its id changed, run `grader rename exercise {old} {key}`. Otherwise: "
                    f"{self.restore_or_redraw}"
                )
        return ""

    @property
    def restore_or_redraw(self) -> str:
        return (
            "Undo the edit, or hand out new handouts from "
            f"`grader release --assignment {self.spec.name} --redraw --out DIR`."
        )


def _digest(*things: object) -> str:
    return hashlib.sha256(json.dumps(things, sort_keys=True).encode()).hexdigest()[:16]
