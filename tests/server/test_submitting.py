import hashlib
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime

import psutil
import pytest

from benchmarks.serving import Server, issue_tokens, wait_for
from grader.course.load import load_assignment, load_course
from grader.course.roster import id_key
from grader.gradebook.attempts import attempts_of
from grader.gradebook.book import Gradebook
from grader.gradebook.database import open_database
from grader.gradebook.extensions import set_extension
from grader.gradebook.received import file_of
from grader.handout.zips import zipped
from tests.courses import DEMO_REFERENCE, grade, make_course, read_run, run, write
from tests.lms.exports import course_with, grade_export
from tests.server.conftest import FUTURE, LARGEST, PAST, Student, connect, work
from tests.student.conftest import grader

FAR = datetime(2999, 1, 1, tzinfo=UTC)


def kept(server, assignment, student):
    with open_database(server.course / ".grader") as db:
        return attempts_of(db, assignment, id_key(student.id))


def scores(server, assignment, student):
    def graded():
        found = [attempt.score for attempt in kept(server, assignment, student)]
        return None not in found and found

    return wait_for(graded)


def extend(server, assignment, student, until=FAR):
    with Gradebook(load_assignment(load_course(server.course), assignment)) as book:
        set_extension(book, student.id, until, "a test")


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def staff(server, *arguments):
    done = grader(*arguments, "--course", server.course)
    assert done.exit_code == 0, done.output
    return done.output


def test_every_attempt_is_kept_and_graded_and_the_last_counts(server, ann):
    sent = [work(), work("0.5"), work()]
    before = datetime.now(UTC)
    receipts = [ann.submit("homework", content).json() for content in sent]
    assert [receipt["attempt"] for receipt in receipts] == [1, 2, 3]
    for receipt, content in zip(receipts, sent, strict=True):
        assert receipt["digest"] == hashlib.sha256(content).hexdigest()
        assert file_of(server.course / ".grader", receipt["digest"]).read_bytes() == content
        assert before <= datetime.fromisoformat(receipt["submitted_at"]) <= datetime.now(UTC)
    assert scores(server, "homework", ann) == [3, 2, 3]
    assert [one["counts"] for one in ann.standing("homework")["attempts"]] == [False, False, True]
    assert receipts[1]["digest"] in staff(server, "attempts", ann.id.upper())


def test_a_retry_is_no_second_attempt(server, ann):
    with ThreadPoolExecutor(10) as pool:
        replies = list(pool.map(lambda _: ann.submit("twice", work(), "key"), range(10)))
    assert sorted(reply.status_code for reply in replies) == [200] * 9 + [201]
    assert len({reply.json()["submitted_at"] for reply in replies}) == 1
    assert ann.submit("twice", work()).json()["repeated"]
    assert ann.submit("twice", work("1")).json()["attempt"] == 2
    # A request that was held up in the network must not undo the later one.
    assert ann.submit("twice", work(), "key").json()["attempt"] == 1
    assert len(kept(server, "twice", ann)) == 2


def test_the_attempt_limit_holds_against_parallel_requests(server, ann):
    with ThreadPoolExecutor(10) as pool:
        replies = list(pool.map(lambda n: ann.submit("twice", work(n)), range(10)))
    assert sorted(reply.status_code for reply in replies) == [201] * 2 + [403] * 8
    assert [attempt.number for attempt in kept(server, "twice", ann)] == [1, 2]


