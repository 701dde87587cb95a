title: Geometry
parts:
  - name: third_side
    type: number
    decimals: 2
    points: 1
    prompt: Two sides of a triangle are 7 and 10, with 50° between them. Find the third, to 2 decimals.
  - name: can_area
    type: expression
    variables: {d: positive, h: positive}
    points: 1
    prompt: Give the total surface area of a closed cylinder of diameter `d` and height `h`.
  - name: distance_gap
    type: derivation
    variables: [x, y]
    start: (x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2)
    form: expanded
    points: 2
    prompt: >-
      To find the perpendicular bisector of (3, -1) and (-1, 2), start from
      `(x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2)`, expand it and collect like terms.
