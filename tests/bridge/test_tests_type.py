"""`type: tests` through the commands: points, feedback, files, limits, `check` and `verify`."""

import textwrap

import pytest

from tests.courses import grade, make_course, notebook, run, write

SPEC = """
    title: Stacks
    data: {size: 3}
    variants: {size: {integers: [3, 9]}}
    limits: {call_seconds: 1}
    forbid: {imports: [collections]}
    parts:
      - {name: Stack, type: tests, points: 10, public: [test_public.py]}
      - {name: two, type: number, points: 1}
"""
STACK = """
class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def pop(self): return self.items.pop()
    def __len__(self): return len(self.items)
"""
REFERENCE = f"""
from grader import alternative, hint, mistake
two = 2
{STACK}
@mistake(Stack, hint="That is a queue.")
class Queue(Stack):
    def pop(self): return self.items.pop(0)

@alternative(Stack)
class Listed(list):
    push = list.append

hint(Stack, "See lecture 3.")
"""
TESTS = {
    "test_public.py": """
        from demo import Stack

        def test_empty():
            assert len(Stack()) == 0
    """,
    "test_stack.py": """
        import pytest
        from grader import data
        from demo import Stack

        @pytest.mark.shown
        @pytest.mark.points(2)
        @pytest.mark.hint("Count what is pushed.")
        def test_push():
            stack = Stack()
            stack.push("shown")
            assert len(stack) == 1

        @pytest.mark.points(4)
        @pytest.mark.parametrize("first", [31337, 271828])
        def test_order(first):
            stack = Stack()
            for item in range(first, first + int(data().size)):
                stack.push(item)
            assert stack.pop() == first + data().size - 1

        @pytest.mark.points(3)
        @pytest.mark.after("test_push")
        def test_underflow():
            with pytest.raises(IndexError):
                Stack().pop()
    """,
}
PUSH = "self.items.append(item)"


def pushing(code):
    return STACK.replace(PUSH, f"\n{textwrap.indent(code, ' ' * 8)}\n        {PUSH}")


CLASS = {
    "script.py": STACK + "two = 2\nprint(undefined)",
    "notebook.ipynb": notebook(STACK, "two = 2"),
    "queue.py": STACK.replace("pop()", "pop(0)"),
    "other_queue.py": STACK.replace("self.items.pop()", "self.items.pop(-len(self) or 0)"),
    "uncounted.py": STACK.replace("len(self.items)", "0"),
    "hangs.py": pushing("while item == 31337: pass") + "two = 2",
    "crashes.py": pushing("if item == 31337: import ctypes; ctypes.string_at(0)"),
    "tells.py": pushing("if item != 'shown': raise type(f'E{item}', (Exception,), {})(item)"),
    "huge.py": STACK.replace("len(self.items)", "9").replace("self.items.pop()", "[0] * 10**7"),
    "lacks.py": pushing("import no_such_library"),
    "forbidden.py": "import collections\n" + STACK.replace("[]", "collections.deque()"),
    "blank.py": "Stack = ...\ntwo = 2",
}


def stack_course(folder):
    course = make_course(folder, SPEC, REFERENCE)
    write(course / "reference_solutions/demo", TESTS)
    return course


@pytest.fixture
def course(tmp_path):
    return stack_course(tmp_path / "course")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return grade(stack_course(tmp_path_factory.mktemp("course")), CLASS)


@pytest.mark.parametrize(
    ("student", "verdict", "score", "said"),
    [
        ("script", "correct", 10, ""),
        ("notebook", "correct", 10, ""),
        ("queue", "partial", 6, "That is a queue."),
        ("queue", "partial", 6, "See lecture 3."),
        ("queue", "partial", 6, "Hidden tests that failed: test_order."),
        ("uncounted", "partial", 5, "assert 0 == 1"),
        ("uncounted", "partial", 5, "Count what is pushed."),
        ("uncounted", "partial", 5, "1 test counts only once an earlier one passes."),
        ("hangs", "partial", 8, "ran out of time"),
        ("crashes", "partial", 8, "crashed Python"),
        ("tells", "partial", 6, "2 hidden tests failed."),
        ("huge", "wrong", 0, "far larger value"),
        ("lacks", "review", 1, "no_such_library"),
        ("forbidden", "wrong", 0, "does not allow"),
        ("blank", "missing", 0, ""),
    ],
)
def test_points_and_reasons(graded, student, verdict, score, said):
    part = graded.part(student, "Stack")
    assert (part["verdict"], part["score"]) == (verdict, score) and said in part["message"], part


def test_nothing_of_a_hidden_test_is_told(graded):
    for student in graded.students:
        told = graded.part(student, "Stack")["message"] + graded.page(student)
        assert "27182" not in told and "E3133" not in told, student


def test_a_test_that_hangs_costs_no_other_part(graded):
    assert graded.part("hangs", "two")["verdict"] == "correct"