def test_rates_are_limited_for_each_student_alone(ann, bob):
    replies = [ann.submit("homework", work(number)) for number in range(7)]
    assert [reply.status_code for reply in replies] == [201] * 6 + [429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 60
    assert any(ann.feedback("homework").status_code == 429 for _ in range(500))
    assert bob.submit("homework", work()).status_code == 201


@pytest.mark.parametrize(
    ("content", "status"),
    [(bytes(3 << 20), 413), (iter([bytes(1 << 19)] * 6), 413), (b"", 400), (work()[:-30], 400)],
    ids=["large", "large in chunks", "empty", "cut off"],
)
def test_a_bad_upload_is_refused_and_costs_no_attempt(server, ann, content, status):
    assert ann.submit("homework", content).status_code == status
    assert kept(server, "homework", ann) == []


def test_there_is_no_receipt_for_a_file_that_could_not_be_stored(server, ann):
    content = work("'in the way'")
    (obstacle := file_of(server.course / ".grader", hashlib.sha256(content).hexdigest())).mkdir(
        parents=True
    )
    assert ann.submit("homework", content, "key").status_code == 503
    assert kept(server, "homework", ann) == []
    obstacle.rmdir()
    assert ann.submit("homework", content, "key").status_code == 201


def test_files_of_different_attempts_are_never_mixed(ann):
    ann.submit("practice", zipped({"a.py": LARGEST.encode(), "answers.yaml": b"third: 1"}))
    assert ann.result("practice")["score"] == 2
    ann.submit("practice", zipped({"answers.yaml": b"third: 0.333"}))
    verdicts = [part["verdict"] for part in ann.result("practice")["parts"].values()]
    assert verdicts == ["missing", "correct"]


def test_queued_code_runs_in_the_sandbox(server, ann):
    key = server.course / "reference_solutions/demo.py"
    ann.submit("practice", work(f"open({str(key)!r}).read()"))
    result = ann.result("practice")
    assert result["score"] == 2 and result["parts"]["third"]["verdict"] == "review"
    assert "1 / 3" not in str(result)


def test_before_publication_right_and_wrong_work_look_alike(server, ann, bob):
    seen = []
    for student, content in ((ann, work()), (bob, work("1", ""))):
        receipt = student.submit("best", content).json()
        student.submit("best", work("2"))
        scores(server, "best", student)
        standing = student.standing("best")
        own = dict.fromkeys(["student", "name", "digest", "submitted_at"])
        attempts = [attempt | own for attempt in standing["attempts"]]
        seen.append((receipt | own, standing | own | {"attempts": attempts}))
        assert student.feedback("best").status_code == 403
    assert seen[0] == seen[1] and seen[0][1]["result"] is None


def test_publishing_gives_results_with_marks_and_ends_resubmission(server, ann, bob):
    extend(server, "published", bob)
    for student in (ann, bob):
        student.submit("published", work("0.5"))
        scores(server, "published", student)
    staff(
        server, "mark", ann.id, "third", "0.5", "--comment", "<Close>", "--assignment", "published"
    )
    staff(server, "publish", "--assignment", "published")
    result = ann.result("published")
    assert (result["id"], result["score"]) == (ann.id, 2.5)
    assert not {"code", "group", "staff_note"} & result["parts"]["largest"].keys()
    assert "&lt;Close&gt;" in ann.feedback("published").text
    assert "published" in ann.submit("published", work()).json()["error"]
    # Whoever may still submit sees nothing.
    assert bob.standing("published")["result"] is None
    assert bob.submit("published", work()).status_code == 201
    staff(server, "publish", "--assignment", "published", "--withdraw")
    assert ann.feedback("published").status_code == 403


def test_publishing_before_the_deadline_must_be_meant(server):
    done = grader("publish", "--course", server.course, "--assignment", "homework")
    assert done.exit_code == 2 and "--early" in done.output


def test_a_closed_assignment_opens_for_an_extension(server, ann):
    assert "closed at 2020-01-01 12:00 +01:00" in ann.submit("closed", work()).json()["error"]
    extend(server, "closed", ann)
    assert ann.submit("closed", work()).json()["late"] is False


def test_an_extension_lifts_the_penalty_and_changes_the_attempt_that_counts(server, ann):
    first = ann.submit("late", work()).json()
    assert first["late"] and "The penalty is 50%" in first["notes"][0]
    time.sleep(1)  # deadlines are to the second
    ann.submit("late", work("1"))
    assert ann.result("late")["total"] == 1
    extend(server, "late", ann, datetime.fromisoformat(first["submitted_at"]))
    result = ann.result("late")
    assert (result["total"], result["penalty"]) == (3, 0)


def test_a_killed_queue_is_started_again(server, ann):
    (queue,) = wait_for(psutil.Process(server.process.pid).children)
    os.kill(queue.pid, signal.SIGKILL)
    ann.submit("practice", work())
    assert ann.result("practice")["score"] == 3


def test_a_course_that_changes_under_a_running_server(tmp_path):
    """Slips in its files lose no submission, and `best` follows a corrected key."""
    settings = "assignments: {homework: {exercises: [demo], practice: true, deadline: '%s', %s}}"
    best = settings % (FUTURE, "late: {attempt: best}")
    course = write(make_course(tmp_path), {"grader.yaml": best})
    with Server(course) as server, connect(server) as http:
        write(course, {"roster.csv": "id,name\n007,Éva\n"})
        eva = Student("007", issue_tokens(course)["007"], http)
        assert eva.submit("homework", work()).json()["name"] == "Éva"
        assert eva.result("homework")["score"] == 3

        write(course, {"grader.yaml": "assignments: ["})
        assert eva.submit("homework", work("0.25")).json()["attempt"] == 2
        wait_for(lambda: "are kept, but wait" in server.log.read_text())
        write(course, {"grader.yaml": best, "roster.csv": "id;name\n7;Éva\n"})
        assert scores(server, "homework", eva) == [3, 2]
        assert [one["counts"] for one in eva.standing("homework")["attempts"]] == [True, False]

        write(course, {"reference_solutions/demo.py": DEMO_REFERENCE.replace("1 / 3", "1 / 4")})
        shown = run("grade", "--dry-run", cwd=course).stdout
        assert "1 with several attempts; the one that counts is the best" in shown
        assert scores(server, "homework", eva) == [3, 2]
        graded = read_run(run("grade", ".grader/server", cwd=course), course / "out")
        assert [one["parts"]["third"]["answer"] for one in graded.students.values()] == ["0.25"]
        assert eva.result("homework")["parts"]["third"]["answer"] == "0.25"

        write(course, {"grader.yaml": settings % (PAST, f"late: {{closes: '{PAST}'}}")})
        assert eva.submit("homework", work("1")).status_code == 403


def test_slow_code_does_not_hold_up_those_who_submit_later(tmp_path):
    settings = "limits: {statement_seconds: 900}\nassignments: {a: {exercises: [demo]}}"
    course = write(make_course(tmp_path), {"grader.yaml": settings, "roster.csv": "id\nann\nbob"})
    with Server(course) as server, connect(server) as http:
        ann, bob = (Student(*pair, http) for pair in issue_tokens(course).items())
        ann.submit("a", work(code="import time; time.sleep(800)\n"))
        wait_for(lambda: len(psutil.Process(server.process.pid).children(recursive=True)) > 1)
        bob.submit("a", work())
        assert scores(server, "a", bob) == [3] and kept(server, "a", ann)[0].score is None
        started = psutil.Process(server.process.pid).children(recursive=True)
    wait_for(lambda: not any(map(is_alive, started)), 60)


def test_a_total_that_the_reports_hold_is_not_final_on_the_server(tmp_path):
    course = course_with(tmp_path, "practice: true", roster="id,login\n7,ann\n8,\n9,\n")
    grade(course, {"7.py": LARGEST, "ann.py": LARGEST, "8.py": LARGEST})
    # Moodle's own number for a stranger is another student's id on the roster.
    grade_export(course, {"Cy Roe_9_assignsubmission_file/a.py": LARGEST})
    with Server(course) as own, connect(own) as http:
        seen = {
            name: Student(name, token, http).standing("homework")["result"]
            for name, token in issue_tokens(course).items()
        }
    assert (seen["7"]["held"], seen["8"]["held"], seen["9"]) == (True, False, None)
