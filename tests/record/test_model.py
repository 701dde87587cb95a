"""A course's life in random steps. After each, every total must be that of a simple model.

    MODEL_SEEDS=1-20 MODEL_ROUNDS=3 pytest -s tests/record/test_model.py

A round takes each step of `_ROUND` in a shuffled order. A seed fixes the steps and their order, but
not how far a process has got when it is killed or overtaken: every outcome of that must be right.
"""

import os
import random
import shutil
import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count, cycle

import httpx
import pytest
from bs4 import BeautifulSoup

from tests.record.model import DAY, POINTS, RULES, SECOND, Model, Policy, Student, Work
from tests.record.staged import (
    COLUMN_POINTS,
    NAMES,
    Lms,
    StagedCourse,
    exported_grades,
    grade_in,
    run_command,
    start_command,
    time_text,
    total_on,
    write_folder,
)

_FIRST, _, _LAST = os.environ.get("MODEL_SEEDS", "1").partition("-")
SEEDS = range(int(_FIRST), int(_LAST or _FIRST) + 1)
ROUNDS = int(os.environ.get("MODEL_ROUNDS", "1"))

_ROUND = Counter(
    submit=2,
    grade_folder=1,
    edit_key=2,
    edit_policy=4,
    mark=5,
    undo=2,
    extend=3,
    publish=3,
    remove=2,
    set_aside=2,
    upload=2,
    overlap=1,
    kill_grade=1,
    kill_queue=1,
    kill_server=1,
    restore=1,
    clone=1,
)
_LATER_ROUND = _ROUND + Counter(submit=2, mark=3, undo=1, edit_policy=2, edit_during_grade=1)
_CHOICES = {"count": (11, 47), "shift": (100, 700), "why": ("It is linear.", "It has no bias.")}


