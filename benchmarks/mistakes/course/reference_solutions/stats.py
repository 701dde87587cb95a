import statistics

from grader import cases, examples

sample_sd = statistics.stdev([12, 15, 9, 20, 17, 11])
p_disease = 0.02 * 0.95 / (0.02 * 0.95 + 0.98 * 0.10)
p_defects = 1 - 0.85**10 - 10 * 0.15 * 0.85**9
interval95 = [52.4 - 1.96 * 7.5 / 6, 52.4 + 1.96 * 7.5 / 6]
p_value = "c"


def median(values):
    return statistics.median(values)


@examples(median)
def median_examples():
    yield ([3, 1, 2],)
    yield ([1, 3, 5, 7],)


@cases(median)
def median_hidden(rng):
    yield ([4],)
    yield ([2, 1],)
    yield ([5, 5, 1, 5, 2],)
    yield ([-1.5, -8.0, 2.25, 0.5],)
    for size in (5, 6, 7, 10):
        yield (rng.integers(-20, 100, size).tolist(),)
