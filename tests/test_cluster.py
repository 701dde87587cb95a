"""`grade --scheduler`, on a real Dask scheduler and workers, over TLS on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.courses import (
    DEMO_ANSWERS,
    DEMO_SPEC,
    ROOT,
    grade,
    make_course,
    notebook,
    read_run,
    run,
    write,
)
from tests.engine import test_values
from tests.sandbox.test_interruptions import SLOW, recorded, wait_until


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        pem = folder / "cluster.pem"
        subprocess.run(
            f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=grader -keyout {pem} -out {pem}".split(),
            check=True,
            capture_output=True,
        )
        prefix = "DASK_DISTRIBUTED__COMM__"
        self.env = os.environ | {
            f"{prefix}TLS__CA_FILE": str(pem),
            f"{prefix}REQUIRE_ENCRYPTION": "True",
        }
        self.env |= {
            f"{prefix}TLS__{role}__CERT": str(pem) for role in ("SCHEDULER", "WORKER", "CLIENT")
        }
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.address = f"tls://127.0.0.1:{port}"
        self.start("dask_scheduler", "--port", port, "--protocol", "tls")

    def start(self, program, *arguments, host=None, **env):
        home = self.folder / f"node{len(list(self.folder.iterdir()))}"
        home.mkdir()
        python = [sys.executable, *([ROOT / "tests/hosts.py", host] if host else [])]
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [*python, "-m", f"distributed.cli.{program}", *local, *arguments]
        with open(home / "log", "w") as log:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=home,
                env=self.env | env | {"TMPDIR": str(home)},
                stderr=log,
            )
        self.stack.callback(lambda: (process.kill(), process.wait()))
        wait_until(
            lambda: any(
                word in (home / "log").read_text() for word in ("Registered to", "Scheduler at")
            )
        )
        return process

    def worker(self, threads=1, **options):
        return self.start(
            "dask_worker", self.address, "--no-nanny", "--nthreads", threads, **options
        )


@pytest.fixture
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


def test_grades_equal_a_local_runs_even_if_a_worker_is_killed(cluster, tmp_path):
    first, _ = cluster.worker(), cluster.worker(threads=2)
    course = make_course(
        tmp_path, DEMO_SPEC + "    files: [x.txt]\n", settings="limits: {call_seconds: 0.5}"
    )
    write(course, {"exercises/x.txt": "0.333"})
    kinds = [
        DEMO_ANSWERS,
        "third = open('x.txt').read()",
        "def largest(items):\n    while True: pass",
        f"third = open({str(course / 'reference_solutions/secret.txt')!r}).read()",
    ]
    files = {
        f"s{n:02}.ipynb": notebook("import time\ntime.sleep(0.2)", kinds[n % 4]) for n in range(40)
    }
    local = grade(course, files | {"text.yaml": "third: 0,333", "empty.py": ""})
    assert {row["score"] for row in local.students.values()} == {0, 1, 3}
    for state in (course / ".grader").iterdir():
        state.unlink()

    command = [
        sys.executable,
        "-m",
        "grader",
        "grade",
        "class",
        "--scheduler",
        cluster.address,
        "--out",
        "far",
    ]
    with subprocess.Popen(
        command, cwd=course, env=cluster.env, text=True, stdout=-1, stderr=-1
    ) as process:
        wait_until(lambda: recorded(course) or process.poll() is not None)
        assert recorded(course) < 30
        first.kill()
        output = process.communicate(timeout=300)
    far = read_run(subprocess.CompletedProcess([], process.returncode, *output), course / "far")
    assert far.students == local.students
    wait_until(lambda: not list(cluster.folder.glob("*/grader-*")))  # no key is left on a worker
    assert "42 unchanged" in grade(course).process.stdout


def test_tables_and_dates_are_graded_alike_on_a_worker(cluster, tmp_path):
    cluster.worker()
    course = make_course(tmp_path, test_values.SPEC, test_values.REFERENCE)
    write(course, {f"class/s{n}.py": test_values.program(n) for n in range(3)})
    process = run("grade", "class", "--scheduler", cluster.address, cwd=course, env=cluster.env)
    far = read_run(process, course / "out")
    for head, answers in test_values.ANSWERS.items():
        for number, (_, verdict, _) in enumerate(answers[:3]):
            assert far.part(f"s{number}", head.partition("(")[0])["verdict"] == verdict
    assert "<mark>" in far.page("s1")


@pytest.mark.parametrize("fault", ["cannot be confined", "its seaborn is 0.0.1"])
def test_an_unfit_worker_is_refused(cluster, tmp_path, fault):
    if "seaborn" in fault:
        write(
            tmp_path,
            {"site-packages/seaborn-0.0.1.dist-info/METADATA": "Name: seaborn\nVersion: 0.0.1\n"},
        )
        cluster.worker(PYTHONPATH=str(tmp_path / "site-packages"))
    else:
        cluster.worker(host="no-seccomp")
    course = write(make_course(tmp_path), {"class/ann.py": DEMO_ANSWERS})
    done = run("grade", "class", "--scheduler", cluster.address, cwd=course, env=cluster.env)
    assert done.returncode == 2 and "is refused" in done.stderr and fault in done.stderr
    assert not (course / "out").exists()


def test_the_senders_course_is_unreadable_even_among_a_workers_libraries(cluster, tmp_path):
    site = tmp_path / "site-packages"
    course = make_course(site / "course")
    write(site, {"open.txt": "0.333"})
    write(course, {"key.txt": "0.333"})
    paths = {"ann": site / "open.txt", "bob": course / "key.txt"}
    write(
        course / "class", {f"{s}.py": f"third = open({str(p)!r}).read()" for s, p in paths.items()}
    )
    cluster.worker(PYTHONPATH=str(site))
    process = run("grade", "class", "--scheduler", cluster.address, cwd=course, env=cluster.env)
    done = read_run(process, course / "out")
    assert [done.verdicts(s)["third"] for s in paths] == ["correct", "review"]


def test_the_loss_of_the_last_worker_ends_the_run_and_keeps_its_grades(cluster, tmp_path):
    only = cluster.worker()
    course = make_course(tmp_path)
    write(course / "class", {f"s{n}.py": f"{SLOW}# {n}" for n in range(40)})
    program = (
        "import grader.cli, grader.cluster.client as c; c._WORKER_SECONDS = 1; grader.cli.main()"
    )
    command = [sys.executable, "-c", program, "grade", "class", "--scheduler", cluster.address]
    with subprocess.Popen(command, cwd=course, env=cluster.env, text=True, stderr=-1) as process:
        wait_until(lambda: recorded(course) or process.poll() is not None)
        only.kill()
        errors = process.communicate(timeout=120)[1]
    assert process.returncode == 2 and "has no workers" in errors and 0 < recorded(course) < 40


def test_the_key_is_not_sent_over_plain_tcp_to_a_host_not_known_as_this_one(tmp_path):
    course = write(make_course(tmp_path), {"class/ann.py": DEMO_ANSWERS})
    with socket.create_server(("127.0.0.2", 0)) as listener:
        address = f"127.0.0.2:{listener.getsockname()[1]}"
        done = run("grade", "class", "--scheduler", address, cwd=course)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert done.returncode == 2 and "tls://" in done.stderr
