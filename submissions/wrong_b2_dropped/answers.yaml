# F1
f1_z: -4*x1 - 4*x2 + 8
f1_logits: [8, 4, 4, 0]
f1_witness: [[0, 0], [1, 0]]
f1_why: B

# F2
f2_W: [2, 3, -1]
f2_b: 2
f2_hidden: [-0.5, 0]
f2_direct: -1
f2_collapsed: -1

# F4
f4_effects: [A, D, E]
f4_loss_floor: 0.347

# F5
f5_design:
  baseline: {hidden: 0, learning_rate: 0.1, epochs: 500, init: normal}
  treatment: {hidden: 2, activation: relu, learning_rate: 0.1, epochs: 500, init: normal}
  metric: accuracy
  evaluate_on: validation
  seeds: [0, 1, 2, 3, 4]
f5_limit: D

# bump
g_045: 0.924
bump_edges: [0.4, 0.6]
g_062: 0.269

# min_M
M_min: 20
M_units: 40
M_cells: 8000

# collapse
collapse_matrix: W2*(W1*x + b1) + b2 = W2*W1*x + W2*b1 + b2 = (W2*W1)*x + (W2*b1 + b2)
collapse_sum: |
  sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))
  = sum_i(sum_j(w2[j]*w1[j,i])*x[i]) + sum_j(w2[j]*b1[j])
collapse_induction: W*(A*x + c) + b = (W*A)*x + (W*c + b)
collapse_implies: C

# mc
uat_claims: [A, C]
