"""Computed values of every kind, graded as one class: tables, dates, sizes and stand-ins."""

import re
import subprocess
import sys

import pytest

from tests.courses import grade, make_course, run, write

SPEC = """
    title: Values
    parts:
      - {name: span, type: function, points: 1}
      - {name: span_ordered, type: function, points: 1, column_order: true}
      - {name: ends, type: function, points: 1}
      - {name: big, type: function, points: 1}
      - {name: big_strict, type: function, points: 1, row_order: true, index: true}
      - {name: big_free, type: function, points: 1, row_order: false, index: false}
      - {name: ranked, type: function, points: 1}
      - {name: means, type: function, points: 1}
      - {name: change, type: function, points: 1}
      - {name: kinds, type: function, points: 1}
      - {name: due, type: function, points: 1}
      - {name: local, type: function, points: 1}
      - {name: taxed, type: function, points: 1}
      - {name: untouched, type: function, points: 1, inputs_unchanged: true}
      - {name: by_rule, type: function, points: 1}
      - {name: grow, type: function, points: 1}
      - {name: grow_absolute, type: function, points: 1, atol: 1e-12}
      - {name: decay, type: function, points: 1, rtol: 1e-9}
      - {name: power, type: function, points: 1}
      - {name: wave, type: function, points: 1}
      - {name: squares, type: function, points: 1}
      - {name: squares_exact, type: function, points: 1, exact_types: true}
      - {name: odd, type: function, points: 1}
      - {name: odd_exact, type: function, points: 1, exact_types: true}
      - {name: count, type: function, points: 1}
      - {name: eye, type: function, points: 1}
      - {name: huge_eye, type: function, points: 1}
      - {name: tenths, type: function, points: 1}
      - {name: tagged, type: function, points: 1}
      - {name: frozen, type: function, points: 1, exact_types: true}
      - {name: cats, type: function, points: 1}
      - {name: settings, type: value, points: 1}
      - {name: table, type: value, points: 1}
      - {name: totals, type: value, points: 1}
      - {name: day, type: value, points: 1}
      - {name: gaps, type: value, points: 1}
      - {name: balance, type: value, points: 1}
      - {name: amount, type: number, points: 1}
      - {name: whole, type: number, points: 1, integer: true}
      - {name: vector, type: array, points: 1}
"""
PRELUDE = """
import collections, itertools, math
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
import numpy as np
import pandas as pd
import scipy.sparse
"""
REFERENCE = (
    PRELUDE
    + """
from grader import cases, examples, mistake, rule

def on(function, *arguments):
    examples(function)(lambda: [arguments])

SALES = pd.DataFrame({"city": ["Pécs", "Győr", "Pécs", "Eger"], "sold": [5.5, 1.0, 9.0, 7.0]})
MIXED = pd.DataFrame(
    {
        "size": pd.Categorical(["s", "l"], ["s", "m", "l"], ordered=True),
        "n": pd.array([1, None], "Int64"),
        "at": pd.to_datetime(["2030-01-31", None]).tz_localize("Europe/Budapest"),
    },
    index=pd.MultiIndex.from_tuples([("a", 1), ("a", 2)], names=["x", "y"]),
)

def span(xs): return pd.DataFrame({"low": [min(xs)], "high": [max(xs)]})
def span_ordered(xs): return span(xs)
def ends(xs): return pd.Series({"low": min(xs), "high": max(xs)})
for function in (span, span_ordered, ends): on(function, [1, 3])

def big(df): return df[df.sold > 2]
def big_strict(df): return big(df)
def big_free(df): return big(df)
def ranked(df): return df.sort_values("sold")
def means(df): return df.groupby("city")[["sold"]].mean()
def untouched(df): return df.assign(twice=2 * df.sold)
def by_rule(df): return df.head(2)
for function in (big, big_strict, big_free, ranked, means, untouched, by_rule): on(function, SALES)

@mistake(ranked, hint="Sort the rows.")
def unsorted(df): return df

@rule(by_rule, "Give two rows.")
def two_rows(calls): return all(isinstance(c.result, pd.DataFrame) and len(c.result.merge(c.args[0])) == 2 for c in calls)

def change(s): return s.diff()
on(change, pd.Series([1.0, 4.0, math.inf, 2.0]))
def kinds(df): return df
on(kinds, MIXED)
def due(start): return start + timedelta(30)
on(due, date(2030, 1, 31))
def local(at): return at.tz_convert("Asia/Tokyo")
on(local, pd.Timestamp("2030-01-01 10:00", tz="UTC"))
def taxed(price): return (price * Decimal("1.27")).quantize(Decimal("0.01"))
on(taxed, Decimal("19.99"))

def grow(start, years): return start * 1.05**years
def grow_absolute(start, years): return grow(start, years)
for function in (grow, grow_absolute): on(function, 1000, 40)
def decay(t): return math.exp(-t)
examples(decay)(lambda: [(1,), (30,)])
def power(n): return 10**n
on(power, 15)
def wave(n): return np.sin(np.arange(n) * np.pi / 2)
on(wave, 3)

def squares(n): return [k * k for k in range(n)]
def squares_exact(n): return squares(n)
def odd(n): return [k % 2 == 1 for k in range(n)]
def odd_exact(n): return odd(n)
def count(n): return n // 3
def eye(n): return np.eye(n)
def tenths(n): return {k / 10 for k in range(n + 1)}
for function in (squares, squares_exact, odd, odd_exact, count, eye, tenths): on(function, 3)
def huge_eye(n): return scipy.sparse.eye(n, format="csr")
cases(huge_eye)(lambda rng: [(20_000,)])

def tagged(tags): return {tags: {"n": len(tags) * 0.1}}
def frozen(tags): return tags
for function in (tagged, frozen): on(function, frozendict(a=1, b=2, c=3))
def cats(labels): return (labels == "cat").mean()
on(cats, np.array(["cat", "dog"]))

settings = frozendict(mode="fast", rate=0.5)
table = pd.DataFrame({"name": ["007", "b"], "score": [1.5, 8642.0]})
totals = SALES.groupby("city").sold.sum()
day = pd.Timestamp("2030-03-04")
gaps = [math.nan, 1.0, math.inf]
balance = {"end": 1000 * 1.05**40}
amount = 1000 * Fraction(21, 20) ** 40
whole = np.int64(3_000_000)
vector = pd.Series([0.1, 1000 * 1.05**40])
mistake("amount", 3000, hint="Compound it.", recognise=lambda answer: 1 / 0)
"""
)
LOOP = "math.prod([1000] + [1.05] * 40)"
BIG = "df[df.sold > 2]"
TABLE = "pd.DataFrame({'name': ['007', 'b'], 'score': [1.5, 8642]})"

