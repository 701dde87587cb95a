import numpy as np
import pandas as pd

from grader import cases, examples


def revenue_by_region(df):
    return (df["units"] * df["price"]).groupby(df["region"]).sum().sort_values(ascending=False)


def sales(region, units, price):
    return (pd.DataFrame({"region": region, "units": units, "price": price}),)


@examples(revenue_by_region)
def revenue_examples():
    yield sales(["N", "S", "N"], [2, 10, 1], [5.0, 3.0, 8.0])
    yield sales(["E", "W"], [4, 1], [2.5, 6.0])


@cases(revenue_by_region)
def revenue_cases(rng):
    yield sales(["N"], [0], [4.0])
    for size in [6, 10, 15]:
        regions = rng.choice(list("NSEW"), size).tolist()
        yield sales(regions, rng.integers(1, 20, size), rng.uniform(1, 30, size).round(2))


def fill_by_group(df):
    return df.assign(score=df["score"].fillna(df.groupby("group")["score"].transform("median")))


def marks(group, score):
    return (pd.DataFrame({"group": list(group), "score": score}),)


@examples(fill_by_group)
def fill_examples():
    yield marks("aaab", [1.0, np.nan, 3.0, 9.0])
    yield marks("abab", [4.0, np.nan, np.nan, 7.0])


@cases(fill_by_group)
def fill_cases(rng):
    yield marks("ab", [1.0, 2.0])
    yield marks("aabb", [np.nan, np.nan, 5.0, np.nan])
    for _ in range(3):
        score = rng.integers(0, 100, 12).astype(float)
        score[rng.choice(12, 3, replace=False)] = np.nan
        yield marks("abc" * 4, score)
