# Model-written.
- part: derivative
  answer: "(2*x - 3*x^2)*exp(-3*x)"
- part: area_under
  answer: "sin(2*t)/4 - t*cos(2*t)/2"
- part: quotient
  answer: "(2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h = (2x^2 + 4x*h + 2h^2 - 3x - 3h - 2x^2 + 3x)/h = (4x*h + 2h^2 - 3h)/h = 4x + 2h - 3"
- part: decreasing
  answer: "(-1, 3)"
- part: water_mass
  answer: "24.5"
- part: gas_pressure
  answer: "214.9"
- part: base_ph
  answer: "11.95"
- part: balance
  answer: "[2, 7, 4, 6]"
- part: ammonia_shape
  answer: "trigonal pyramidal"
- part: source_current
  answer: "42.6"
- part: cap_voltage
  answer: "7.36"
- part: parallel_facts
  answer: "[a, c, e]"
- part: load_power
  answer: "V^2*R/(R + r)^2"
- part: savings
  answer: "3332.48"
- part: elasticity
  answer: "-1.59"
- part: equilibrium
  answer: "[16.2, 55.2]"
- part: ceiling
  answer: "b"
- part: monopoly_q
  answer: "(a - c)/(2*b)"
- part: third_side
  answer: "7.68"
- part: can_area
  answer: "pi*d^2/2 + pi*d*h"
- part: distance_gap
  answer: "(x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2) = x^2 - 6x + 9 + y^2 + 2y + 1 - (x^2 + 2x + 1 + y^2 - 4y + 4) = -8x + 6y + 5"
- part: determinant
  answer: "91"
- part: inverse
  answer: "[[0.6, -0.7], [-0.2, 0.4]]"
- part: residual_norm
  answer: "(A*x - b)^T*(A*x - b) = (x^T*A^T - b^T)*(A*x - b) = x^T*A^T*A*x - x^T*A^T*b - b^T*A*x + b^T*b = x^T*A^T*A*x - 2*b^T*A*x + b^T*b"
- part: hidden_layer
  answer: "[0, 4, 7.5]"
- part: overfitting
  answer: "[a, c, e]"
- part: softmax
  answer: |
    import numpy as np

    def softmax(Z):
        exps = np.exp(Z - Z.max(axis=1, keepdims=True))
        return exps / exps.sum(axis=1, keepdims=True)
- part: gradient_step
  answer: |
    import numpy as np

    def gradient_step(w, X, y, lr):
        return w - lr * 2 * X.T @ (X @ w - y) / len(y)
- part: standardize
  answer: |
    import numpy as np

    def standardize(X):
        std = X.std(axis=0)
        return (X - X.mean(axis=0)) / np.where(std == 0, 1, std)
- part: moving_average
  answer: |
    import numpy as np

    def moving_average(x, k):
        return np.convolve(x, np.ones(k) / k, mode="valid")
- part: distances
  answer: |
    import numpy as np

    def distances(A, B):
        return np.linalg.norm(A[:, None] - B[None], axis=2)
- part: posterior
  answer: "0.162"
- part: two_sixes
  answer: "0.395"
- part: heads_pmf
  answer: "[0.343, 0.441, 0.189, 0.027]"
- part: independent_facts
  answer: "[b, d, e]"
- part: odd_sums
  answer: "[3, 5, 7, 9, 11]"
- part: word_counts
  answer: |
    def word_counts(text):
        counts = {}
        for token in text.lower().split():
            if word := token.strip(".,!?"):
                counts[word] = counts.get(word, 0) + 1
        return counts
- part: caesar
  answer: |
    def caesar(text, shift):
        out = ""
        for char in text:
            if char.isascii() and char.isalpha():
                base = ord("A" if char.isupper() else "a")
                char = chr((ord(char) - base + shift) % 26 + base)
            out += char
        return out
- part: run_length
  answer: |
    from itertools import groupby

    def run_length(text):
        return "".join(f"{char}{len(list(run))}" for char, run in groupby(text))
- part: invert
  answer: |
    def invert(mapping):
        out = {}
        for key in sorted(mapping):
            out.setdefault(mapping[key], []).append(key)
        return out
- part: best_student
  answer: |
    def best_student(scores):
        means = {name: sum(marks) / len(marks) for name, marks in scores.items() if marks}
        return max(sorted(means), key=means.get, default=None)
- part: revenue_by_region
  answer: |
    import pandas as pd

    def revenue_by_region(df):
        return (df["units"] * df["price"]).groupby(df["region"]).sum().sort_values(ascending=False)
- part: fill_by_group
  answer: |
    import pandas as pd

    def fill_by_group(df):
        return df.assign(score=df["score"].fillna(df.groupby("group")["score"].transform("median")))