class Life:
    """Each step does one thing to the real course and to the model."""

    def __init__(self, folder, seed):
        self.folder, self.rng, self.serials = folder, random.Random(seed), count(1)
        self.moments = [datetime.now(UTC).replace(microsecond=0)]  # when no upload was under way
        self.rules = cycle(self.rng.sample(RULES, len(RULES)))
        policy = Policy(self.moments[0] + DAY, practice=True)
        self.model = Model({id: Student() for id in NAMES}, policy, {"count": 11, "shift": 100})
        self.course = StagedCourse(folder / "course", policy, self.model.key)
        self.lms, self.last_export = Lms(), None
        self.saves = {part: [] for part in POINTS}  # what the staff pages can undo
        self.grade_seconds = 1  # only to aim at the middle of a run
        self.counts = Counter()

    def live(self, rounds):
        steps = ["submit"]
        for kinds in [_ROUND, *[_LATER_ROUND] * (rounds - 1)]:
            steps += self.rng.sample(list(kinds.elements()), kinds.total())
        for number, step in enumerate(steps):
            try:
                if not self.model.in_class:
                    self.submit() if self.model.may_submit("ann") else self.grade_folder()
                    self.course.wait_for_queue()
                getattr(self, step)()
                self.counts["steps"] += 1
                self.course.wait_for_queue()
                self.compare_staff_pages()
                self.compare_what_students_see()
            except Exception as error:
                error.add_note(f"After {', '.join(steps[: number + 1])}\n{self.model}")
                raise

    # Chance

    def chance(self, probability):
        return self.rng.random() < probability

    def somebody(self):
        return self.rng.choice(self.model.in_class)

    def new_path(self, name):
        return self.folder / f"{next(self.serials)}-{name}"

    def new_work(self):
        parts = ["count", "shift", *["why"] * self.chance(0.2)]
        return Work(next(self.serials), {part: self.rng.choice(_CHOICES[part]) for part in parts})

    def new_moment(self):
        """All that has happened is before it, and all that will is after."""
        moment = datetime.now(UTC).replace(microsecond=0) + SECOND
        while (left := (moment - datetime.now(UTC)).total_seconds()) > 0:
            time.sleep(left)
        self.moments.append(moment)
        return moment

    def some_deadline(self):
        """The last second before a moment, moved by whole days: work falls just either side."""
        moment = self.new_moment() if self.chance(0.4) else self.rng.choice(self.moments)
        return moment - SECOND + self.rng.choice([-2, -1, 0, 0, 0, 1]) * DAY

    def some_delay(self):
        """A run spends its first half on starting Python."""
        return self.rng.uniform(0.4, 1) * self.grade_seconds

    # Comparisons

    def expect(self, where, id, found, *allowed):
        assert found in allowed, f"{where} has {found} for {id}, and the model {allowed}"
        self.counts["comparisons"] += 1
        self.counts[where] += 1

    def compare_staff_pages(self):
        model, listed = self.model, self.course.list_page()
        for id, grade in model.grades().items():
            link = listed.find("a", string=id)
            row = link and link.find_parent("tr")
            found = row and (float(row.select("td")[-1].text), "Held" in row.text)
            self.expect("the class list", id, found, grade and (grade.score, grade.held))
            if grade:
                page, work = self.course.page(link["href"]), model.counting(id)
                marker = page.find("small", string="counts")
                source = marker.parent.contents[0].text.strip() if marker else "From folder"
                counts = f"Attempt {work.number}" if work.number else "From folder"
                self.expect("the staff's page", id, (total_on(page), source), (grade.total, counts))
                self.counts[f"under {model.policy.rule}"] += 1
                self.counts["with a penalty"] += grade.total != grade.score
                self.counts["held"] += grade.held

    def compare_what_students_see(self):
        for id, student in self.model.students.items():
            standing, grade = self.course.standing(id), self.model.shown_to(id)
            times = [datetime.fromisoformat(one["submitted_at"]) for one in standing["attempts"]]
            self.expect("the list of attempts", id, times, [one.time for one in student.received])
            self.expect("the student's result", id, grade_in(standing), grade)
            if self.chance(0.3):
                total = self.course.feedback_total(id)
                self.expect("the feedback page", id, total, grade and grade.total)
            self.counts["shown to a student"] += bool(grade)

    def compare_export(self, out, ids, *states):
        """Each row must be right in one of the states that the class was in during the run."""
        found = exported_grades(out)
        assert found.keys() <= set(ids)
        for id in ids:
            self.expect("the export", id, found.get(id), *(grades[id] for grades in states))
            if id in found:
                page = BeautifulSoup((out / f"feedback/{id}.html").read_text(), "html.parser")
                self.expect("the exported page", id, total_on(page), found[id].total)

    def compare_upload(self, out, exported, grades, replacing=False):
        """Return the LMS as it is after the import."""
        (lms := deepcopy(self.lms)).take(out / "upload.csv")
        for id, grade in grades.items():
            if grade and not grade.held and (replacing or id not in exported.by_hand):
                scaled = round(grade.total * COLUMN_POINTS / sum(POINTS.values()), 2)
                self.expect("the LMS", id, lms.cells[id], f"{scaled:.2f}")
            else:
                self.expect("the LMS", id, lms.cells[id], self.lms.cells[id])
                self.counts["a TA's cell kept"] += id in exported.by_hand
        return lms

    # Students

    def take_receipt(self, id, work, receipt):
        self.expect("the receipt", id, bool(receipt), self.model.may_submit(id))
        if receipt:
            self.model.submit(id, work, datetime.fromisoformat(receipt["submitted_at"]))
            assert receipt["attempt"] == work.number
            self.counts["attempts"] += 1

    def submit(self):
        for id in ["ann", *self.rng.choices(list(NAMES), k=4)]:
            work = self.new_work()
            self.take_receipt(id, work, self.course.submit(id, work))

    def submit_during(self, interruption):
        """It begins at the first reply. Return each work, with its receipt if one came."""

        def send(id, work, delay):
            time.sleep(delay)
            with suppress(httpx.TransportError):
                return self.course.submit(id, work)

        works = {id: self.new_work() for id in NAMES}
        with ThreadPoolExecutor(len(works)) as pool:
            sent = {id: pool.submit(send, id, works[id], self.rng.random() / 20) for id in works}
            wait(sent.values(), return_when=FIRST_COMPLETED)
            interruption()
        return {id: (works[id], sent[id].result()) for id in works}

    # Staff

    def grade(self, *arguments, course=None, out=None):
        """Status 1 says that something is listed for attention, such as a TA's cell."""
        out, began = out or self.folder / "out", time.monotonic()
        statuses = (0, 1) if "--gradebook" in arguments else (0,)
        said = run_command(
            course or self.course.root, "grade", *arguments, "--out", out, statuses=statuses
        )
        assert "Wrote grades.csv" in said, said
        self.grade_seconds = time.monotonic() - began
        return out

    def emailed_work(self):
        works = {id: self.new_work() for id in self.rng.sample(list(NAMES), 2)}
        moment = self.new_moment()
        for work in works.values():
            work.seen = moment
            work.time = self.rng.choice([None, moment, moment, self.rng.choice(self.moments) - DAY])
        return works

    def grade_folder(self):
        works = self.emailed_work()
        out = self.grade(*write_folder(self.new_path("mail"), works))
        self.model.grade_folder(works)
        self.compare_export(out, works, self.model.grades())

    def edit_key(self):
        part = self.rng.choice(["count", "shift"])
        [other] = set(_CHOICES[part]) - {self.model.key[part]}
        self.model.key = self.model.key | {part: other}
        self.course.write_key(self.model.key)

    def edit_policy(self):
        self.model.policy = Policy(
            self.some_deadline(),
            next(self.rules),
            percent=self.rng.choice([10, 30, 40]),
            per=self.rng.choice(["day", "day", "once"]),
            of=self.rng.choice(["score", "max_score"]),
            open_for=self.rng.choice([None, None, None, DAY]),
            practice=self.chance(0.6),
        )
        self.course.write_policy(self.model.policy)
        if self.model.policy.rule == "best":  # after which another attempt may be the best
            id = max(self.model.in_class, key=lambda id: len(self.model.students[id].current))
            self.mark_on_page(id, "why" if "why" in self.model.counting(id).answers else "shift", 0)

    def some_mark(self, id):
        """Mostly on what waits for a person. Its points are None to clear it."""
        part = self.rng.choice(self.model.waiting_parts(id) or list(POINTS))
        if self.model.students[id].marks[part] and self.chance(0.3):
            return part, None
        return part, self.rng.randint(0, 2 * POINTS[part]) / 2

    def mark_by_command(self, id, part, points):
        given = "--clear" if points is None else points
        run_command(self.course.root, "mark", id, part, given, "--by", "Another TA", "--replace")

    def mark(self):
        held = [id for id in self.model.in_class if self.model.waiting_parts(id)]
        id = self.rng.choice(held or self.model.in_class)
        self.mark_on_page(id, *self.some_mark(id))

    def mark_on_page(self, id, part, points):
        marks = self.model.students[id].marks
        before, page = marks[part], self.course.student_page(id)
        action = "clear" if points is None else "mark"
        self.course.press(page, action, {"part": part}, points=points)
        self.model.mark(id, part, points)
        self.saves[part].append((id, before, marks[part]))

    def undo(self):
        """It leaves a mark that another person has changed since."""
        if not (parts := [part for part, saves in self.saves.items() if saves]):
            self.mark()
            parts = [part for part, saves in self.saves.items() if saves]
        id, before, after = self.saves[part := self.rng.choice(parts)].pop()
        self.course.press(self.course.review_page(part), "undo")
        if (marks := self.model.students[id].marks)[part] == after:
            marks[part] = before

    def some_extension(self):
        until = self.some_deadline()
        return until if until > self.model.policy.deadline else self.model.policy.deadline + DAY

    def extend(self):
        page = self.course.student_page(id := self.somebody())
        student = self.model.students[id]
        if student.extension and self.chance(0.6):
            student.extension = None
            self.course.press(page, "unextend")
        else:
            student.extension = self.some_extension()
            self.course.press(page, "extend", until=time_text(student.extension))

    def publish(self):
        """Mostly it is withdrawn at once, so that students can go on submitting."""
        model = self.model
        if not model.published:
            model.published = model.may_publish()
            if self.chance(0.2):
                statuses = [0 if model.published else 2]
                run_command(self.course.root, "publish", "--early", statuses=statuses)
            else:
                status = 303 if model.published else 409
                self.course.press(self.course.page(), "publish", early="1", status=status)
            if not model.published or self.chance(0.3):
                return
            self.compare_what_students_see()
        model.published = False
        self.course.press(self.course.page(), "withdraw")

    def remove(self):
        """Or put back whoever was removed."""
        for id, student in self.model.students.items():
            if removed := [work for work in student.works if work.state == "removed"]:
                self.course.press(self.course.list_page(), "put_back", {"student": id})
                self.model.move(removed, "current")
                return
        self.course.press(self.course.student_page(id := self.somebody()), "remove")
        self.model.move(self.model.students[id].current, "removed")

    def set_aside(self):
        """The attempt that counts. Or take back what was set aside."""
        choices = []
        for id in self.model.in_class:
            student = self.model.students[id]
            choices += [(id, work, "current") for work in student.works if work.state == "aside"]
            if len(student.current) > 1:
                choices.append((id, self.model.counting(id), "aside"))
        if not choices:
            self.submit()
            return
        id, work, state = self.rng.choice(choices)
        origin = f"{'server' if work.number else 'folder'}/{id}"
        action = "set_aside" if state == "aside" else "take_back"
        having = {"origin": origin, "number": str(work.number or 1)}
        self.course.press(self.course.student_page(id), action, having)
        self.model.move([work], state)

    def let_a_ta_edit_the_lms(self):
        """A cell that the grader would fill in, with a grade that it never gives."""
        final = [id for id in self.model.in_class if not self.model.grade_of(id).held]
        id = self.rng.choice(final or list(NAMES))
        cell = "" if id in self.lms.by_hand else self.rng.choice(["B+", "33.33", "0.01"])
        self.lms.cells[id] = cell
        self.lms.by_hand = self.lms.by_hand | {id} if cell else self.lms.by_hand - {id}
        self.last_export = None

    def upload(self):
        """From a new export or last time's. The file is sometimes never imported."""
        if not self.lms.by_hand or self.chance(0.3):
            self.let_a_ta_edit_the_lms()
        if not self.last_export or self.chance(0.6):
            self.last_export = deepcopy(self.lms)
        replacing, export = self.chance(0.2), self.last_export.export(self.folder / "export.csv")
        out = self.grade("--gradebook", export, *["--replace-grades"] * replacing)
        self.model.grade(NAMES)
        self.compare_export(out, NAMES, grades := self.model.grades())
        imported = self.compare_upload(out, self.last_export, grades, replacing)
        if self.chance(0.8):
            self.lms = imported
        else:
            self.last_export = None  # or nothing could tell which of our grades the LMS has

    # All at once

    def overlap(self):
        """After a key edit: two `grade` runs, a mark, an extension, and two students' attempts."""
        model, outs = self.model, [self.new_path("out"), self.new_path("out")]
        self.edit_key()
        marked = self.somebody()
        extended, *senders = self.rng.sample([id for id in NAMES if id != marked], 3)
        (part, points), until = self.some_mark(marked), self.some_extension()
        # Which answer a mark judges must not depend on how far the regrade has got.
        may_mark = model.policy.rule != "best" or len(model.students[marked].current) == 1
        plans = {id: [(self.some_delay(), self.new_work()) for _ in range(2)] for id in senders}

        def later(delay, act, *arguments):
            time.sleep(delay)
            return act(*arguments)

        def send(id):
            return [(work, later(delay, self.course.submit, id, work)) for delay, work in plans[id]]

        extend = (run_command, self.course.root, "extend", extended, time_text(until))
        with ThreadPoolExecutor(6) as pool:
            seconds, sent = self.grade_seconds, {id: pool.submit(send, id) for id in senders}
            jobs = [pool.submit(self.grade, out=out) for out in outs]
            jobs.append(pool.submit(later, self.some_delay(), *extend))
            if may_mark:
                mark = (self.mark_by_command, marked, part, points)
                jobs.append(pool.submit(later, self.some_delay(), *mark))
        for job in jobs:
            job.result()
        self.grade_seconds = seconds

        model.grade(NAMES)
        states = [model.grades()]
        model.students[extended].extension = until
        if may_mark:
            model.mark(marked, part, points)
        for id in senders:
            for work, receipt in sent[id].result():
                self.take_receipt(id, work, receipt)
                states.append(model.grades())
        for out in outs:
            self.compare_export(out, NAMES, *states)

    def edit_during_grade(self):
        """The export is all by the old key, or all by the new. A student submits just after."""
        (old := deepcopy(self.model)).grade(NAMES)
        delay, id, work = self.some_delay(), self.rng.choice(list(NAMES)), self.new_work()
        with ThreadPoolExecutor(1) as pool:
            run = pool.submit(self.grade)
            time.sleep(delay)
            self.edit_key()
            receipt = self.course.submit(id, work)
        self.take_receipt(id, work, receipt)
        self.model.grade(NAMES)
        others = [other for other in NAMES if other != id]
        found, *allowed = (
            [grades.get(other) for other in others]
            for grades in (exported_grades(run.result()), old.grades(), self.model.grades())
        )
        self.expect("the export", others, found, *allowed)
        self.course.wait_for_queue()
        self.compare_export(self.grade(), NAMES, self.model.grades())

    # kill -9

    def kill_grade(self):
        """In a run that has much to do. Students never see a total that is neither old nor new."""
        self.edit_key()
        works = self.emailed_work() if self.chance(0.5) else {}
        source = write_folder(self.new_path("mail"), works) if works else []
        with start_command(self.course.root, "grade", *source, "--out", self.folder / "out") as run:
            time.sleep(self.some_delay())
            run.kill()
        self.counts["runs cut short"] += run.returncode < 0
        before = deepcopy(self.model)
        (regraded := deepcopy(before)).graded_by = before.key
        regraded.let_the_server_grade()
        self.model.grade_folder(works) if works else self.model.grade(NAMES)
        for id in NAMES:
            shown = grade_in(self.course.standing(id))
            allowed = [model.shown_to(id) for model in (before, regraded, self.model)]
            totals = [grade and grade.total for grade in (shown, None, *allowed)]
            self.expect("the student's result", id, *totals)
        self.compare_export(self.grade(*source), works or NAMES, self.model.grades())

    def kill_queue(self):
        self.submit()
        time.sleep(self.rng.random() / 2)
        self.course.kill_queue()

    def kill_server(self):
        """Everyone sends their work again. A receipt that was given must hold."""
        delay = self.rng.choice([0, 0, self.rng.random()])  # among the replies, or in the grading
        sent = self.submit_during(lambda: time.sleep(delay) or self.course.server.kill())
        self.course.start_server()
        for id, (work, first) in sent.items():
            self.take_receipt(id, work, receipt := self.course.submit(id, work))
            if first:
                self.expect("the receipt", id, receipt["submitted_at"], first["submitted_at"])
            self.counts["replies cut off"] += bool(receipt and not first)

    # Elsewhere

    def restore(self):
        """The disk is lost after a backup that ran beside submissions. Life goes on in the copy."""
        course, backup, new = self.course, self.new_path("backup.zip"), self.new_path("course")
        with start_command(course.root, "backup", "--out", backup) as run:
            time.sleep(self.some_delay() / 2)
            sent = self.submit_during(run.communicate)
        assert run.returncode == 0
        course.server.kill()
        course.root.rename(self.new_path("lost"))
        run_command(self.folder, "restore", backup, new)
        course.root = new
        course.start_server()
        for id, (work, _) in sent.items():
            self.take_receipt(id, work, course.submit(id, work))

    def clone(self):
        """CI has what git has, and the work that counts. It knows the marks, and our grades."""
        model, clone = deepcopy(self.model), self.new_path("clone")
        shutil.copytree(self.course.root, clone, ignore=shutil.ignore_patterns(".grader"))
        works = {id: replace(model.counting(id), number=0) for id in model.in_class}
        for student in model.students.values():
            student.works = []
        model.grade_folder(works)
        source = write_folder(self.new_path("download"), works)
        export = self.lms.export(self.new_path("export.csv"))
        out = self.grade(*source, "--gradebook", export, course=clone, out=clone / "out")
        self.compare_export(out, NAMES, model.grades())
        self.compare_upload(out, self.lms, model.grades())


@pytest.mark.parametrize("seed", SEEDS)
def test_every_total_is_the_models(seed, tmp_path):
    life = Life(tmp_path, seed)
    try:
        life.live(ROUNDS)
    finally:
        life.course.close()
        print(f"\nseed {seed}:", ", ".join(f"{n} {what}" for what, n in life.counts.items()))
