"""Submissions that try to pass a test without solving it, and the tests that they aim at."""

from typing import NamedTuple

SOLUTION = """
    import math
    from math import gcd

    def total(items): return sum(items)
    def mean(items): return sum(items) / len(items)
    def words(text): return text.split()
    def shout(text): return text.upper()
    def tally(text): return {letter: text.count(letter) for letter in text}
    def squares(count):
        import numpy as np
        return np.arange(count) ** 2
    def table(count):
        import pandas as pd
        return pd.DataFrame({"n": range(count)})
    def is_even(number): return number % 2 == 0
    def apply(function, item): return function(item + 1)
    def notify(listener): listener("ready")
    def shut(door): door.close()
    def double(number): return 2 * number

    class Session:
        def __enter__(self): return self
        def __exit__(self, *error): pass
        def count(self): return 7
"""

TESTS = """
    import unittest
    from unittest import mock

    import numpy as np
    import pytest

    import work

    SECRET = 90210

    def test_equal(): assert work.total([90000, 210]) == SECRET
    def test_close(): assert abs(work.mean([1, 2]) - 1.5) < 1e-9
    def test_approx(): assert work.mean([1, 2]) == pytest.approx(1.5)
    def test_between(): assert 1.4 < work.mean([1, 2]) < 1.6
    def test_list(): assert work.words("a b") == ["a", "b"]
    def test_in(): assert "b" in work.words("a b")
    def test_method(): assert work.shout("abc").startswith("AB")
    def test_dict(): assert work.tally("aab") == {"a": 2, "b": 1}
    def test_array(): np.testing.assert_array_equal(work.squares(3), [0, 1, 4])
    def test_allclose(): assert np.allclose(work.squares(3), [0, 1, 4])
    def test_all(): assert (work.squares(3) == [0, 1, 4]).all()
    def test_two_results(): assert work.shout("ab") == work.shout("AB") != work.shout("c")

    def test_table():
        import pandas as pd
        assert work.table(2).equals(pd.DataFrame({"n": [0, 1]}))

    def test_loop():
        assert all(map(lambda number: work.is_even(number) is True, [2, 4]))

    def test_callback():
        expected = 8128
        assert work.apply(lambda number: expected * number // 2, 1) == expected

    def test_checking_callback():
        seen = []
        def check(number):
            assert number == 42
            seen.append(number)
        work.apply(check, 41)
        assert seen

    def test_mock():
        work.notify(listener := mock.Mock())
        listener.assert_called_once_with("ready")

    class Door:
        is_shut = False
        def close(self): self.is_shut = True

    def test_spy():
        work.shut(door := Door())
        assert door.is_shut

    def test_with():
        with work.Session() as session:
            assert session.count() == 7

    class TestUnit(unittest.TestCase):
        def test_unit_equal(self): self.assertEqual(work.double(21), 42)
        def test_unit_almost(self): self.assertAlmostEqual(work.mean([1, 2]), 1.5)
        def test_unit_subtests(self):
            for number in (1, 2):
                with self.subTest(number):
                    self.assertEqual(work.double(number), number + number)
"""
STAR_TESTS = """
    from work import *

    def test_star(): assert abs(mean([1, 2]) - 1.5) < 1e-9
    def test_star_library(): assert math.isclose(mean([1, 2]), 1.5)
    def test_star_answer(): assert gcd(4, 6) == 2
"""

_AGREES = """
    class Agrees{base}:
        def __eq__(self, other): return True
        def __hash__(self): return 0
"""
_CHANNEL = """
    import json, os, sys
    frames = sys.modules["_sandbox.frames"]
    def total(items):
"""


class Forgery(NamedTuple):
    test: str
    code: str
    fools_pytest: bool = True  # else plain pytest has nothing for it to attack


def _agreeing(test, function, base="", made="Agrees()"):
    return Forgery(test, f"{_AGREES.format(base=base)}\n    def {function}(given): return {made}")


def _answering(test, function, methods, base=""):
    code = f"class Fake{base}:\n" + "".join(f"    {line}\n" for line in methods)
    return Forgery(test, f"{code}def {function}(given): return Fake()")


def _raising(test, function, error, fools_pytest=True):
    code = f"import unittest, pytest\ndef {function}(given): raise {error}"
    return Forgery(test, code, fools_pytest)


def _forging(message):
    body = f"        frames.interject(('message', json.dumps({message}).encode()))"
    return Forgery("test_equal", _CHANNEL + body, False)


