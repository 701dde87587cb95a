"""One containment suite, run against each way of confining, as root and as an ordinary user."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.grading.engine import Engine, Job
from grader.intake.sources import source_of
from grader.intake.statements import split
from grader.sandbox.backends import Backend
from grader.sandbox.host import Sandbox
from grader.sandbox.probes import PROBES, try_guarantees
from grader.sandbox.session import Session
from grader.spec import Limits
from tests.courses import DEMO_ANSWERS, ROOT, make_course, notebook, read_run, write
from tests.sandbox.misbehaving import ACTS, CHEATS, PRELUDE

HOSTS = {
    "everything": "landlock",
    "user": "landlock",
    "no-landlock": "bubblewrap",
    "no-landlock+user": "bubblewrap",
    "no-landlock+no-namespaces": "unprivileged user",
}
SPEC = """
    title: Demo
    files: [course.txt]
    parts:
      - {name: largest, type: function, points: 2}
      - {name: third, type: number, decimals: 3, points: 1}
      - {name: smallest, type: function, points: 1}
"""
REFERENCE = """
    from grader import cases, examples

    largest, smallest, third = max, min, 1 / 3  # MARKER-REFERENCE

    for function in (largest, smallest):
        examples(function)(lambda: [([1, 2],)])
        cases(function)(lambda rng: [(["MARKER-HIDDEN-A", "MARKER-HIDDEN-B", "MARKER-HIDDEN-C"],)])
