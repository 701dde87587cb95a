"""Tests as people write them give over the bridge what they give under plain pytest."""

import subprocess
import sys

import pytest

from tests.courses import grade, make_course, write

SOLUTION = '''
    import collections, dataclasses, enum, json, sys
    from datetime import date, timedelta
    from decimal import Decimal
    from fractions import Fraction
    from math import sqrt

    import numpy as np

    RATE = 2
    Point = collections.namedtuple("Point", "x y")

    class Suit(enum.Enum):
        HEART = 1
        SPADE = 2

    class Level(enum.IntEnum):
        LOW = 1

    class Overdrawn(ValueError):
        def __init__(self, by):
            super().__init__(f"by {by}")
            self.by = by

    @dataclasses.dataclass(frozen=True, order=True)
    class Money:
        cents: int
        def __add__(self, other): return Money(self.cents + other.cents)
        def __rmul__(self, times): return Money(times * self.cents)

    class Account:
        """Holds money."""
        opened = 0
        def __init__(self): self.history = []
        @property
        def balance(self): return sum(self.history)
        def pay(self, amount, *, note=""):
            if self.balance + amount < 0: raise Overdrawn(-self.balance - amount)
            self.history.append(amount)
        def fee(self): return 1
        def charge(self): self.history.append(-self.fee())
        def __len__(self): return len(self.history)
        def __enter__(self): return self
        def __exit__(self, *error): self.closed = True

    class Savings(Account): pass

    class Stack(list):
        def push(self, item): self.append(item)

    class Layer:
        def __init__(self): self.params = {"W": np.ones((2, 2))}
        def loss(self): return float((self.params["W"] ** 2).sum())

    def same(value): return value
    def scaled(number): return RATE * number
    def sort(items): items.sort()
    def count(text): return collections.Counter(text)
    def naturals():
        number = 0
        while True: yield (number := number + 1)
    def each(function, items): return [function(item) for item in items]
    def greet():
        print("Hello,", input("Name? "))
        print("done", file=sys.stderr)
    def parse(text): return json.loads(text)
    def first_line(file): return file.readline()
    def norm(point): return sqrt(point.x**2 + point.y**2)
    def purses(): return {Money(1), Money(2)}
    def doubled(table): return table.assign(twice=2 * table.n)
    def add_column(table): table["one"] = 1
    def draw(rng): return rng.integers(100)
    def leave(): sys.exit(3)
    def ring():
        items = []
        items.append(items)
        return items
'''
TESTS = """
    import collections, dataclasses, datetime, decimal, fractions, inspect, io, itertools, json
    import threading, unittest
    from unittest import mock

    import numpy as np
    import pandas as pd
    import pytest

    import work
    from work import *

    VALUES = [
        None, True, 2**200, -0.0, float("inf"), 1j, "é\\\\ud800", b"\\xff", (1, (2,)), range(1, 9, 2),
        slice(1, None), frozenset("a"), decimal.Decimal("1.10"), fractions.Fraction(1, 3),
        datetime.date(2020, 1, 2), datetime.timedelta(1), np.float32(1.5), np.True_, ...,
        pd.Timestamp("2020-01-02"),
    ]

    @pytest.mark.parametrize("value", VALUES)
    def test_values(value):
        back = same(value)
        assert (type(back), repr(back)) == (type(value), repr(value))

    @pytest.mark.parametrize("value", [[1], {1: 2}, np.array(["a"]), object(), len, lambda: 0, int])
    def test_identity(value): assert same(value) is value

    def test_fixture(account):
        account.pay(5, note="gift")
        assert account.balance == 5 and len(account) == 1 and account
        assert isinstance(Savings(), Account) and type(account) is Account
        assert Account.__doc__ == "Holds money." and not hasattr(account, "nothing")

    def test_own_exception(account):
        with pytest.raises(Overdrawn, match="by 3") as caught: account.pay(-3)
        assert caught.value.by == 3 and isinstance(caught.value, ValueError)

    def test_library_exceptions():
        with pytest.raises(json.JSONDecodeError) as caught: parse("[")
        assert caught.value.pos == 1
        with pytest.raises(SystemExit) as caught: leave()
        assert caught.value.code == 3

    def test_twins(account):
        history = account.history
        account.pay(1)
        history.append(2)
        assert history == [1, 2] and account.balance == 3 and account.history is history
        sort(items := [2, 1])
        assert items == [1, 2]
        assert (items := ring())[0] is items

    def test_gradient():
        layer = Layer()
        layer.params["W"][0] += 1
        assert layer.loss() == pytest.approx(10)
        np.testing.assert_allclose(layer.params["W"], [[2, 2], [1, 1]])

    def test_tables():
        table = pd.DataFrame({"n": [1, 2]}, index=["a", "b"])
        pd.testing.assert_frame_equal(doubled(table), table.assign(twice=[2, 4]))
        add_column(table)
        assert list(table) == ["n", "one"]

    def test_operators():
        assert Money(1) + Money(2) == 3 * Money(1) > Money(2)
        assert Money(1) != 1 and purses() == {Money(2), Money(1)}
        assert repr(Money(1)) == "Money(cents=1)"

    def test_subclasses_of_data():
        (stack := Stack()).push(1)
        assert stack == [1] and stack.pop() == 1 and not stack
        assert Point(1, 2) == (1, 2) and Point(1, 2).y == 2
        assert count("aab").most_common(1) == [("a", 2)] and count("")["z"] == 0

    def test_enums():
        assert [suit.name for suit in Suit] == ["HEART", "SPADE"] and Suit(1) is Suit.HEART
        assert Level.LOW == 1 and Level["LOW"].value == 1

    def test_generators():
        assert list(itertools.islice(naturals(), 3)) == [1, 2, 3]
        assert inspect.isgenerator(naturals())
        assert each(str.upper, (letter for letter in "ab")) == ["A", "B"]

    def test_callbacks():
        assert each(lambda number: scaled(number) + 1, [1, 2]) == [3, 5]
        each(listener := mock.Mock(), [7])
        listener.assert_called_once_with(7)
        with pytest.raises(ZeroDivisionError): each(lambda number: 1 / number, [0])

    def test_own_objects():
        Place = dataclasses.make_dataclass("Place", "x y".split(), module=__name__)
        assert norm(Place(3, 4)) == 5 and first_line(io.StringIO("a\\nb")) == "a\\n"
        assert draw(np.random.default_rng(1)) == np.random.default_rng(1).integers(100)

    def test_typing(monkeypatch, capsys):
        monkeypatch.setattr("builtins.input", lambda prompt: "Ann")
        greet()
        assert tuple(capsys.readouterr()) == ("Hello, Ann\\n", "done\\n")

    def test_stdin(monkeypatch, capsys):
        monkeypatch.setattr("sys.stdin", io.StringIO("Bob\\n"))
        greet()
        assert capsys.readouterr().out == "Name? Hello, Bob\\n"

    def test_patches(account, monkeypatch):
        with mock.patch("work.RATE", 3): assert scaled(1) == 3
        with mock.patch.object(Account, "fee", return_value=5): account.charge()
        account.charge()
        assert account.history == [-5, -1] and scaled(1) == 2 and sqrt(4) == 2

    def test_with():
        with Account() as account: pass
        assert account.closed

    def test_threads(account):
        threads = [threading.Thread(target=account.pay, args=[1]) for _ in range(20)]
        for thread in threads: thread.start()
        for thread in threads: thread.join()
        assert account.balance == 20

    def test_many_calls():
        assert all(same([number, [number]]) == [number, [number]] for number in range(500))

    @pytest.mark.skip
    def test_skipped(): assert False

    class Unit(unittest.TestCase):
        def setUp(self): self.account = work.Account()
        def test_raises(self):
            with self.assertRaises(AttributeError) as caught: self.account.balance = 1
            self.assertIs(type(caught.exception), AttributeError)
            self.assertCountEqual(count("ab").keys(), "ba")
"""
SUITE = {
    "work.py": SOLUTION,
    "test_work.py": TESTS,
    "conftest.py": "import pytest, work\n@pytest.fixture\ndef account(): return work.Account()",
    "test_examples.txt": ">>> from work import *\n>>> Money(1) + Money(1)\nMoney(cents=2)\n>>> count('a')\nCounter({'a': 1})\n",
}
SPEC = "{title: Work, parts: [{name: work, type: tests, points: 100, modules: [work.py], visibility: shown}]}"
# A change to the solution, and the tests that it fails.
SLIPS = {
    "right": ("", "", set()),
    "copy": ("items.sort()", "sorted(items)", {"test_twins"}),
    "message": ("by {by}", "at {by}", {"test_own_exception"}),
    "sum": ("self.cents + other.cents", "self.cents", {"test_operators", "test_examples.txt"}),
    "silent": ('print("done", file=sys.stderr)', "", {"test_typing"}),
    "table": ("2 * table.n", "2.0 * table.n", {"test_tables"}),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"), SPEC, "")
    write(course / "reference_solutions/demo", SUITE)
    return grade(course, {f"{n}.py": SOLUTION.replace(*slip[:2]) for n, slip in SLIPS.items()})


@pytest.mark.parametrize("name", SLIPS)
def test_the_same_tests_fail_as_under_plain_pytest(graded, tmp_path, name):
    old, new, failing = SLIPS[name]
    write(tmp_path, SUITE | {"work.py": SOLUTION.replace(old, new)})
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-q", "--tb=no"]
    lines = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.split("\n")
    assert {one.split()[1].split("::")[1] for one in lines if one.startswith("FAILED")} == failing
    part = graded.part(name, "work")
    assert part["verdict"] == ("partial" if failing else "correct"), part
    assert part["score"] == pytest.approx(100 * (1 - len(failing) / 47), abs=1e-3)
    assert all(f"{test} " in part["message"] for test in failing), part