# For each part: (an answer, its verdict, text in the message). A function's is its expression.
ANSWERS = {
    "span(xs)": [
        ("pd.DataFrame({'high': [3], 'low': [1.0]})", "correct", ""),
        ("pd.DataFrame({'high': [1], 'low': [3]})", "wrong", "row 1, column 'high'. It holds 1 where 3"),
        ("pd.DataFrame({'Low': [1], 'high': [3]})", "wrong", "lacks the column 'low'"),
        ("np.array([[1, 3]])", "wrong", "a DataFrame of shape (1, 2) is needed"),
        ("pd.DataFrame({'low': [1], 'high': [3]}, index=['all'])", "review", "index"),
        ("pd.DataFrame({'low': [1, 1], 'high': [3, 3]})", "wrong", "number of rows"),
        ("pd.DataFrame({'low': ['1'], 'high': ['3']})", "wrong", "'1'"),
    ],
    "span_ordered(xs)": [
        ("pd.DataFrame({'high': [3], 'low': [1]})", "wrong", "another order"),
        ("pd.DataFrame({'low': [1.0], 'high': [3]})", "correct", ""),
    ],
    "ends(xs)": [
        ("pd.Series({'high': 1, 'low': 3})", "wrong", ""),
        ("pd.Series({'min': 1, 'max': 3})", "wrong", "label"),
        ("pd.Series({'high': 3, 'low': 1})", "review", "another order"),
        ("pd.Series({'low': 1, 'high': 3}, name='x')", "correct", ""),
        ("{'high': 3, 'low': 1}", "correct", ""),
        ("[1, 3]", "review", "index"),
    ],
    "big(df)": [
        ("df.query('sold > 2')[['sold', 'city']]", "correct", ""),
        (f"{BIG}.reset_index(drop=True)", "review", "index"),
        (f"{BIG}.sort_values('sold')", "review", "another order"),
        (f"{BIG}.sort_values('sold').reset_index(drop=True)", "review", "another order"),
        (f"{BIG}.assign(sold=[5.5, 7, 9])", "wrong", "row 2, column 'sold'"),
        (f"{BIG}.astype({{'city': 'category', 'sold': 'Float64'}})", "correct", ""),
        (f"{BIG}.assign(sold=[5.5, 9, 7.1])[::-1]", "wrong", "row 1, column 'sold'. It holds 7.1 where 7.0"),
    ],
    "big_strict(df)": [
        (f"{BIG}.reset_index(drop=True)", "wrong", "index"),
        (f"{BIG}[::-1]", "wrong", "another order"),
    ],
    "big_free(df)": [
        (f"{BIG}[::-1].reset_index(drop=True)", "correct", ""),
        (f"{BIG}.assign(sold=[9, 5.5, 7])", "correct", ""),
        (f"{BIG}.assign(sold=[7, 9, 5.5])", "wrong", "cell"),
    ],
    "ranked(df)": [("df", "wrong", "Sort the rows."), ("df[::-1]", "review", "order")],
    "means(df)": [
        ("df.groupby('city', as_index=False).mean()", "review", "index"),
        ("df.pivot_table('sold', 'city')", "correct", ""),
        ("df.groupby('city').mean().set_axis(['Győr', 'Eger', 'Pécs'])", "wrong", ""),
        ("df.groupby('city').sum()", "wrong", "14.5 where 7.25"),
    ],
    "change(s)": [
        ("s - s.shift()", "correct", ""),
        ("s.diff().fillna(0)", "wrong", "row 1. It holds 0.0 where nan"),
        ("s * np.nan", "wrong", "NaN"),
        ("s.diff().abs()", "wrong", "inf where -inf"),
        ("[math.nan, 3, math.inf, -math.inf]", "correct", ""),
        ("s.diff().astype('Float64')", "correct", ""),
    ],
    "kinds(df)": [
        ("df if df['size'].max() == 'l' and df.n.dtype == 'Int64' and df.index.names == ['x', 'y'] and df['at'].dt.day.max() == 31 else 0", "correct", ""),
        ("df.astype({'n': float, 'size': object})", "correct", ""),
        ("df.fillna({'n': 0})", "wrong", "row 2, column 'n'"),
        ("df.assign(at=df['at'].dt.tz_localize(None))", "wrong", "column 'at'"),
        ("df.assign(at=df['at'].dt.tz_convert('UTC'))", "review", "time zone"),
    ],
    "due(start)": [
        ("date.fromordinal(start.toordinal() + 30)", "correct", ""),
        ("pd.Timestamp(start) + pd.Timedelta(days=30)", "correct", ""),
        ("np.datetime64(start) + 30", "correct", ""),
        ("start + timedelta(31)", "wrong", "2030-03-03 where 2030-03-02"),
        ("'2030-03-02'", "wrong", "a date is needed"),
    ],
    "local(at)": [
        ("at.to_pydatetime().astimezone(timezone(timedelta(hours=9)))", "correct", ""),
        ("at", "review", "time zone"),
        ("at + pd.Timedelta(hours=9)", "wrong", ""),
    ],
    "taxed(price)": [
        ("round(price * Decimal(127).scaleb(-2), 2)", "correct", ""),
        ("price * Decimal('1.27')", "wrong", "25.3873 where 25.39"),
    ],
    "untouched(df)": [
        ("df.eval('twice = 2 * sold')", "correct", ""),
        ("df.insert(2, 'twice', 2 * df.sold) or df", "wrong", "changes df"),
    ],
    "by_rule(df)": [("df.tail(2)", "correct", ""), ("df", "wrong", "two rows")],
    "grow(start, years)": [
        (LOOP, "correct", ""),
        (f"round({LOOP}, 2)", "wrong", "7039.99 where"),
        (f"np.float32({LOOP})", "wrong", ""),
    ],
    "grow_absolute(start, years)": [("start * 1.05**years + 2e-12", "wrong", "7039.98871212466 where 7039.988712124658")],
    "decay(t)": [("1 / math.e**t", "correct", ""), ("round(math.exp(-t), 12)", "wrong", "0.0 where 9.3")],
    "power(n)": [("10.0**n", "correct", ""), ("10**n + 1", "wrong", ""), ("10.0**n + 1", "wrong", "")],
    "wave(n)": [("[0, 1, 0]", "correct", ""), ("[0, 1, 1e-9]", "wrong", "at [2]")],
    "squares(n)": [
        ("(k * k for k in range(n))", "correct", ""),
        ("{k: k * k for k in range(n)}.values()", "correct", ""),
        ("collections.deque([0, 1, 4])", "correct", ""),
        ("map(abs, [0, 1, 5])", "wrong", "at [2]: 5 where 4"),
        ("itertools.count()", "limit", ""),
        ("(1 // k for k in range(n))", "error", "ZeroDivisionError"),
        ("pd.Index([0, 1, 4])", "correct", ""),
    ],
    "squares_exact(n)": [
        ("iter([0, 1, 4])", "wrong", "an iterator of length 3, but a list of length 3"),
        ("collections.deque([0, 1, 4])", "wrong", "a deque"),
        ("[0, 1, 4.0]", "correct", ""),
    ],
    "odd(n)": [("[0, 1, 0]", "correct", ""), ("np.arange(n) % 2", "correct", ""), ("[0, 2, 0]", "wrong", "")],
    "odd_exact(n)": [("[0, 1, 0]", "wrong", "a number where a truth value")],
    "count(n)": [("True", "wrong", "a truth value"), ("np.int8(1)", "correct", "")],
    "eye(n)": [("scipy.sparse.eye(n)", "correct", ""), ("scipy.sparse.eye(n, k=1)", "wrong", "[0, 0]")],
    "huge_eye(n)": [("scipy.sparse.diags([1.0] * n)", "correct", ""), ("scipy.sparse.eye(n) * 2", "wrong", "")],
    "tenths(n)": [("{k * 0.1 for k in range(n + 1)}", "correct", ""), ("{0, 0.1, 0.2}", "wrong", "lacks 0.3")],
    "tagged(tags)": [
        ("frozendict({tags: frozendict(n=0.3)})", "correct", ""),
        ("{tags: frozendict(n=3)}", "wrong", "['n']: 3 where 0.3"),
        ("{tags: {'n': sentinel('NONE')}}", "wrong", "sentinel"),
    ],
    "frozen(tags)": [("tags | {}", "correct", ""), ("dict(tags)", "wrong", "a frozendict of length 3 is needed")],
    "cats(labels)": [("np.mean(labels == 'cat')", "correct", "")],
    "settings": [
        ("{'rate': 0.5, 'mode': 'fast'}", "correct", ""),
        ("frozendict(rate=0.5, mode='Fast')", "correct", ""),
        ("frozendict(rate=5, mode='fast')", "wrong", ""),
    ],
    "table": [
        (f"{TABLE}[['score', 'name']]", "correct", ""),
        (f"{TABLE}[::-1]", "review", "order"),
        (f"{TABLE}.replace(8642, 2)", "wrong", "row 2, column 'score'"),
        (f"{TABLE}.to_dict('records')", "correct", ""),
    ],
    "totals": [("{'Pécs': 14.5, 'Győr': 1, 'Eger': 7}", "correct", ""), ("pd.Series([7, 1, 14.5], list('abc'))", "wrong", "labels")],
    "day": [("date(2030, 3, 4)", "correct", ""), ("date(2030, 4, 3)", "wrong", ""), ("'2030-03-04'", "correct", "")],
    "gaps": [("np.array([np.nan, 1, np.inf])", "correct", ""), ("[1, np.nan, np.inf]", "wrong", "")],
    "balance": [(f"{{'end': {LOOP}}}", "correct", ""), ("{'end': 7039.9887}", "wrong", "")],
    "amount": [(LOOP, "correct", ""), ("7039.9887", "wrong", ""), (f"pd.Series([{LOOP}])", "correct", "")],
    "whole": [("0.1 * 3 * 1e7", "correct", ""), ("3_000_000.01", "wrong", "")],
    "vector": [(f"iter([Decimal('0.1'), {LOOP}])", "correct", ""), ("[0.1, 7039.9887]", "wrong", "")],
}  # fmt: skip
ROWS = [(head, number) for head, answers in ANSWERS.items() for number in range(len(answers))]
SHEETS = {
    "typed": "table: {name: [007, b], score: [1.5, 8642]}\nday: 2030-03-04\ngaps: [NaN, 1, inf]\n"
    "totals: {Eger: 7, Pécs: 14.5, Győr: 1}",
    "unclear": "day: 03/04/2030",
}


