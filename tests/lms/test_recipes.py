"""Runs the CI recipes' scripts in clones of a local repository, with stand-ins for pip and grader."""

import os
import re
import shlex
import subprocess
import sys

import pytest
import yaml

from tests.courses import ROOT, write
from tests.lms import test_canvas
from tests.lms.exports import filled, zip_bytes

GITHUB, GITLAB = (
    yaml.safe_load((ROOT / "examples/ci" / name).read_text())
    for name in ("github-actions.yml", "gitlab-ci.yml")
)
PIP = '#!/bin/sh\necho "$@" > "$BASE/pip.log"\nexit "${PIP_STATUS:-0}"\n'
GRADER = """#!/bin/sh
[ "$1" = doctor ] && exit "${DOCTOR_STATUS:-0}"
printf '%s\\n' "$@" > "$BASE/grader.log"
[ -n "$STOPS" ] && exit "$STOPS"
mkdir -p out && touch out/upload.csv out/summary.md stray.txt
[ -z "$UNCHANGED" ] && mkdir -p decisions && echo 7 > decisions/uploads.txt
[ -n "$MEANWHILE" ] && (cd "$BASE/course" && sh -ec "$MEANWHILE")
exit "${GRADE_STATUS:-0}"
"""


class Service:
    def __init__(self, base):
        self.base, self.origin = base, f"file://{base}/origin.git"
        for name, script in {"pip": PIP, "grader": GRADER}.items():
            write(base, {f"bin/{name}": script})
            (base / "bin" / name).chmod(0o755)
        self.env = {
            "PATH": f"{base}/bin:{os.environ['PATH']}",
            "HOME": str(base),
            "BASE": str(base),
            "GRADER_URL": "https://example.invalid/grader.git@v1",
            "CI_REPOSITORY_URL": self.origin,
            "CI_COMMIT_BRANCH": "main",
            "GITHUB_REF": "refs/heads/main",
            "GITHUB_OUTPUT": str(base / "output"),
            "GITHUB_STEP_SUMMARY": str(base / "summary"),
        }

    def shell(self, script, folder=".", check=False):
        command = ["bash", "-eo", "pipefail", "-c", script]
        return subprocess.run(
            command,
            cwd=self.base / folder,
            env=self.env,
            text=True,
            stdout=subprocess.PIPE,
            check=check,
        )

    def start(self):
        """Each job gets a shallow, detached clone of the commit that started the run."""
        self.shell(
            f"""git init -q --bare -b main origin.git; cd course; git init -q -b main
            git config user.name Ann; git config user.email ann@example.com
            git commit -q --allow-empty -m First; git add .; git commit -qm Course
            git remote add origin {self.origin}; git push -q origin main; cd ..
            for job in grade record; do
                git clone -q --depth 1 {self.origin} $job; git -C $job checkout -q --detach
            done""",
            check=True,
        )

    def gitlab(self):
        self.start()
        job = GITLAB["grade"]
        status = self.shell("\n".join(job["script"]), "grade").returncode
        return (
            "passed"
            if not status
            else "warned"
            if status in job["allow_failure"]["exit_codes"]
            else "failed"
        )

    def github(self):
        self.start()
        failed = False
        for step in GITHUB["jobs"]["grade"]["steps"]:
            needs = re.search(r"hashFiles\('(.*)'\)", step.get("if", ""))
            if "run" in step and (
                (self.base / "grade" / needs[1]).exists() if needs else not failed
            ):
                failed |= bool(self.shell(step["run"], "grade").returncode)
        if (self.base / "output").exists():
            script = GITHUB["jobs"]["record"]["steps"][-1]["run"]
            failed |= bool(
                self.shell(f"cp ../grade/decisions.patch .\n{script}", "record").returncode
            )
        return "failed" if failed else "passed"

    def last_commit(self):
        return self.shell("git log -1 --format=%s --name-only", "origin.git").stdout.split("\n\n")


@pytest.fixture
def service(course, tmp_path_factory):
    base = tmp_path_factory.mktemp("ci")
    files = {
        "lms/export.zip": zip_bytes(test_canvas.FILES),
        "lms/gradebook.csv": filled(test_canvas.GRADES),
    }
    (base / "course").symlink_to(write(course, files))
    return Service(base)


both = pytest.mark.parametrize("run", [Service.github, Service.gitlab])
RECORDED = ["Record the upload", "decisions/uploads.txt\n"]


@both
def test_the_real_command_grades_a_fresh_clone(service, run):
    real = f'#!/bin/sh\n[ "$1" = doctor ] || exec {shlex.quote(sys.executable)} -m grader "$@"\n'
    (service.base / "bin/grader").write_text(real)
    assert run(service) == "passed"
    assert "40211,0042,tmarsh,A,10.00" in (service.base / "grade/out/upload.csv").read_text()
    assert re.search(r" numpy==\d", (service.base / "pip.log").read_text())


@both
@pytest.mark.parametrize(
    "fault",
    [
        {"PIP_STATUS": "1"},
        {"DOCTOR_STATUS": "1"},
        {"STOPS": "1"},
        {"STOPS": "2"},
        {"GRADER_URL": ""},
    ],
)
def test_a_failed_step_fails_the_job_and_commits_nothing(service, run, fault):
    service.env |= fault
    assert (run(service), service.last_commit()[0]) == ("failed", "Course")


@both
@pytest.mark.parametrize("name", ["", "lab 1"])
def test_the_assignment_is_named_only_if_given(service, run, name):
    service.env |= {"ASSIGNMENT": name, "UNCHANGED": "1"}
    assert (run(service), service.last_commit()[0]) == ("passed", "Course")
    arguments = (service.base / "grader.log").read_text().splitlines()
    assert arguments[arguments.index("--quiet") + 1 :] == (["--assignment", name] if name else [])


@pytest.mark.parametrize(
    ("run", "outcome"), [(Service.github, "failed"), (Service.gitlab, "warned")]
)
def test_a_run_that_needs_attention_still_records_its_upload(service, run, outcome):
    service.env["GRADE_STATUS"] = "1"
    assert (run(service), service.last_commit()) == (outcome, RECORDED)


@both
@pytest.mark.parametrize(("file", "outcome"), [("marks.txt", "passed"), ("uploads.txt", "failed")])
def test_a_commit_made_during_the_run_is_kept(service, run, file, outcome):
    service.env["MEANWHILE"] = (
        f"mkdir decisions; echo 9 > decisions/{file}; git add .; git commit -qm Mark; git push -q origin main"
    )
    assert run(service) == outcome
    assert service.last_commit()[0] == ("Record the upload" if outcome == "passed" else "Mark")
    assert service.shell(f"git show main:decisions/{file}", "origin.git").stdout == "9\n"


def test_only_the_job_that_runs_no_students_code_may_write():
    assert (
        GITHUB["permissions"] == {"contents": "read"}
        and "permissions" not in GITHUB["jobs"]["grade"]
    )
    assert GITHUB["jobs"]["record"]["permissions"] == {"contents": "write"}
