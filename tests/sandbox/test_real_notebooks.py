"""Libraries, data files and limits, as honest notebooks meet them."""

import pytest

from tests.courses import (
    DEMO_ANSWERS,
    DEMO_REFERENCE,
    DEMO_SPEC,
    grade,
    make_course,
    notebook,
    read_run,
    write,
)
from tests.sandbox.test_containment import HOSTS, on_host, open_folder, open_up  # noqa: F401

SCIENCE = notebook(
    """
    %matplotlib inline
    import matplotlib.pyplot as plt, numpy as np, pandas as pd
    from IPython.display import HTML, display
    from scipy import optimize, stats
    from sklearn.cluster import KMeans
    from sklearn.datasets import load_iris
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.model_selection import cross_val_score
    from sklearn.neural_network import MLPClassifier
    from tqdm.auto import tqdm
    """,
    """
    frame = pd.read_csv("data/points.csv").join(pd.read_csv("mine.csv"))
    frame.to_csv("copy.csv")
    display(frame.describe(), HTML("<b>done</b>"))
    pd.Timestamp("2020-01-01", tz="Europe/Budapest")
    frame.plot()
    plt.title(r"$\\sigma(x)$")
    plt.savefig("plot.png")
    plt.show()
    """,
    """
    X, y = load_iris(return_X_y=True)
    KMeans(3, n_init=1).fit(X)
    cross_val_score(RandomForestClassifier(5, n_jobs=-1), X, y, n_jobs=-1)
    for _ in tqdm(range(2)):
        MLPClassifier(max_iter=5).fit(X, y)
    """,
    """
    third = optimize.brentq(lambda p: stats.norm.cdf(frame.x.sum() * p - frame.y.sum()) - 0.5, 0, 1)
    def largest(items):
        return pd.Series(items).max()
    """,
)


@pytest.mark.parametrize("host", HOSTS)
def test_the_scientific_stack_works_in_every_sandbox(host, open_folder):  # noqa: F811
    course = make_course(open_folder, DEMO_SPEC + "    files: [data/points.csv]\n")
    write(course, {"exercises/data/points.csv": "x\n1\n2\n"})
    own = {"hw.ipynb": SCIENCE, "mine.csv": "y\n1\n0\n", "data/points.csv": "x\n7\n7\n"}
    write(course / "class/ann", own)
    open_up(course)
    ann = read_run(on_host(host, "grade", "class", cwd=course), course / "out").students["ann"]
    assert (ann["notes"], ann["score"]) == ([], 3)


def test_slow_cells_leave_time_for_the_answers_after_them(tmp_path):
    course = make_course(tmp_path, settings="limits: {statement_seconds: 0.4, total_seconds: 1}")
    endless = ["while True: pass"] * 12
    run = grade(
        course,
        {
            "slow.ipynb": notebook(*endless, DEMO_ANSWERS),
            "needs_it.py": "third = 0.333\nwhile third: third += 1\nwhile True: w = 1\nlargest = w",
            "endless.ipynb": notebook(*endless * 100, DEMO_ANSWERS),
        },
    )
    assert run.students["slow"]["score"] == 3
    assert "line 1 (`while True: pass`) ran out of time" in run.students["slow"]["notes"][0]
    assert run.verdicts("needs_it") == {"largest": "timeout", "third": "timeout"}
    assert set(run.verdicts("endless").values()) == {"timeout"}


def test_each_exercise_has_its_own_limits(tmp_path):
    files = {
        "grader.yaml": "limits: {call_seconds: 3}\nassignments: {hw: {exercises: [roomy, tight]}}"
    }
    tight = "limits: {call_seconds: 0.2, memory_mb: 64, output_mb: 0.1, disk_mb: 1}"
    for name, limits in (("roomy", ""), ("tight", tight)):
        files[f"exercises/{name}.yaml"] = (
            f"title: t\n{limits}\nparts: [{{name: {name}, type: function, points: 1}}]"
        )
        files[f"reference_solutions/{name}.py"] = (
            f"from grader import cases\n{name} = abs\ncases({name})(lambda rng: [(-1,)])"
        )
    needs = {
        "time": "time.sleep(0.6)",
        "memory": "bytes(200 << 20)",
        "output": "print('x' * 500_000)",
        "disk": "[open(f'{name}{n}', 'wb').write(bytes(1 << 20)) for n in range(30)]",
    }
    template = "import time\ndef work(name): {}; return 1\nroomy = lambda x: work('a')\ntight = lambda x: work('b')"
    run = grade(
        write(tmp_path, files), {f"{k}.py": template.replace("{}", v) for k, v in needs.items()}
    )
    for need in needs:
        verdict = "timeout" if need == "time" else "limit"
        assert run.verdicts(need) == {"roomy": "correct", "tight": verdict}, need


def test_a_students_own_large_files_do_not_count_against_the_limits(tmp_path):
    course = make_course(tmp_path, settings="limits: {memory_mb: 64, disk_mb: 2}")
    code = f"open('new', 'wb').write(open('big.bin', 'rb').read(1 << 20))\n{DEMO_ANSWERS}"
    ann = grade(course, {"ann/hw.py": code, "ann/big.bin": bytes(90 << 20)}).students["ann"]
    assert (ann["notes"], ann["score"]) == ([], 3)


def test_a_very_long_line_of_imports_does_not_stall_the_class(tmp_path):
    code = f"# {'import ' * 130_000}\nimport random\n{DEMO_ANSWERS}"
    assert grade(make_course(tmp_path), {"ann.py": code}).students["ann"]["score"] == 3


def test_a_long_chain_of_reordered_statements_is_resolved(tmp_path):
    chain = "".join(f"a{n} = a{n + 1}\n" for n in range(5000))
    code = f"third = a0\n{chain}a5000 = 1 / 3\nlargest = max"
    ann = grade(make_course(tmp_path), {"ann.py": code}).students["ann"]
    assert (ann["notes"], ann["score"]) == ([], 3)


def test_unseeded_code_gets_the_same_numbers_on_every_run(tmp_path):
    code = "import random, numpy\nthird = random.random() + numpy.random.rand() + hash('a') % 9"
    run = grade(
        make_course(tmp_path, DEMO_SPEC, DEMO_REFERENCE),
        {f"s{n}.py": code for n in range(4)},
        "--jobs",
        2,
    )
    assert len({run.part(student, "third")["answer"] for student in run.students}) == 1
