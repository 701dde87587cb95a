"""Code for an older version of a library waits for a person. A slip does not."""

import pytest

from tests.courses import grade, make_course

PANDAS = "import pandas as pd; df = pd.DataFrame({'v': [1, None], 'w': [1, 2]})"
OLD = [
    (PANDAS, "df.append(df)"),
    (PANDAS, "df.applymap(float)"),
    (PANDAS, "df.v.iteritems()"),
    (PANDAS, "df.fillna(method='ffill')"),
    (PANDAS, "df.sum()[0]"),
    (PANDAS, "df.sum()[-1]"),
    (PANDAS, "df['v'].fillna(0, inplace=True)"),
    (PANDAS, "df['v'][1] = 0"),
    (PANDAS, "pd.date_range('2020', periods=2, freq='M')"),
    (PANDAS, "pd.date_range('2020', periods=2, freq='H')"),
    (PANDAS, "pd.read_csv('a', delim_whitespace=True)"),
    ("import numpy as np", "np.trapz([1])"),
    ("import numpy as np", "np.ones(2).ptp()"),
    ("import numpy as np", "np.histogram([1], normed=True)"),
    ("import scipy.integrate", "scipy.integrate.simps([1])"),
    ("import scipy", "scipy.array([1])"),
    ("import sklearn.metrics as m", "m.mean_squared_error([1], [1], squared=False)"),
    ("import sklearn.preprocessing as p", "p.OneHotEncoder(sparse=False)"),
    ("import sklearn.tree as t", "t.DecisionTreeRegressor(criterion='mse').fit([[1]], [1])"),
    ("import torch", "torch.eig(torch.eye(2))"),
    ("import torch", "iter(torch.utils.data.DataLoader([1])).next()"),
]
SLIPS = [
    (PANDAS, "df.apend(df)"),
    (PANDAS, "df.fillna(valu=0)"),
    (PANDAS, "df[0]"),
    (PANDAS, "df.v[5]"),
    (PANDAS, "df.sum()[7]"),
    (PANDAS, "df.sum()['x']"),
    (PANDAS, "df.dropna(inplace=True); df.nothing"),
    ("import numpy as np", "np.ones(2).append(1)"),
    ("", "(1,).append(1)"),
]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {
        f"s{number}.py": f"{imports}\ndef largest(items):\n    {line}\n"
        for number, (imports, line) in enumerate(OLD + SLIPS)
    }
    files["top.py"] = f"{PANDAS}\ndf['v'].fillna(0, inplace=True)\nthird = df.v.mean() / 1.5"
    return grade(make_course(tmp_path_factory.mktemp("old")), files)


@pytest.mark.parametrize("case", OLD + SLIPS, ids=lambda case: case[1])
def test_only_a_removed_interface_is_held(graded, case):
    part = graded.part(f"s{(OLD + SLIPS).index(case)}", "largest")
    assert part["verdict"] == ("review" if case in OLD else "error"), part["message"]
    assert ("older versions" in part["message"]) == (case in OLD)


def test_a_value_that_rests_on_a_chained_assignment_is_held(graded):
    assert graded.verdicts("top")["third"] == "review"
    assert "inplace=True" in graded.part("top", "third")["message"]
