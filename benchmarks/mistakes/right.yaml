# Model-written; no real students.
- part: moving_average
  answer: |
    import numpy as np


    def moving_average(x, k):
        return np.convolve(x, np.ones(k), mode="valid") / k
- part: standardize
  answer: |
    import numpy as np


    def standardize(data):
        spread = data.std(axis=0)
        return (data - data.mean(axis=0)) / np.where(spread == 0, 1, spread)
- part: trapezoid
  answer: |
    import numpy as np


    def trapezoid(x, y):
        return float(np.sum(np.diff(x) * (y[1:] + y[:-1]) / 2))
- part: immutable
  answer: '[b, c, f]'
- part: sliced
  answer: '[4, 16, 36]'
- part: tally
  answer: '{''b'': 0, ''a'': 9, ''n'': 6}'
- part: is_leap
  answer: |
    def is_leap(year):
        return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
- part: count_words
  answer: |
    from collections import Counter


    def count_words(text):
        return dict(Counter(word.strip(".,!?") for word in text.lower().split()))
- part: second_largest
  answer: |
    def second_largest(numbers):
        distinct = sorted(set(numbers))
        return distinct[-2] if len(distinct) > 1 else None
- part: run_lengths
  answer: |
    from itertools import groupby


    def run_lengths(text):
        return [(char, len(list(run))) for char, run in groupby(text)]
- part: area
  answer: '10.67'
- part: derivative
  answer: '2x*sin(3x) + 3x^2*cos(3x)'
- part: quotient
  answer: '(-2x^2 - 2x + 6)/(x^2 + 3)^2'
- part: integral
  answer: 'x*exp(2x)/2 - exp(2x)/4 + 1/4'
- part: difference_quotient
  answer: |
    (3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h
    = (3x^2 + 6x*h + 3h^2 - 2x - 2h - 3x^2 + 2x)/h
    = (6x*h + 3h^2 - 2h)/h
    = 6x + 3h - 2
- part: factorise
  answer: '(2x - 1)^2 - (x + 4)^2 = 3x^2 - 12x - 15 = 3(x - 5)(x + 1)'
- part: decreasing
  answer: '(-1, 3)'
- part: balance
  answer: '6992.01'
- part: payment
  answer: '422.73'
- part: years_needed
  answer: 'ln(F/P)/ln(1 + r)'
- part: npv
  answer: |
    def npv(rate, flows):
        return sum(flow / (1 + rate) ** t for t, flow in enumerate(flows))
- part: f1
  answer: '0.764'
- part: new_weights
  answer: '[1.6, 0.74]'
- part: log_loss
  answer: |
    import numpy as np


    def log_loss(y, p):
        p = np.clip(p, 1e-7, 1 - 1e-7)
        return float(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))
- part: product
  answer: '[[4, 7], [-5, 27]]'
- part: inverse
  answer: '[[0.6, -0.7], [-0.2, 0.4]]'
- part: eigenvalues
  answer: '[5, -1, 2]'
- part: invertible
  answer: '[a, b, d]'
- part: compose
  answer: 'A*(B*(x - u) + c) = A*(B*x - B*u + c) = (A*B)*x - A*B*u + A*c'
- part: ball_range
  answer: '31.0'
- part: brake_force
  answer: '7810'
- part: gas_pressure
  answer: '161.2'
- part: top_of_flight
  answer: 'b'
- part: launch_speed
  answer: 'sqrt(k*x^2/m + 2*g*h)'
- part: sample_sd
  answer: '4.10'
- part: p_disease
  answer: '0.162'
- part: p_defects
  answer: '0.456'
- part: interval95
  answer: '[49.95, 54.85]'
- part: p_value
  answer: 'c'
- part: median
  answer: |
    import statistics


    def median(values):
        return statistics.median(values)
- part: revenue_by_region
  answer: |
    def revenue_by_region(orders):
        kept = orders[orders["status"] != "cancelled"]
        return (kept["price"] * kept["quantity"]).groupby(kept["region"]).sum()
- part: fill_scores
  answer: |
    def fill_scores(df):
        means = df.groupby("section")["score"].transform("mean")
        return df.assign(score=df["score"].fillna(means))
