"""From `submit` to the worked solution, through the commands and a real server."""

from benchmarks.serving import Server, issue_tokens, wait_for
from tests.course.test_languages import english_in, prose_of
from tests.courses import DEMO_REFERENCE, DEMO_SPEC, make_course, run, write
from tests.student.conftest import grader, own_settings, released  # noqa: F401

TEACHING = """
    from grader import hint, plot, solution

    hint("third", {"en": "Divide.", "ru": "Разделите."})
    solution("third", {"en": "One in three.", "ru": "Один из трёх."})

    @plot("third", labels={"own": {"en": "yours", "ru": "ваша прямая"}})
    def line(answer):
        return {"own": ([0, 1], [0, float(answer)])}
"""


def test_everything_is_in_russian_and_the_solution_waits(tmp_path, monkeypatch):
    course = make_course(
        tmp_path / "course", DEMO_SPEC.replace("Markdown with", "Текст"), DEMO_REFERENCE + TEACHING
    )
    write(course, {"roster.csv": "id,language\nann,ru\n"})
    token = issue_tokens(course)["ann"]
    with Server(course) as server:
        config = f"server: {{url: '{server.url}'}}\nassignments:\n"
        write(course, {"grader.yaml": config + "  homework: {exercises: [demo], practice: true}"})
        work = released(course, tmp_path / "work", "--student", "ann")
        monkeypatch.chdir(write(work, {"homework.py": "third = -0.333"}))
        refused = grader("results", env={"GRADER_TOKEN": "student" + "0" * 40})
        monkeypatch.setenv("GRADER_TOKEN", token)
        said = [refused.output, grader("results").output, grader("submit").output]
        wait_for(lambda: "Балл" in grader("results").output, pause=0.3)
        before = grader("results").output + prose_of(work / "homework-feedback.html")
        assert run("publish", cwd=course).returncode == 0
        after = grader("results").output + prose_of(work / "homework-feedback.html")
        late = grader("submit", "--no-check", write(work, {"homework.py": "third = 0.333"}))
    assert refused.exit_code == 2 and "Квитанция" in said[2]
    assert "Разделите." in before and "ваша прямая" in before
    assert "Модуль верный" not in before and "Один из трёх" not in before
    assert english_in("\n".join([*said, before, after, late.output])) == []
    assert late.exit_code == 2 and "Модуль верный" in after and after.count("Один из трёх") == 2
