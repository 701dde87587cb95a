title: NumPy
parts:
  - name: standardize
    type: function
    points: 2
    prompt: >-
      Write `standardize(X)`, which returns a new array where each column of the 2-D array has mean 0
      and population standard deviation 1. A constant column becomes zeros.
  - name: moving_average
    type: function
    points: 2
    prompt: >-
      Write `moving_average(x, k)`, which returns an array of the means of all windows of `k`
      consecutive entries of the 1-D array `x`, for `1 <= k <= len(x)`.
  - name: distances
    type: function
    atol: 1e-6
    points: 2
    prompt: >-
      Write `distances(A, B)`. For arrays of shape (n, d) and (m, d), return the (n, m) array of
      Euclidean distances between their rows.
