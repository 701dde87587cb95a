"""Ctrl-C, kills and a full disk leave nothing behind, and a rerun goes on from there."""

import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.courses import DEMO_ANSWERS, grade, make_course, read_run, run, write

SLOW = f"import time\ntime.sleep(0.15)\n{DEMO_ANSWERS}"
SIZE = 30


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def processes_of(folder):
    """Every process of a run names its temporary folder, in its environment or its command."""
    found = {}
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (entry / "cmdline").read_bytes()
            if bytes(folder) in (entry / "environ").read_bytes() + command:
                found[int(entry.name)] = command
    return found


def children_of(pid):
    return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def kill_if_asleep(pid):
    with suppress(OSError):
        if "sleep" in Path(f"/proc/{pid}/wchan").read_text():
            os.kill(pid, signal.SIGKILL)
            return True
    return False


def recorded(course):
    with suppress(sqlite3.Error):
        path = course / ".grader/gradebook.sqlite"
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
            return db.execute("SELECT count(record) FROM attempts").fetchone()[0]
    return 0


@pytest.fixture
def midway(tmp_path):
    course, temporary = make_course(tmp_path / "course"), tmp_path / "temporary"
    temporary.mkdir()
    write(course / "class", {f"s{n:02}.py": f"{SLOW}# {n}" for n in range(SIZE)})
    with subprocess.Popen(
        [sys.executable, "-m", "grader", "grade", "class", "--jobs", "2"],
        cwd=course,
        env=os.environ | {"TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        wait_until(lambda: recorded(course))
        yield process, course, temporary
        process.kill()


@pytest.mark.parametrize("how", ["ctrl-c", "terminate", "kill", "kill the group"])
def test_an_interrupted_run_leaves_nothing_and_is_resumed(midway, how):
    process, course, temporary = midway
    assert len(processes_of(temporary)) >= 5 and any(temporary.iterdir())
    send = os.killpg if how in ("ctrl-c", "kill the group") else os.kill
    send(
        process.pid, {"ctrl-c": signal.SIGINT, "terminate": signal.SIGTERM}.get(how, signal.SIGKILL)
    )
    errors = process.communicate()[1]
    assert "Traceback" not in errors
    assert how != "ctrl-c" or (process.returncode == 2 and "Interrupted" in errors)
    wait_until(lambda: not processes_of(temporary) and not any(temporary.iterdir()))
    assert not (course / "out").exists()

    done = recorded(course)
    again = grade(course)
    assert 0 < done < SIZE and f"{done} unchanged" in again.process.stdout
    assert [row["score"] for row in again.students.values()] == [3] * SIZE


@pytest.mark.parametrize("victim", ["a worker", "a warm parent", "a child"])
def test_a_killed_helper_process_costs_no_grade(midway, victim):
    process, course, temporary = midway
    worker = next(
        pid for pid in children_of(process.pid) if b"grade\0class" in processes_of(temporary)[pid]
    )
    (parent,) = children_of(worker)
    if victim == "a child":  # as the kernel does when the host runs out of memory
        wait_until(lambda: any(map(kill_if_asleep, children_of(parent))))
    else:
        os.kill(worker if victim == "a worker" else parent, signal.SIGKILL)
    output = process.communicate()
    done = read_run(subprocess.CompletedProcess([], process.returncode, *output), course / "out")
    assert [(row["score"], row["notes"]) for row in done.students.values()] == [(3, [])] * SIZE
    wait_until(lambda: not processes_of(temporary) and not any(temporary.iterdir()))


def test_a_paused_run_charges_the_pause_to_nobody(tmp_path):
    course = write(
        make_course(tmp_path), {"class/ann.py": f"import time\ntime.sleep(1)\n{DEMO_ANSWERS}"}
    )
    # The backstop is shortened from minutes to 2.2 seconds.
    program = (
        "import grader.cli, grader.sandbox.child as c; c._WALL_FACTOR = 0.2; grader.cli.main()"
    )
    command = [sys.executable, "-c", program, "grade", "class"]
    with subprocess.Popen(
        command, cwd=course, stdout=-1, text=True, start_new_session=True
    ) as process:

        def sleeper():
            family = [process.pid]
            with suppress(OSError):
                for _ in range(3):
                    family = [child for pid in family for child in children_of(pid)]
                return any("sleep" in Path(f"/proc/{pid}/wchan").read_text() for pid in family)

        wait_until(sleeper)
        os.killpg(process.pid, signal.SIGSTOP)
        time.sleep(2.5)
        os.killpg(process.pid, signal.SIGCONT)
        output = process.communicate()[0]
    done = read_run(subprocess.CompletedProcess([], process.returncode, output, ""), course / "out")
    assert (done.students["ann"]["score"], done.students["ann"]["notes"]) == (3, [])


def test_files_that_cannot_be_removed_never_reach_the_next_student(tmp_path):
    rm = write(tmp_path, {"bin/rm": '#!/bin/sh\n/bin/rm "$0"\nexit 1\n'}) / "bin/rm"  # fails once
    rm.chmod(0o755)
    course = make_course(tmp_path / "course")
    for name, pick in (("ann", "min"), ("bob", "max")):
        main = "from lib.u import pick\ndef largest(items): return pick(items)"
        write(course / "class" / name, {"hw.py": main, "lib/u.py": f"pick = {pick}"})
    env = os.environ | {"PATH": f"{rm.parent}:{os.environ['PATH']}"}
    done = read_run(run("grade", "class", "--jobs", 1, cwd=course, env=env), course / "out")
    assert not rm.exists()
    assert [done.verdicts(s)["largest"] for s in ("ann", "bob")] == ["wrong", "correct"]


def test_a_broken_library_holds_back_only_those_who_import_it(tmp_path):
    site = write(tmp_path / "site-packages", {"torch.py": "raise OSError('no libcudart')"})
    files = {"ann.py": f"import torch\n{DEMO_ANSWERS}", "bob.py": f"# import torch\n{DEMO_ANSWERS}"}
    course = make_course(tmp_path / "course")
    write(course / "class", files)
    process = run("grade", "class", cwd=course, env=os.environ | {"PYTHONPATH": str(site)})
    done = read_run(process, course / "out", status=1)
    assert done.verdicts("ann")["largest"] == "grader_error" and "libcudart" in process.stderr
    assert done.students["bob"]["score"] == 3


def test_a_job_that_kills_every_worker_is_a_grader_error_for_that_student_only(tmp_path):
    spec = "title: t\nparts: [{name: x, type: number, points: 1}]"
    reference = """
        import os
        from grader import rule
        x = 1
        rule("x", "m")(lambda answer: answer == 1 or os._exit(1))
    """
    answers = {f"s{n}.yaml": f"x: {1 + (n == 3)}" for n in range(8)}
    done = grade(make_course(tmp_path, spec, reference), answers, status=1)
    assert [done.verdicts(s)["x"] for s in done.students].count("correct") == 7
    assert done.verdicts("s3") == {"x": "grader_error"} and done.students["s3"]["held"]


def test_a_full_scratch_disk_is_not_the_students_fault(tmp_path):
    (small := tmp_path / "small").mkdir()
    host = ["bwrap", "--dev-bind", "/", "/", "--size", "200000", "--tmpfs", small]
    if not shutil.which("bwrap") or subprocess.run([*host, "true"]).returncode:
        pytest.skip("bubblewrap 0.7 or later is needed to make a small disk")
    course = make_course(tmp_path / "course")
    reads = "third = len(open('a.bin').read()) / 9e5"
    writers = {
        "cid.py": "open('a', 'wb').write(bytes(300_000))\nthird = len(open('a').read()) / 9e5",
        "dee.py": "import numpy as np\nnp.save('a', np.ones(40_000))\nthird = np.load('a.npy')[0] / 3",
        "eve.py": "import tempfile\nthird = 0\ntry:\n    with tempfile.TemporaryFile() as f:\n"
        "        n = f.write(bytes(300_000))\n    third = n / 9e5\nexcept OSError: pass",
    }
    others = {"ann/hw.py": reads, "ann/a.bin": bytes(300_000), "fay.py": "third = 0.5"}
    write(course / "class", others | writers | {"bob.py": DEMO_ANSWERS})
    command = [*host, sys.executable, "-m", "grader", "grade", "class", "--jobs", "1"]
    env = os.environ | {"TMPDIR": str(small)}
    process = subprocess.run(command, cwd=course, env=env, capture_output=True, text=True)
    done = read_run(process, course / "out", status=1)
    assert done.verdicts("ann")["third"] == "grader_error" and "No space" in process.stderr
    assert done.students["bob"]["score"] == 3 and done.verdicts("fay")["third"] == "wrong"
    assert {done.verdicts(name[:3])["third"] for name in writers} == {"grader_error"}
    with_room = grade(course)
    assert {with_room.verdicts(name[:3])["third"] for name in writers} == {"correct"}


def test_a_full_disk_keeps_the_last_complete_output(tmp_path):
    course = make_course(tmp_path)
    first = grade(course, {"ann.yaml": "third: 0.333"})
    before = {path: path.read_bytes() for path in first.out.rglob("*") if path.is_file()}
    write(course / "class", {f"s{n}.yaml": "third: 0.5" for n in range(400)})

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    # First the gradebook cannot grow; then, with all grades recorded, the reports do not fit.
    for cause in ("database", "Cannot write to out"):
        done = run("grade", "class", cwd=course, preexec_fn=fill_up)
        assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr
        assert {
            path: path.read_bytes() for path in first.out.rglob("*") if path.is_file()
        } == before
        assert run("grade", "class", "--out", "elsewhere", cwd=course).returncode == 0
    assert len(grade(course).students) == 401
