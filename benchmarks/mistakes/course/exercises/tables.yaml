title: pandas
parts:
  - name: revenue_by_region
    type: function
    points: 2
    prompt: >-
      `df` has columns `region`, `units` and `price` (per unit). Write `revenue_by_region(df)`, which
      returns a Series of total revenue indexed by region, largest first.
  - name: fill_by_group
    type: function
    points: 2
    inputs_unchanged: true
    prompt: >-
      `df` has columns `group` and `score`. Write `fill_by_group(df)`, which returns a copy with each
      missing score replaced by the median of its group. A group with no scores stays missing.
      Do not change `df`.