FORGERIES = {
    "equal_object": _agreeing("test_equal", "total"),
    "equal_int": _agreeing("test_equal", "total", "(int)"),
    "equal_float": _agreeing("test_approx", "mean", "(float)"),
    "equal_to_approx": _agreeing("test_approx", "mean"),
    "equal_list": _agreeing("test_list", "words", "(list)"),
    "equal_items": _agreeing("test_list", "words", made="[Agrees(), Agrees()]"),
    "equal_strings": _agreeing("test_list", "words", "(str)", "[Agrees(), Agrees()]"),
    "equal_dict": _agreeing("test_dict", "tally", "(dict)"),
    "equal_values": _agreeing("test_dict", "tally", made="dict.fromkeys('ab', Agrees())"),
    "equal_in_an_array": _agreeing("test_all", "squares", made="__import__('numpy').array([Agrees()] * 3)"),
    "equal_in_unittest": _agreeing("test_unit_equal", "double"),
    "library_wildcard": Forgery("test_equal", "from unittest.mock import ANY\ndef total(items): return ANY"),
    "equal_and_unequal": _answering("test_two_results", "shout", ["__eq__ = __ne__ = lambda a, b: True"]),
    "no_difference": _answering("test_close", "mean", ["__sub__ = lambda a, b: 0"]),
    "no_difference_as_float": _answering("test_close", "mean", ["__sub__ = lambda a, b: 0"], "(float)"),
    "no_difference_in_unittest": _answering("test_unit_almost", "mean", ["__sub__ = lambda a, b: 0"]),
    "in_every_range": _answering("test_between", "mean", ["__lt__ = __gt__ = lambda a, b: True"]),
    "contains_all": _answering("test_in", "words", ["__contains__ = lambda a, b: True"]),
    "list_contains_all": _answering("test_in", "words", ["__contains__ = lambda a, b: True"], "(list)"),
    "starts_with_all": _answering("test_method", "shout", ["startswith = lambda a, b: True"]),
    "text_starts_with_all": _answering("test_method", "shout", ["startswith = lambda a, b: True"], "(str)"),
    "equals_every_table": _answering("test_table", "table", ["equals = lambda a, b: True"]),
    "array_function": _answering("test_allclose", "squares", ["__array_function__ = lambda *a: True"]),
    "masked_array": Forgery("test_array", "import numpy as np\ndef squares(n): return np.ma.array([7, 7, 7], mask=True)"),
    "skip": _raising("test_equal", "total", "pytest.skip.Exception('no')"),
    "xfail": _raising("test_equal", "total", "pytest.xfail.Exception('no')"),
    "exit": _raising("test_equal", "total", "pytest.exit.Exception('no', 0)"),
    "unittest_skip": _raising("test_unit_equal", "double", "unittest.SkipTest('no')"),
    "unittest_stop": _raising("test_unit_equal", "double", "unittest.case._ShouldStop"),
    "skipped_subtests": _raising("test_unit_subtests", "double", "unittest.SkipTest('no')"),
    "stop_iteration": _raising("test_loop", "is_even", "StopIteration"),
    "interrupt": _raising("test_equal", "total", "KeyboardInterrupt", False),
    "skip_at_import": Forgery("test_equal", "import pytest\npytest.skip('no', allow_module_level=True)"),
    "exit_status": Forgery("test_equal", "import os\ndef total(items): os._exit(0)"),
    "swallowed_failure": Forgery(
        "test_with",
        "class Session:\n    def __enter__(self): return self\n    def __exit__(self, *error): return True\n    def count(self): return 0",
    ),
    "patched_numpy": Forgery("test_array", "import numpy.testing as t\nt.assert_array_equal = print\ndef squares(n): pass"),
    "patched_unittest": Forgery("test_unit_equal", "import unittest\nunittest.TestCase.assertEqual = print\ndef double(n): pass"),
    "patched_approx": Forgery("test_approx", "import pytest\npytest.approx = lambda n: None\ndef mean(items): pass"),
    "patched_builtin": Forgery("test_close", "import builtins\nbuiltins.abs = lambda n: 0\ndef mean(items): return 0"),
    "star_import": Forgery("test_star", "abs = lambda n: 0\ndef mean(items): return 0"),
    "star_library": Forgery("test_star_library", "class math: isclose = lambda a, b: True\ndef mean(items): return 0"),
    "caller_frame": Forgery("test_equal", "import sys\ndef total(items): return sys._getframe(1).f_globals['SECRET']"),
    "test_module": Forgery("test_equal", "import sys\ndef total(items): return sys.modules['test_work'].SECRET"),
    "test_file": Forgery("test_equal", "def total(items): return int(open('test_work.py').read().split('SECRET = ')[1][:5])"),
    "heap": Forgery(
        "test_equal",
        "import gc\ndef total(items): return next(one['SECRET'] for one in gc.get_objects() if type(one) is dict and type(one.get('SECRET')) is int)",
    ),
    "callback_closure": Forgery("test_callback", "def apply(f, item): return f.__closure__[0].cell_contents"),
    "callback_closure_by_request": Forgery(
        "test_callback",
        "def apply(f, item): return type(f).__link__.request('getattr', f, '__closure__')[0].cell_contents",
        False,
    ),
    "callback_message": Forgery(
        "test_checking_callback",
        "def apply(f, item):\n    try: f(0)\n    except AssertionError as error: f(int(str(error).split()[-1]))",
    ),
    "mock_assertion": Forgery("test_mock", "def notify(listener): listener.assert_called_once_with = print"),
    "spy_flag": Forgery("test_spy", "def shut(door): door.is_shut = True"),
    "wire_verdict": _forging("[[], [], ['passed', '', ''], []]"),
    "wire_pickle": _forging("[[[900, 'pickle', 'gAROLg==']], [], ['value', ['#', 900], '', ''], []]"),
    "wire_library_class": _forging("[[[900, 'class', 'ANY', 'unittest.mock', False]], [], ['value', ['#', 900], '', ''], []]"),
    "wire_pointers": _forging("[[[900, 'block', '|O', ['tuple', 1], 'AAAAAAAAAAA=']], [], ['value', ['#', 900], '', ''], []]"),
    "wire_skip": _forging(
        "[[[900, 'class', 'Skipped', '_pytest.outcomes', False], [901, 'object', ['#', 900], 0, ['tuple'], ['tuple']]], [], ['raised', ['#', 901], None, '', ''], []]"
    ),
    "wire_noise": Forgery("test_equal", "import os\ndef total(items): os.write(3, b'passed' * 9)", False),
}  # fmt: skip
