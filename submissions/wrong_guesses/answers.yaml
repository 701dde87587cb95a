# F2
f2_W: [0, 0, 0]
f2_b: 0
f2_hidden: [0, 0]
f2_direct: 0
f2_collapsed: 0

# F4
f4_effects: [A, B, C, D, E, F]
f4_loss_floor: 0

# min_M
M_min: 1
M_units: 1
M_cells: 1

# collapse
collapse_matrix: W2*(W1*x + b1) + b2 = W2*(W1*x + b1) + b2
collapse_induction: (W*A)*x + (W*c + b)
collapse_implies: [A, B, C, D]

# mc
uat_claims: [A, B, C, D, E, F]
