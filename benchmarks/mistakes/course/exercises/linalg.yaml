title: Linear algebra
prompt: Write a matrix as a list of rows.
parts:
  - name: product
    type: array
    shape: [2, 2]
    integer: true
    points: 1
    prompt: Find $AB$ for `A = [[2, -1], [3, 4]]` and `B = [[1, 5], [-2, 3]]`.
  - name: inverse
    type: array
    shape: [2, 2]
    tolerance: 0.001
    points: 1
    prompt: Find the inverse of `[[4, 7], [2, 6]]`.
  - name: eigenvalues
    type: array
    shape: [3]
    any_order: true
    tolerance: 0.01
    points: 1
    prompt: List the eigenvalues of `[[1, 4, 0], [2, 3, 0], [0, 0, 2]]`, in any order.
  - name: invertible
    type: choice
    multiple: true
    points: 2
    prompt: $A$ is an invertible $n \times n$ matrix. Select all that must be true.
    options:
      a: Its determinant is not zero.
      b: Its columns are linearly independent.
      c: It is diagonalisable.
      d: Zero is not an eigenvalue.
      e: No diagonal entry is zero.
      f: $Ax = 0$ has infinitely many solutions.
  - name: compose
    type: derivation
    variables: {A: [m, n], B: [n, d], x: [d], u: [d], c: [n]}
    start: A*(B*(x - u) + c)
    form: affine in x
    points: 2
    prompt: Start from `A*(B*(x - u) + c)` and reach (matrix)*x + (terms without x).
