# What each model-written sample submission is meant to get, worked out from what it does.
# A part has "verdict", "verdict score" or "verdict score mistake". `rest` covers the other
# parts, and is `correct` unless it is given. An exercise's id stands for all of its parts.

right_computed: {}
right_hungarian: {}
right_latex: {}
right_loops_and_helper: {}
right_notebook: {}
right_russian: {}
right_sheet_and_script: {}
right_zipped: {}

wrong_w1_not_transposed:
  mlp_forward: error 0 w1_not_transposed
  f1_witness: wrong 0 one_point_of_each_class
  collapse_matrix: partial 0.5 factors_swapped
wrong_b2_dropped:
  mlp_forward: partial 1 b2_dropped
  f2_b: wrong 0 b2_dropped
  f2_direct: wrong 0 b2_dropped
  f2_collapsed: correct 1 follow-through
wrong_relu_on_output:
  mlp_forward: partial 1 relu_on_output
  f4_forward: wrong 0 not_repaired
  f1_logits: wrong 0 relu_kept
  f2_hidden: wrong 0 relu_applied
  f2_direct: correct 1 follow-through
  f4_effects: partial 0.667
  f4_loss_floor: wrong 0 all_points_stuck
wrong_float32:
  mlp_forward: partial 1 float32
  g_045: wrong 0 cut_off
  g_062: wrong 0 cut_off
  f4_loss_floor: wrong 0 cut_off
wrong_scaled:
  mlp_forward: partial 1 scaled_result
  g_045: wrong 0 two_decimals
  g_062: wrong 0 two_decimals
  M_min: wrong 0 other_inequality
  M_units: correct 1 follow-through
  M_cells: correct 1 follow-through
wrong_no_activation:
  mlp_forward: partial 1 no_activation
  f4_forward: wrong 0 hidden_relu_removed
  f1_why: wrong 0 more_parameters_more_power
  f5_design: partial 2.5 treatment_can_represent_xor
  collapse_implies: wrong 0 width_helps
  uat_claims: partial 1 linear_units_suffice
wrong_sigmoid_activation:
  mlp_forward: partial 1 other_activation
  g_062: wrong 0 second_sigmoid_left_out
  bump_edges: wrong 0 edges_negated
  uat_claims: partial 1
wrong_b1_dropped:
  mlp_forward: partial 1 b1_dropped
  f1_z: wrong 0 b1_dropped
  f1_logits: wrong 0 b1_dropped
  f2_b: wrong 0 b1_dropped
  f2_hidden: wrong 0 b1_dropped
  f2_direct: correct 1 follow-through
  f2_collapsed: correct 1 follow-through
  collapse_matrix: wrong 0 bias_dropped
wrong_b1_after_relu:
  mlp_forward: partial 1 b1_after_relu
  f1_logits: wrong 0 largest_logit_at_1_1
  f1_witness: wrong 0 largest_logit_at_1_1
  collapse_induction: wrong 0 bias_not_multiplied
wrong_squeezed:
  mlp_forward: wrong 0 squeezed_output
  f5_design: partial 2 evaluates_on_held_out_data
  f5_make_data: partial 2.5 no_row_is_in_both_sets
  f5_limit: wrong 0 claims_every_task
wrong_transposed:
  mlp_forward: wrong 0 transposed_output
  f1_z: wrong 0 not_collapsed
  M_min: wrong 0 half_width_forgotten
  M_units: correct 1 follow-through
  M_cells: correct 1 follow-through
wrong_changes_inputs:
  mlp_forward: partial 3 inputs_changed
  f5_design: partial 2.5 nothing_else_differs
  f5_make_data: partial 2.75 another_seed_changes_it
  M_units: wrong 0 shared_walls
  M_cells: wrong 0 axes_added
wrong_global_weights:
  mlp_forward: error 0 global_weights
  f5_make_data: partial 2.5 copies_keep_their_label
  collapse: missing
  uat_claims: wrong 0 training_finds_weights
wrong_guesses:
  rest: wrong
  mlp_forward: error 0 hard_coded_table
  f4_forward: missing
  F1: missing
  F5: missing
  bump: missing
  collapse_sum: missing
wrong_prints:
  mlp_forward: wrong 0 printed_not_returned
  f5_make_data: wrong 0 returns_two_labelled_sets
  bump: missing
  collapse_sum: partial 0.667

broken_cells:
  f4_forward: error
  g_045: error
broken_exits:
  mlp_forward: error
  f4_forward: error
  M_min: error
broken_names:
  mlp_forward: review
  M_min: review
broken_sheet:
  mlp_forward: missing
  f4_forward: missing
  f5_make_data: missing
  f1_z: invalid
  f2_b: review
  g_062: invalid
  uat_claims: invalid
  bump_edges: review
  M_cells: review
broken_untouched_starter: {rest: missing}
broken_cut_off: {rest: invalid}
broken_empty: {rest: invalid}
broken_pdf: {rest: invalid}
