"""Code that is right in a plain Python or Jupyter is right here, whatever ran beside it."""

import pytest

from tests.courses import DEMO_ANSWERS, grade, make_course, notebook, write


def program(before, inside="pass"):
    return f"{before}\ndef largest(items):\n    {inside}\n    return max(items)\nthird = 1 / 3\n"


PICKS = "from utils import pick\ndef largest(items): return pick(items)\n"
THREADS = """\
import threading, time
def crowd():
    threads = [threading.Thread(target=time.sleep, args=[0.05]) for _ in range(100)]
    for action in ("start", "join"):
        for thread in threads:
            getattr(thread, action)()"""
ORDINARY = {
    "thread_pool.py": program(
        "from multiprocessing.pool import ThreadPool", "ThreadPool(2).map(abs, items)"
    ),
    "many_threads.py": program(THREADS, "crowd()"),
    "closed_output.py": program("import sys\nsys.stdout = open('log', 'w')", "print(items)")
    + "sys.stdout.close()",
    "rewrapped_output.py": program(
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())", "print(1)"
    ),
    "reconfigured_output.py": program("import sys\nsys.stdout.reconfigure(encoding='utf-8')"),
    "file_types.py": program("import mimetypes", "mimetypes.guess_type('a.csv')"),
    "user_name.py": program("import getpass", "getpass.getuser()"),
    "home.py": program("import pathlib", "(pathlib.Path.home() / 'log').write_text('x')"),
    "alarm.py": program("import signal, time", "time.sleep(0.6)") + "signal.alarm(1)",
    "clear_screen.py": program("import os", "os.system('clear')"),
    "mapped_files.py": program(
        "import numpy as np, tempfile, time\n"
        "maps = [np.memmap(tempfile.TemporaryFile(), mode='w+', shape=9) for _ in range(9)]",
        "time.sleep(0.1)",
    ),
    "task.ipynb": notebook(
        "import asyncio\nasync def f():\n    await asyncio.sleep(0.01)\n    return 1 / 3",
        "task = asyncio.create_task(f())",
        "def largest(items): return max(items)\nthird = await task",
    ),
    "two_helpers/a/hw.py": PICKS,
    "two_helpers/a/utils.py": "pick = max",
    "two_helpers/b/hw.py": "from utils import ratio\nthird = ratio(1, 3)",
    "two_helpers/b/utils.py": "def ratio(a, b): return a / b",
    "backup/hw.py": PICKS + "third = 1 / 3",
    "backup/utils.py": "pick = max",
    "backup/backup/hw.py": PICKS,
    "backup/backup/utils.py": "pick = min",
    "strict_draft/hw.py": program("import numpy, warnings", "numpy.exp(-1e3); warnings.warn('x')"),
    "strict_draft/try.py": "import numpy, warnings  # largest\n"
    "numpy.seterr(all='raise')\nwarnings.simplefilter('error')",
    "moved/hw.py": program("import os\nos.chdir('data')", "open('k.txt').read()"),
    "moved/data/k.txt": "1",
    "moved/test_hw.py": "x = 1  # largest",
}


@pytest.fixture(scope="module")
def ordinary(tmp_path_factory):
    return grade(make_course(tmp_path_factory.mktemp("ordinary")), ORDINARY)


@pytest.mark.parametrize("student", sorted({n.split("/")[0].split(".")[0] for n in ORDINARY}))
def test_it_gets_full_marks(ordinary, student):
    row = ordinary.students[student]
    assert (row["score"], row["notes"]) == (3, []), row


def test_pylab_is_seeded(tmp_path):
    code = "from pylab import *\nraise ValueError(rand())"
    done = grade(make_course(tmp_path), {"ann.py": code, "bob.py": code})
    ann, bob = (done.students[s]["notes"][0].partition("ValueError: ")[2] for s in ("ann", "bob"))
    assert ann and ann == bob


@pytest.mark.parametrize("source", ["np.random", "np.random.default_rng(0)"])
def test_regrading_one_exercise_draws_the_same_numbers(tmp_path, source):
    files = {"grader.yaml": "assignments: {homework: {exercises: [f, g]}}"}
    for name in "fg":
        files[f"exercises/{name}.yaml"] = (
            f"parts: [{{name: {name}, type: function, points: 1}}]\ntitle: t"
        )
        files[f"reference_solutions/{name}.py"] = (
            f"from grader import cases\ndef {name}(): return 2\n"
            f"cases({name}, shown=True)(lambda rng: [()])"
        )
    code = (
        f"import numpy as np\nr = {source}\ndef f(): return r.random()\ndef g(): return r.random()"
    )
    first = grade(write(tmp_path, files), {"ann.py": code}).part("ann", "g")
    write(tmp_path, {"exercises/g.yaml": files["exercises/g.yaml"] + "itle"})
    again = grade(tmp_path)
    assert "Got: 0." in first["message"] and "unchanged" not in again.process.stdout
    assert again.part("ann", "g") == first
    if source == "np.random":
        assert grade(tmp_path, {}, "--only", "g", "--force").part("ann", "g") == first


def test_later_timeouts_do_not_use_up_a_finished_answers_time(tmp_path):
    course = make_course(tmp_path, settings="limits: {statement_seconds: 0.5, total_seconds: 2}")
    slow = "def spin(seconds):\n    end = time.process_time() + seconds\n"
    slow += "    while time.process_time() < end: pass\n    return 1 / 3\n"
    code = f"import time\n{slow}{DEMO_ANSWERS}third = spin(0.3)\n" + "spin(9)\n" * 6
    assert grade(course, {"ann.py": code}).students["ann"]["score"] == 3


def test_a_value_from_an_unfinished_loop_is_a_timeout_and_not_a_wrong_answer(tmp_path):
    course = make_course(tmp_path, settings="limits: {statement_seconds: 0.2}")
    loop = "w = 0\nwhile True:\n    w += (1 / 3 - w) / 2\n"
    done = grade(course, {"ann.py": loop + "third = w", "bob.py": loop + "third = 0.5"})
    assert [done.verdicts(s)["third"] for s in ("ann", "bob")] == ["timeout", "wrong"]
    assert "ann.py, line 2 ran out of time" in done.part("ann", "third")["message"]
