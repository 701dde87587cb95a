import os
import re
import shutil

import pytest

from benchmarks.serving import Server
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


@pytest.fixture
def tab(browser, course):
    """Logged in. It fails the test on any script error, blocked resource or outside request."""
    with Server(course) as server, browser.new_context(base_url=server.url) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on(
            "request", lambda r: r.url.startswith((server.url, "data:")) or faults.append(r.url)
        )
        page.goto(f"/staff/login?token={server.staff_token}")
        yield page
        refusal = re.compile("the server responded with a status of 40[049]")
        assert [fault for fault in faults if not refusal.search(str(fault))] == []
