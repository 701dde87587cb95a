title: Calculus
parts:
  - name: area
    type: number
    decimals: 2
    points: 1
    prompt: Find the area enclosed between $y = x^2$ and $y = 2x + 3$. Round to 2 decimals.
  - name: derivative
    type: expression
    variables: [x]
    points: 1
    prompt: Differentiate $x^2 \sin(3x)$.
  - name: quotient
    type: expression
    variables: [x]
    points: 1
    prompt: Differentiate $\frac{2x + 1}{x^2 + 3}$.
  - name: integral
    type: expression
    variables: [x]
    points: 1
    prompt: Evaluate $\int_0^x t e^{2t} dt$.
  - name: difference_quotient
    type: derivation
    variables: {x: real, h: nonzero}
    start: (3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h
    goal: 6x + 3h - 2
    points: 2
    prompt: Show step by step that `(3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h` equals `6x + 3h - 2`.
  - name: factorise
    type: derivation
    variables: [x]
    start: (2x - 1)^2 - (x + 4)^2
    form: factored
    points: 2
    prompt: Start from `(2x - 1)^2 - (x + 4)^2` and reach a product of linear factors.
  - name: decreasing
    type: value
    points: 1
    prompt: >-
      Give the largest open interval on which $f(x) = x^3 - 3x^2 - 9x + 2$ is decreasing, in the
      form `(a, b)`.