def test_a_changed_test_regrades(course):
    assert grade(course, {"ann.py": CLASS["queue.py"]}).part("ann", "Stack")["score"] == 6
    changed = (
        TESTS["test_stack.py"].replace("points(4)", "points(2)").replace("points(3)", "points(5)")
    )
    write(course / "reference_solutions/demo", {"test_stack.py": changed})
    assert grade(course).part("ann", "Stack")["score"] == 8


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def test_push():", "def test_push(:", "test_stack.py, line 8: SyntaxError"),
        ("import pytest", "import pytest, nothing", "test_stack.py, line 1: ModuleNotFoundError"),
        ("== 1", "== 2", "line 11: the reference fails test_push: assert 1 == 2"),
        ("points(4)", "points(5)", "the marks give 10 points"),
        ('after("test_push")', 'after("test_psh")', "no earlier test is called 'test_psh'"),
        (
            "mark.points(2)",
            "mark.point(2)",
            "line 6: there is no mark 'point'. Did you mean 'points'",
        ),
        ("mark.shown", "mark.hiden", "line 5: there is no mark 'hiden'"),
        ("mark.shown", "mark.public", "under `public`"),
        ("[31337, 271828]", "[31337, Stack().push(5) or 1]", "outside any test"),
        ('stack.push("shown")', "class Own(Stack): pass", "cannot subclass"),
        ('stack.push("shown")', "while True: pass", "ran out of time"),
    ],
)
def test_an_authors_error_stops_the_run(course, old, new, said):
    write(
        course / "reference_solutions/demo",
        {"test_stack.py": TESTS["test_stack.py"].replace(old, new)},
    )
    done = run("grade", write(course / "class", {"ann.py": STACK}), cwd=course)
    assert done.returncode == 2 and said in done.stderr, done.stderr
    assert not (course / "out/results.json").exists()


def test_verify_tries_mistakes_and_mutants(course):
    weak = REFERENCE.replace("return len(self.items)", "return min(len(self.items), 99)")
    write(course, {"reference_solutions/demo.py": weak})
    done = run("verify", "--variants", 2, cwd=course)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "mistakes: 1" in done.stdout and "passes every test: `99` -> `100`" in done.stdout
    write(course, {"reference_solutions/demo.py": REFERENCE.replace("pop(0)", "pop(-1)")})
    done = run("verify", "--variants", 1, cwd=course)
    assert done.returncode == 1 and "mistake Queue: slips through" in done.stdout


SHAPES_SPEC = """
    title: Shapes
    parts:
      - {name: area, type: tests, points: 2, modules: [shapes], public: [test_area.py], tests: [test_more.py]}
      - {name: unit, type: tests, points: 1, modules: [units.py], tests: [test_units.py]}
"""
SHAPES = {
    "shapes/__init__.py": "",
    "shapes/sides.py": "def squared(side): return side * side",
    "shapes/square.py": "from .sides import squared\ndef area(side): return squared(side)",
    "units.py": "def metres(km): return 1000 * km\nif __name__ == '__main__': input()",
}
SHAPES_TESTS = {
    "test_area.py": "from shapes.square import area\ndef test_area(): assert area(3) == 9",
    "test_more.py": "import shapes.square\ndef test_more(): assert shapes.square.area(12) == 144",
    "test_units.py": "from units import metres\ndef test_metres(): assert metres(2) == 2000",
}


@pytest.fixture
def shapes(tmp_path):
    reference = "from grader import mistake\nmistake('unit', 'cm.py', id='cm', hint='Metres.')"
    course = make_course(tmp_path / "course", SHAPES_SPEC, reference)
    wrong = {"cm.py": "def metres(km): return 100_000 * km"}
    write(course / "reference_solutions/demo", SHAPES | SHAPES_TESTS | wrong)
    return write(course, {"exercises/demo/units.py": "def metres(km):\n    pass\n"})


def test_modules_and_packages_are_found(shapes):
    files = {f"ann/project/{name}": code for name, code in SHAPES.items()}
    files |= {"bob/Units (1).py": SHAPES["units.py"], "bob/test_units.py": "while True: pass"}
    files |= {"cat/units.ipynb": notebook("def metres(km): return 100_000 * km")}
    files |= {"dan/mine.py": SHAPES["units.py"], "eve/units.py": "def metres(km) return 1"}
    files |= {"fay/units.py": "def meters(km): pass"}
    files |= {"gus/a/units.py": SHAPES["units.py"], "gus/b/units.py": "metres = abs"}
    graded = grade(shapes, files)
    assert {name: list(graded.verdicts(name).values()) for name in graded.students} == {
        "ann": ["correct", "correct"],
        "bob": ["missing", "correct"],
        "cat": ["missing", "wrong"],
        "dan": ["review", "review"],
        "eve": ["missing", "error"],
        "fay": ["missing", "error"],
        "gus": ["missing", "review"],
    }
    assert "Metres." in graded.part("cat", "unit")["message"]
    assert "SyntaxError" in graded.part("eve", "unit")["message"]
    assert "The tests need metres" in graded.part("fay", "unit")["message"]
    assert "EOFError" not in graded.page("ann")


def test_the_handout_has_starters_and_only_the_public_tests(shapes, tmp_path):
    handout = tmp_path / "handout"
    done = run("release", "--out", handout, cwd=shapes)
    assert done.returncode == 0, done.stderr
    assert sorted(p.relative_to(handout).as_posix() for p in handout.rglob("*.py")) == [
        "shapes/__init__.py",
        "units.py",
    ]
    assert "test_area" in (handout / "problems.html").read_text()
    assert "test_more" not in (handout / "grader-handout.json").read_text()
    write(handout, SHAPES | {"shapes/sides.py": "def squared(side): return 2 * side"})
    done = run("check", cwd=handout)
    assert done.returncode == 1 and "assert 6 == 9" in done.stdout, done.stdout + done.stderr
    done = run("check", cwd=write(handout, SHAPES))
    assert done.returncode == 0 and "passes the public tests" in done.stdout, done.stdout
    done = run("verify", cwd=shapes)
    assert done.returncode == 0 and "starters: 1" in done.stdout, done.stdout + done.stderr
