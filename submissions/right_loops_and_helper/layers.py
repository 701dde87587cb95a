def dense(rows, W, b):
    return [[sum(w * x for w, x in zip(unit, row)) + bias for unit, bias in zip(W, b)] for row in rows]


def relu(rows):
    return [[value if value > 0 else 0.0 for value in row] for row in rows]