def program(number):
    """Each student gives the answer of that number to every part that has so many."""
    lines = [PRELUDE]
    for head, answers in ANSWERS.items():
        for answer, _, _ in answers[number : number + 1]:
            lines.append(f"def {head}: return {answer}" if "(" in head else f"{head} = {answer}")
    return "\n".join(lines)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("values"), SPEC, REFERENCE)


@pytest.fixture(scope="module")
def graded(course):
    files = {f"s{n}.py": program(n) for n in range(max(map(len, ANSWERS.values())))}
    return grade(course, files | {f"{name}/answers.yaml": text for name, text in SHEETS.items()})


@pytest.mark.parametrize(("head", "number"), ROWS)
def test_verdict_and_reason(graded, head, number):
    _, verdict, text = ANSWERS[head][number]
    part = graded.part(f"s{number}", head.partition("(")[0])
    assert part["verdict"] == verdict, part["message"]
    assert text in part["message"]


def test_tables_dates_and_nan_can_be_typed(graded):
    verdicts = graded.verdicts("typed")
    assert {verdicts[name] for name in ("table", "day", "gaps", "totals")} == {"correct"}
    assert graded.verdicts("unclear")["day"] == "review"


def test_feedback_draws_tables_but_never_a_value_key(graded):
    assert "   low  high\n0    1     3" in graded.part("s1", "span")["message"]
    page = graded.page("s1")
    assert "<tr><th>0</th><td>1</td><td><mark>3</mark></td></tr>" in page  # as expected
    assert "<tr><th>0</th><td><mark>1</mark></td><td>3</td></tr>" in page
    assert "<td>b</td><td><mark>2.0</mark></td>" in graded.page("s2")
    assert "8642" not in graded.page("s2")


