"""F3 grades alike under every secret."""

import numpy as np
import pytest

from grader.questions.types.function.judge import FunctionJudge
from tests.course.forward_passes import EVERY_WRONG, RIGHT, TEMPLATE, WRONG, compiled
from tests.course.shipped import copy_course, items_of, paper
from tests.courses import grade


@pytest.fixture(scope="module")
def under_100_secrets():
    return [items_of("F3", secret=b"secret %d" % n)["mlp_forward"] for n in range(100)]


def test_secrets_change_the_hidden_cases_only(under_100_secrets):
    judges = [item.judge for item in under_100_secrets]
    assert len({tuple(judge.shown) for judge in judges}) == 1
    assert len({case for judge in judges for case in judge.hidden}) == 100 * len(judges[0].hidden)


@pytest.mark.parametrize("style", RIGHT)
def test_right_solutions_get_full_marks(under_100_secrets, style):
    function = compiled(RIGHT[style])
    assert {item.audit().try_answer(function).share for item in under_100_secrets} == {1}


@pytest.mark.parametrize("name", EVERY_WRONG)
def test_wrong_solutions_lose_points_and_get_their_own_hint(under_100_secrets, name):
    mistake, body = EVERY_WRONG[name]
    function = compiled(body)
    for item in under_100_secrets[:4]:
        judgement = item.audit().try_answer(function)
        assert (judgement.share < 1, judgement.mistake) == (True, mistake)


def test_the_hidden_cases_alone_fail_every_wrong_solution(under_100_secrets):
    functions = [compiled(bodies[0]) for bodies in WRONG.values()]
    for judge in (item.judge for item in under_100_secrets[::5]):
        hidden = [case for case in judge.cases if case.visibility == "hidden"]
        key = type(judge.key)(judge.key.answer)
        strict = FunctionJudge(judge.question, judge.scoring, key, hidden, judge.parameters)
        assert all(strict.judge(strict.outcomes_of(one)).share < 1 for one in functions)


def test_each_mistake_is_covered_and_has_a_hint_of_its_own():
    mistakes = paper("homework")["mlp_forward"].judge.key.mistakes
    assert {mistake.id for mistake in mistakes} == WRONG.keys()
    assert len({mistake.hint["en"] for mistake in mistakes}) == len(mistakes)


@pytest.mark.parametrize(
    "mistake", ["w1_not_transposed", "b2_dropped", "relu_on_output", "float32", "scaled_result"]
)
def test_the_xor_check_alone_would_pass(mistake):
    xor = paper("homework")["mlp_forward"].judge.cases[0].arguments
    assert np.allclose(compiled(WRONG[mistake][0])(*xor), [[0], [1], [1], [0]], atol=1e-12)


def test_hidden_cases_cover_the_shapes():
    cases = paper("homework")["mlp_forward"].judge.cases
    arguments = [case.arguments for case in cases if case.visibility == "hidden"]
    sizes = [(*X.shape, *W2.T.shape) for X, _, _, W2, _ in arguments]
    assert len(sizes) <= 20
    assert any(len(set(size)) == 4 for size in sizes)
    assert any(len(set(size)) == 1 and size[0] > 1 for size in sizes)
    assert all(any(size[axis] == 1 == size.count(1) for size in sizes) for axis in range(4))
    assert any((X @ W1.T + b1 < 0).all() for X, W1, b1, _, _ in arguments)


@pytest.mark.parametrize("secret", ["one", "two", "three"])
def test_through_the_command(tmp_path, secret):
    course = copy_course(tmp_path)
    (course / "reference_solutions/secret.txt").write_text(secret)
    bodies = RIGHT | {name: body for name, (_, body) in EVERY_WRONG.items()}
    files = {f"{name}.py": TEMPLATE.format(body) for name, body in bodies.items()}
    graded = grade(course, files, "--only", "F3")
    mistakes = paper("homework")["mlp_forward"].judge.key.mistakes
    hints = {mistake.id: mistake.hint["en"] for mistake in mistakes}
    for name in RIGHT:
        assert graded.part(name, "mlp_forward")["score"] == 4
    for name, (mistake, _) in EVERY_WRONG.items():
        part = graded.part(name, "mlp_forward")
        assert (part["score"] < 4, part.get("mistake")) == (True, mistake), name
        assert hints[mistake] in part["message"]
