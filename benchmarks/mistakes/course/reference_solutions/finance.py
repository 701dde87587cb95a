from grader import cases, examples

balance = 5000 * 1.004**84
payment = 18000 * 0.005 / (1 - 1.005**-48)
years_needed = "ln(F/P)/ln(1 + r)"


def npv(rate, flows):
    return sum(flow / (1 + rate) ** t for t, flow in enumerate(flows))


@examples(npv)
def npv_examples():
    yield (0.1, [-100, 110])
    yield (0.05, [-1000, 400, 400, 400])


@cases(npv)
def npv_hidden(rng):
    yield (0.08, [])
    yield (0.08, [-250])
    yield (0.0, [-50, 20, 40])
    yield (0.03, [200, -80, 0, -150])
    for size in (3, 5, 8):
        yield (round(rng.uniform(0.01, 0.2), 3), [-900, *rng.integers(50, 500, size).tolist()])
