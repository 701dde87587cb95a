import numpy as np
import pandas as pd

from grader import cases, examples


def revenue_by_region(orders):
    kept = orders[orders["status"] != "cancelled"]
    return (kept["price"] * kept["quantity"]).groupby(kept["region"]).sum()


def order_table(*rows):
    return pd.DataFrame(rows, columns=["region", "price", "quantity", "status"])


@examples(revenue_by_region)
def revenue_examples():
    yield (order_table(("east", 2.5, 4, "paid"), ("west", 10.0, 2, "paid")),)
    yield (
        order_table(
            ("north", 5.0, 2, "paid"),
            ("east", 3.0, 1, "paid"),
            ("north", 8.0, 3, "cancelled"),
            ("north", 1.5, 4, "paid"),
        ),
    )


@cases(revenue_by_region)
def revenue_hidden(rng):
    yield (order_table(("east", 4.0, 2, "cancelled"), ("west", 6.0, 3, "pending")),)
    for size in (8, 15, 30):
        table = {
            "region": rng.choice(["north", "south", "east", "west"], size),
            "price": rng.uniform(1, 50, size).round(2),
            "quantity": rng.integers(1, 9, size),
            "status": rng.choice(["paid", "pending", "cancelled"], size),
        }
        yield (pd.DataFrame(table),)


def fill_scores(df):
    means = df.groupby("section")["score"].transform("mean")
    return df.assign(score=df["score"].fillna(means))


def score_table(sections, scores):
    ids = [f"s{i}" for i in range(len(scores))]
    return pd.DataFrame({"student": ids, "section": list(sections), "score": scores})


@examples(fill_scores)
def fill_examples():
    yield (score_table("AAA", [60.0, np.nan, 80.0]),)
    yield (score_table("ABAB", [50.0, 90.0, np.nan, 70.0]),)


@cases(fill_scores)
def fill_hidden(rng):
    yield (score_table("AB", [55.0, 65.0]),)
    yield (score_table("ABBA", [40.0, np.nan, np.nan, 75.0]),)
    yield (score_table("AAAA", [0.0, np.nan, 70.0, 81.0]),)
    for size in (12, 20):
        scores = rng.integers(30, 100, size).astype(float)
        scores[::4] = np.nan
        yield (score_table(rng.choice(list("ABC"), size).tolist(), scores),)
