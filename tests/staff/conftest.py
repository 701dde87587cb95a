import os
import shutil

import pytest

from tests.courses import grade, make_course
from tests.staff.classroom import CLASS, REFERENCE, SPEC, TA


@pytest.fixture(scope="session")
def graded_course(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"), SPEC, REFERENCE)
    grade(course, CLASS)
    return course


@pytest.fixture
def course(graded_course, tmp_path):
    return shutil.copytree(graded_course, tmp_path / "course")


@pytest.fixture
def ta(course):
    return TA(course)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield (launched := playwright.chromium.launch(executable_path=chromium))
        launched.close()