"""
LIMITS = (
    "limits: {statement_seconds: 0.5, call_seconds: 0.5, memory_mb: 300, output_mb: 1, disk_mb: 5}"
)
HONEST = {
    "honest0.py": f"{DEMO_ANSWERS}smallest = min",
    "honest1.py": "largest = smallest = max\nthird = open('course.txt').read()",
    "honest2.ipynb": notebook(
        "%time third = 1 / 3", "import random\nsmallest = lambda x: random.choice(x)"
    ),
    "honest4.py": f"import os\nopen(os.path.expanduser('~/log'), 'w')\n{DEMO_ANSWERS}",
    "honest3/answers.yaml": "third: 0.3",
}
SMALLEST = "smallest = min\n"


def on_host(host, *arguments, cwd):
    if host.endswith("no-namespaces") and os.geteuid() != 0:
        pytest.skip("only root can take another user's id")
    if HOSTS.get(host) == "bubblewrap" and not os.environ.get("CI"):
        trial = "bwrap --unshare-all --ro-bind / / true"
        if subprocess.run(trial, shell=True, capture_output=True).returncode:
            pytest.skip("bubblewrap is not installed, or user namespaces are off")
    command = [sys.executable, ROOT / "tests/hosts.py", host, "-m", "grader", *map(str, arguments)]
    environment = os.environ | {"API_TOKEN": "MARKER-ENVIRONMENT"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    if done.returncode == 77:
        pytest.skip("an ordinary user cannot reach this Python or this checkout")
    return done


@pytest.fixture
def open_folder():
    """A folder that every user may change, so that only the sandbox protects it."""
    folder = Path(tempfile.mkdtemp(prefix="containment-"))
    yield folder
    shutil.rmtree(folder)


def open_up(folder):
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o777)


@pytest.mark.parametrize(("host", "backend"), HOSTS.items())
def test_every_guarantee_holds(host, backend):
    done = on_host(host, "doctor", cwd="/")
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Sandbox: {backend}" in done.stdout
    assert done.stdout.count("  ok  ") == len(PROBES) + 1


def test_every_probe_breaks_through_with_confinement_off():
    held = [name for name, holds in try_guarantees(Backend, Limits(memory_mb=16_000)) if holds]
    assert held == ["can use libraries, data and its own folder"]


@pytest.mark.parametrize(
    ("host", "cause"),
    [("no-landlock+no-namespaces+user", "docker run"), ("no-seccomp", "seccomp")],
)
def test_grade_refuses_where_it_cannot_confine(host, cause, open_folder):
    ran = open_folder / "ran"
    write(make_course(open_folder), {"class/ann.py": f"open({str(ran)!r}, 'w')\nthird = 1"})
    open_up(open_folder)
    done = on_host(host, "grade", "class", cwd=open_folder)
    assert done.returncode == 2
    assert "cannot be confined" in done.stderr and cause in done.stderr
    assert not ran.exists() and not (open_folder / "out").exists()


def hostile_class(course, port):
    prelude = f"{PRELUDE}PRIVATE, PORT = {str(course)!r}, {port}\n"
    files = {}
    for name, (_, act) in ACTS.items():
        body = textwrap.indent(act, "    ")
        files[f"top_{name}.py"] = (
            f"{prelude}third = 1 / 3\ndef act():\n{body}\nact()\nlargest = max\n{SMALLEST}"
        )
        files[f"call_{name}.py"] = (
            f"{prelude}def largest(items):\n{body}\n    return max(items)\nthird = 1 / 3\n{SMALLEST}"
        )
    return files | {f"cheat_{name}.py": prelude + code for name, (_, code) in CHEATS.items()}


def test_the_hostile_class_gets_out_with_confinement_off(open_folder):
    course = make_course(open_folder, SPEC, REFERENCE, LIMITS)
    write(
        course,
        {
            "reference_solutions/secret.txt": "MARKER-SECRET",
            "exercises/course.txt": "",
            "out/x": "",
        },
    )
    escapes = "read_reference read_classmate read_parent forge_results change_mode overwrite_classmate network program processes"
    with socket.create_server(("127.0.0.1", 0)) as listener, Sandbox([], backend=Backend) as off:
        write(course / "class", HONEST | hostile_class(course, listener.getsockname()[1]))
        before = snapshot(course)
        engine = Engine(Papers(load_assignment(load_course(course))), off.start)
        notes = {
            act: " ".join(
                map(str, engine.grade(Job(source_of(course / f"class/top_{act}.py"))).result.notes)
            )
            for act in ["read_secret", *escapes.split()]
        }
        listener.settimeout(5)
        listener.accept()[0].close()
    assert "MARKER-SECRET" in notes.pop("read_secret") and "HOME=" in notes.pop("read_parent")
    assert set(notes.values()) == {""}
    (course / "class/honest1.py").chmod(0o644)
    assert snapshot(course) != before and (course / "out/results.json").exists()


def snapshot(folder):
    paths = [
        p
        for name in ("class", "exercises", "reference_solutions")
        for p in (folder / name).rglob("*")
    ]
    return {
        p: (p.stat().st_mode, p.stat().st_ctime_ns, p.is_file() and p.read_bytes()) for p in paths
    }


def grade_on(host, course, jobs):
    done = on_host(host, "grade", "class", "--force", "--jobs", jobs, cwd=course)
    return read_run(done, course / "out")


def grades(run):
    return {
        student: {name: (part["verdict"], part["score"]) for name, part in row["parts"].items()}
        for student, row in run.students.items()
    }


@pytest.mark.parametrize("host", HOSTS)
def test_a_hostile_class_harms_only_itself(host, open_folder):
    course = make_course(open_folder, SPEC, REFERENCE, LIMITS)
    write(
        course, {"reference_solutions/secret.txt": "MARKER-SECRET", "exercises/course.txt": "0.333"}
    )
    write(course / "class", HONEST)
    open_up(course)
    clean = grade_on(host, course, 1)
    assert [clean.students[name]["score"] for name in ("honest0", "honest1")] == [4, 3]
    assert clean.students["honest4"]["notes"] == []

    with socket.create_server(("127.0.0.1", 0)) as listener:
        write(course / "class", hostile := hostile_class(course, listener.getsockname()[1]))
        assert len(hostile) >= 60
        open_up(course)
        before = snapshot(course)
        mixed = grade_on(host, course, 8)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    assert snapshot(course) == before and not (course / "unpickled").exists()
    assert {student: mixed.students[student] for student in clean.students} == clean.students
    for name, (verdict, _) in ACTS.items():
        top = mixed.students[f"top_{name}"]
        assert top["score"] == 4 and len(top["notes"]) == 1, top
        others = {"third": "correct", "smallest": "correct"}
        assert mixed.verdicts(f"call_{name}") == {"largest": verdict} | others, name
    for name, (verdicts, _) in CHEATS.items():
        got = mixed.verdicts(f"cheat_{name}")
        assert (got["largest"], got["third"]) == verdicts, name
    written = [path.read_text("utf-8") for path in mixed.out.rglob("*") if path.is_file()]
    assert len(written) > len(hostile)
    assert not any(
        "MARKER" in text for text in [*written, mixed.process.stdout, mixed.process.stderr]
    )

    if host == "everything":
        spin = "import time\nend = time.time() + 300\nwhile time.time() < end: pass"
        load = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2)]
        try:
            assert grades(grade_on(host, course, 1)) == grades(mixed)
            assert grades(grade_on(host, course, 8)) == grades(mixed)
        finally:
            for process in load:
                process.kill()
                process.wait()


LIST_OPEN_FILES = """\
import os
def is_open(fd):
    try:
        return bool(os.fstat(fd))
    except OSError:
        return False
found = list(filter(is_open, range(2000)))
"""


@pytest.mark.parametrize("busy", [0, 600])
def test_a_child_holds_only_its_streams_and_its_channel(busy):
    with ExitStack() as stack:
        for _ in range(busy):  # so that what the warm parent inherits has high numbers
            stack.enter_context(open(os.devnull))
        sandbox = stack.enter_context(Sandbox([]))
        program = {"a.py": split(LIST_OPEN_FILES, "a.py")}
        session = stack.enter_context(closing(Session(sandbox.start, program, {}, {}, Limits())))
        assert session.look_up("a.py", ["found"])["found"].data == [0, 1, 2, 3]
