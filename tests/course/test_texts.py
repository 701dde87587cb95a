"""Every text is in three languages, and the whole course passes its audit."""

import re

import pytest

from grader.course.load import load_course
from grader.course.variants import fill
from grader.reports.markup import markdown
from tests.course.shipped import assignment, copy_course, paper
from tests.courses import ROOT, run

ASSIGNMENTS = list(load_course(ROOT).assignments)
CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


def texts(name):
    yield load_course(ROOT).title, {}
    yield assignment(name).title, {}
    for item in paper(name).values():
        options, key = item.part.options, item.judge.key
        own = [item.exercise.title, item.exercise.prompt, item.part.prompt]
        own += options.get("options", {}).values()
        own += (line["text"] for line in options.get("rubric", {}).values())
        own += [*(mistake.hint for mistake in key.mistakes), *(rule.message for rule in key.rules)]
        yield from ((text, item.data) for text in own)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_every_text_has_three_versions_that_agree(name):
    for text, _ in texts(name):
        assert text.keys() == {"en", "hu", "ru"}
        assert len(set(text.values())) == 3
        assert CYRILLIC.search(text["ru"])
        assert not CYRILLIC.search(text["en"] + text["hu"])
        for pattern in (r"\{\{ \w+ \}\}", r"`[^`\n]+`"):
            found = [set(re.findall(pattern, version)) for version in text.values()]
            assert found[0] == found[1] == found[2]


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_all_maths_is_drawn(name):
    for text, values in texts(name):
        for version in text.values():
            assert not re.search(r"[$\\]|\{\{", markdown(fill(version, values))), version


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_every_mistake_has_a_readable_id(name):
    ids = [mistake.id for item in paper(name).values() for mistake in item.judge.key.mistakes]
    assert ids
    assert all(map(str.isidentifier, ids))


def test_the_course_passes_its_audit(tmp_path):
    process = run("verify", "--all", "--variants", 50, cwd=copy_course(tmp_path))
    assert process.returncode == 0, process.stdout + process.stderr
    assert process.stdout.count(": ok") == sum(len(assignment(n).exercises) for n in ASSIGNMENTS)
