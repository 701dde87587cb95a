# F1
f1_z: $-4(x_1 + x_2 - 2)$
f1_logits: [8, 4, 4, 0]
f1_witness: [[0, 0], [1, 0]]
f1_why: B

# F2
f2_W: [2, 3, -1]
f2_b: \frac{5}{2}
f2_hidden: [-0.5, 0]
f2_direct: -0.5
f2_collapsed: -0.5

# F4
f4_effects: [A, D, E]
f4_loss_floor: \frac{\ln 2}{2}

# F5
f5_design:
  baseline: {hidden: 0, learning_rate: 0.1, epochs: 500, init: normal}
  treatment: {hidden: 2, activation: relu, learning_rate: 0.1, epochs: 500, init: normal}
  metric: accuracy
  evaluate_on: validation
  seeds: [0, 1, 2, 3, 4]
f5_limit: D

# bump
g_045: 9.24e-1
bump_edges: [0.4, 0.6]
g_062: 0.269

# min_M
M_min: 20
M_units: 40
M_cells: 8000

# collapse
collapse_matrix: |
  f(x) &= W^{(2)} \left( W^{(1)} x + b^{(1)} \right) + b^{(2)} \\
  &= (W^{(2)} W^{(1)}) x + (W^{(2)} b^{(1)} + b^{(2)})
collapse_sum: |
  \sum_{j=1}^{J} w^{(2)}_j \left( \sum_{i=1}^{I} w^{(1)}_{ji} x_i + b^{(1)}_j \right)
  = \sum_{i=1}^{I} \left( \sum_{j=1}^{J} w^{(2)}_j w^{(1)}_{ji} \right) x_i + \sum_{j=1}^{J} w^{(2)}_j b^{(1)}_j
collapse_induction: W(Ax + c) + b = WAx + Wc + b
collapse_implies: C

# mc
uat_claims: C; A
