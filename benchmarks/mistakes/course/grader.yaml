title: First-year mixed problems
libraries: [numpy, pandas]
assignments:
  mixed:
    exercises: [physics, stats, finance, linalg, calculus, basics, arrays, tables, learning]
