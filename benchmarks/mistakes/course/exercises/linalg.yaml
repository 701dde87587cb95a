title: Linear algebra
parts:
  - name: determinant
    type: number
    integer: true
    points: 1
    prompt: Find the determinant of `[[2, -1, 3], [4, 1, -2], [1, 5, 2]]`.
  - name: inverse
    type: array
    decimals: 2
    points: 1
    prompt: Find the inverse of `[[4, 7], [2, 6]]`, as a list of rows, to 2 decimals.
  - name: residual_norm
    type: derivation
    variables: {A: [m, n], x: [n], b: [m]}
    start: (A*x - b)^T*(A*x - b)
    goal: x^T*A^T*A*x - 2*b^T*A*x + b^T*b
    points: 2
    prompt: >-
      A is m by n. Show step by step that `(A*x - b)^T*(A*x - b)` equals
      `x^T*A^T*A*x - 2*b^T*A*x + b^T*b`.
