title: NumPy
parts:
  - name: moving_average
    type: function
    atol: 1e-8
    points: 2
    prompt: >-
      Write `moving_average(x, k)`, which returns an array of the means of every full window of `k`
      consecutive entries of the 1-D array `x`. Assume `1 <= k <= len(x)`.
  - name: standardize
    type: function
    atol: 1e-8
    inputs_unchanged: true
    points: 2
    prompt: >-
      Write `standardize(data)`, which returns a new 2-D array in which each column has mean 0 and
      population standard deviation 1. A constant column becomes zeros. Do not change `data`.
  - name: trapezoid
    type: function
    atol: 1e-8
    points: 2
    prompt: >-
      Write `trapezoid(x, y)`, which integrates samples `y` taken at increasing points `x` by the
      trapezoid rule. Both are 1-D arrays, and the points need not be evenly spaced.
