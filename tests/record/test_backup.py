"""`grader backup`, `restore` and `rebuild`."""

import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.courses import grade
from tests.lms.exports import CODE, course_with
from tests.record.conftest import command, export, serving, totals
from tests.server.conftest import work
from tests.staff.classroom import TA

ROSTER = "id\n" + "".join(f"s{n}\n" for n in range(30))


@pytest.fixture
def course(tmp_path):
    return course_with(tmp_path / "course", "practice: true", roster=ROSTER)


def test_a_backup_taken_during_submissions_restores_whole(course, tmp_path):
    with serving(course) as (_, students), ThreadPoolExecutor(4) as pool:
        students["s0"].submit("homework", work("0.3"))
        students["s0"].result("homework")
        command(course, "mark", "s0", "third", "0.5", "--comment", "Near.")
        before = [students[f"s{n}"].submit("homework", work(f"0.333 # {n}")) for n in range(1, 10)]
        backup = pool.submit(command, course, "backup", "--out", "../safe.zip")
        while not backup.done():
            list(
                pool.map(
                    lambda n: students[f"s{n}"].submit("homework", work(f"0.333 # {len(before)}")),
                    range(10, 30),
                )
            )
            before.append(before[0])
        backup.result()
    assert (tmp_path / "safe.zip").stat().st_mode & 0o077 == 0
    command(tmp_path, "restore", "safe.zip", "restored")

    restored = tmp_path / "restored"
    listed = command(restored, "attempts")
    assert all(receipt.json()["digest"] in listed for receipt in before)
    assert "Near." in (restored / "decisions/homework.jsonl").read_text()
    with serving(restored, {"s0": students["s0"].token}) as (_, again):
        assert again["s0"].result("homework")["total"] == 2.5
    assert set(totals(export(restored)).values()) == {2.5, 3}


def test_nothing_is_overwritten_and_a_bad_backup_is_named(course, tmp_path):
    command(course, "backup", "--out", "../safe.zip")
    assert "replaces nothing" in command(course, "backup", "--out", "roster.csv", status=2)
    assert "not empty" in command(tmp_path, "restore", "safe.zip", "course", status=2)
    (tmp_path / "cut.zip").write_bytes((tmp_path / "safe.zip").read_bytes()[:-200])
    assert "cut off" in command(tmp_path, "restore", "cut.zip", "new", status=2)
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr("a.py", CODE)
    assert "not written by" in command(tmp_path, "restore", "other.zip", "new", status=2)
    assert not (tmp_path / "new").exists()


def test_the_derived_tables_can_be_rebuilt(course):
    grade(course, {"s1.py": CODE, "s2.py": CODE + "third = 0.3"})
    ta = TA(course)
    pages = [ta.open(path).text for path in ("", "/review", "/students")]
    with closing(sqlite3.connect(course / ".grader/gradebook.sqlite", autocommit=True)) as db:
        db.executescript(
            "DELETE FROM standings; DELETE FROM outcomes; UPDATE stages SET groups = 9"
        )
    assert ta.open().text != pages[0]
    command(course, "rebuild")
    assert [ta.open(path).text for path in ("", "/review", "/students")] == pages
