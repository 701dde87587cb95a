"""What the users of one assignment expect of it, in plain data. It imports nothing of the grader."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

POINTS = {"count": 2, "shift": 5, "why": 3}  # `why` is prose, which only a person can mark
RULES = ("last", "first", "best", "last_on_time")
DAY = timedelta(days=1)
SECOND = timedelta(seconds=1)


@dataclass(frozen=True)
class Policy:
    deadline: datetime
    rule: str = "last"
    percent: int = 10
    per: str = "day"
    of: str = "score"
    open_for: timedelta | None = None  # after the deadline
    practice: bool = False


@dataclass(eq=False)
class Work:
    serial: int  # no two submissions are the same file
    answers: dict  # by part
    time: datetime | None = None  # when it was handed in, if that is known
    seen: datetime | None = None  # when it was first graded, if not
    number: int = 0  # on its receipt; 0 if it came in a folder
    state: str = "current"  # or "aside", "removed"
    key: dict | None = None  # that it was last graded by

    def answer(self, part):
        """What a mark judges: the answer, or the whole submission if it has none."""
        return self.answers.get(part, f"none in {self.serial}")

    def automatic(self, part):
        is_right = part in self.key and self.answers.get(part) == self.key[part]
        return POINTS[part] if is_right else 0


@dataclass(frozen=True, eq=False)
class Mark:
    points: float


@dataclass(frozen=True)
class Grade:
    score: float
    total: float
    held: bool


@dataclass
class Student:
    works: list = field(default_factory=list)
    marks: dict = field(default_factory=lambda: {part: {} for part in POINTS})  # by answer
    extension: datetime | None = None

    @property
    def current(self):
        current = [work for work in self.works if work.state == "current"]
        return sorted(current, key=lambda work: work.time or work.seen)

    @property
    def received(self):
        return [work for work in self.works if work.number]


@dataclass
class Model:
    students: dict
    policy: Policy
    key: dict  # as the course's files have it
    graded_by: dict | None = None  # the key of the latest grading
    published: bool = False

    # What happens

    def submit(self, id, work, time):
        student = self.students[id]
        work.time, work.number = time, len(student.received) + 1
        student.works.append(work)
        self.let_the_server_grade()

    def grade_folder(self, works):
        """A student's files take the place of their earlier files, but not of the server's."""
        for id, work in works.items():
            self.students[id].works = [*self.students[id].received, work]
        self.grade(works)

    def grade(self, ids):
        for id in ids:
            for work in self.students[id].current:
                work.key = self.graded_by = self.key
        self.let_the_server_grade()

    def let_the_server_grade(self):
        """It keeps all of its attempts on one key. An edit alone starts nothing."""
        own = [work for one in self.students.values() for work in one.current if work.number]
        if any(work.key is None or work.key != self.graded_by for work in own):
            for work in own:
                work.key = self.graded_by = self.key

    def mark(self, id, part, points):
        """None clears the part's marks."""
        marks, answer = self.students[id].marks, self.counting(id).answer(part)
        marks[part] = {} if points is None else marks[part] | {answer: Mark(points)}

    def move(self, works, state):
        for work in works:
            work.state = state
        self.let_the_server_grade()

    # Deadlines

    def deadline(self, id):
        return max(self.policy.deadline, self.students[id].extension or self.policy.deadline)

    def late_by(self, id, time):
        """Whole seconds count. Work without a time is not late."""
        late = time.replace(microsecond=0) - self.deadline(id) if time else timedelta()
        return max(late, timedelta())

    def is_closed(self, id, time):
        return self.policy.open_for is not None and self.late_by(id, time) > self.policy.open_for

    def after_penalty(self, id, work, score):
        policy, days = self.policy, math.ceil(self.late_by(id, work.time) / DAY)
        if self.is_closed(id, work.time):
            return 0
        percent = min(100, policy.percent * (days if policy.per == "day" else bool(days)))
        base = score if policy.of == "score" else sum(POINTS.values())
        return round(max(0, score - base * percent / 100), 4)

    # Grades

    @property
    def in_class(self):
        return [id for id, student in self.students.items() if student.current]

    def points(self, id, work, part):
        mark = self.students[id].marks[part].get(work.answer(part))
        return mark.points if mark else work.automatic(part)

    def is_unread(self, id, work):
        return "why" in work.answers and work.answer("why") not in self.students[id].marks["why"]

    def counting(self, id, among=None):
        def at_best(work):
            score = sum(self.points(id, work, part) for part in POINTS)
            return self.after_penalty(id, work, score + POINTS["why"] * self.is_unread(id, work))

        works = among or self.students[id].current
        works = [work for work in works if not self.is_closed(id, work.time)] or works
        on_time = [work for work in works if not self.late_by(id, work.time)]
        return {
            "first": works[0],
            "last": works[-1],
            "last_on_time": (on_time or works)[-1],
            "best": max(reversed(works), key=at_best),
        }[self.policy.rule]

    def waiting_parts(self, id):
        """Prose that nobody has read, and answers that changed after they were marked."""
        work, marks = self.counting(id), self.students[id].marks
        changed = {part for part in POINTS if marks[part] and work.answer(part) not in marks[part]}
        return sorted(changed | ({"why"} if self.is_unread(id, work) else set()))

    def may_be_older(self, id):
        """Files without a time do not lower a grade from the server on a guess."""
        work, on_server = (
            self.counting(id),
            [one for one in self.students[id].current if one.number],
        )
        if work.time or not on_server or self.policy.rule == "best":
            return False
        rival = self.counting(id, on_server)
        return sum(map(work.automatic, POINTS)) < sum(map(rival.automatic, POINTS))

    def grade_of(self, id):
        if id not in self.in_class:
            return None
        work = self.counting(id)
        score = sum(self.points(id, work, part) for part in POINTS)
        held = bool(self.waiting_parts(id)) or self.may_be_older(id)
        return Grade(score, self.after_penalty(id, work, score), held)

    def grades(self):
        return {id: self.grade_of(id) for id in self.students}

    # Students

    def may_publish(self):
        return all(self.counting(id).key == self.key for id in self.in_class)

    def is_final(self, id):
        deadline = self.deadline(id)
        return self.published and not datetime.now(UTC) < deadline != self.policy.deadline

    def may_submit(self, id):
        has_results = self.is_final(id) and self.students[id].works
        return not has_results and not self.is_closed(id, datetime.now(UTC))

    def shown_to(self, id):
        """Never a grade from an older key than a classmate's."""
        if id not in self.in_class or not (self.is_final(id) or self.policy.practice):
            return None
        deciding = self.students[id].current if self.policy.rule == "best" else [self.counting(id)]
        return self.grade_of(id) if all(work.key == self.graded_by for work in deciding) else None
