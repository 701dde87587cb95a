title: Calculus
parts:
  - name: derivative
    type: expression
    variables: [x]
    points: 1
    prompt: Differentiate $x^2 e^{-3x}$.
  - name: area_under
    type: expression
    variables: {t: positive}
    points: 1
    prompt: Evaluate $\int_0^t x \sin(2x)\,dx$.
  - name: quotient
    type: derivation
    variables: {x: real, h: nonzero}
    start: (2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h
    goal: 4*x + 2*h - 3
    points: 2
    prompt: Show step by step that `(2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h` is `4*x + 2*h - 3`.
  - name: decreasing
    type: value
    points: 1
    prompt: >-
      Give the largest open interval on which $x^3 - 3x^2 - 9x + 2$ is decreasing, in the form `(a, b)`.