def test_a_large_table_is_drawn_around_its_first_wrong_cell_and_text_stays_text(tmp_path):
    reference = """
        import numpy as np, pandas as pd
        from grader import examples
        def halves(df): return df[:30], df[30:]
        examples(halves)(lambda: [(pd.DataFrame(np.arange(1200).reshape(60, 20)).astype(str),)])
    """
    make_course(tmp_path, "title: T\nparts: [{name: halves, type: function, points: 1}]", reference)
    wrong = "def halves(df):\n    df.iloc[55, 17] = '<b>'\n    return df[:30], df[30:]"
    graded = grade(tmp_path, {"ann.py": wrong})
    marked = re.findall("<mark>(.*?)</mark>", graded.page("ann"))
    assert marked == ["1117", "&lt;b&gt;"]
    assert "[1]" in graded.part("ann", "halves")["message"].splitlines()[0]


def test_expected_and_got_never_look_alike(graded):
    pages = "".join(map(graded.page, graded.students))
    quoted = re.findall(r"(?s)Expected</dt><dd>(.*?)</dd>.*?Got</dt><dd>(.*?)</dd>", pages)
    assert len(quoted) > 30 and all(expected != got for expected, got in quoted)


def test_the_self_check_judges_public_examples_alike(course, graded, tmp_path):
    released = run("release", "--out", tmp_path, cwd=course)
    assert released.returncode == 0, released.stderr
    folder = next(tmp_path.rglob("grader-handout.json")).parent
    assert "Győr" in (folder / "problems.html").read_text()
    write(folder, {"mine.py": program(0)})
    lines = run("check", "mine.py", cwd=folder).stdout.splitlines()
    for head, answers in ANSWERS.items():
        name, bracket, _ = head.partition("(")
        if bracket and name not in ("huge_eye", "by_rule", "ranked"):
            line = next(line for line in lines if name in line.replace(":", " ").split()[:3])
            assert ("right on" in line) == (answers[0][1] == "correct"), line


def test_the_audit_accepts_every_reference(course):
    process = run("verify", cwd=course)
    assert "demo: " in process.stdout and "Traceback" not in process.stderr, process.stderr
    assert "loses points" not in process.stdout
    # Only the absolute 1e-12 on a result near 7,000 leaves no room for rounding.
    too_tight = [line for line in process.stdout.splitlines() if "rounding alone" in line]
    assert len(too_tight) == 1 and "grow_absolute" in too_tight[0], process.stdout


def test_a_course_without_tables_or_tensors_does_not_import_their_libraries(tmp_path):
    write(
        make_course(tmp_path),
        {"class/ann.py": "import pandas as pd\nlargest = max\nthird = pd.Series([0.333])"},
    )
    script = """
import sys
from grader.cli import main
def refuse(event, arguments):
    assert event != "import" or arguments[0] not in ("pandas", "torch", "scipy", "sympy")
sys.addaudithook(refuse)
sys.argv[1:] = ["grade", "class", "--jobs", "1"]
main()
"""
    process = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert "mean 3.0" in process.stdout, process.stdout + process.stderr
