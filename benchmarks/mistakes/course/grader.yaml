title: First-year mixed problems
libraries: [numpy, pandas]
assignments:
  mixed:
    exercises:
      [chemistry, circuits, probability, economics, geometry, linalg, calculus,
       python_basics, numpy_basics, tables, networks]
