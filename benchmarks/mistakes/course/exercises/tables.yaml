title: pandas
parts:
  - name: revenue_by_region
    type: function
    atol: 1e-8
    points: 2
    prompt: >-
      `orders` has columns `region`, `price`, `quantity` and `status`. Write
      `revenue_by_region(orders)`, which returns a Series of total revenue (price times quantity),
      indexed by region in alphabetical order. First drop the orders whose status is `"cancelled"`.
  - name: fill_scores
    type: function
    atol: 1e-8
    inputs_unchanged: true
    points: 2
    prompt: >-
      `df` has columns `student`, `section` and `score`. Write `fill_scores(df)`, which returns a
      copy in which each missing score is replaced by the mean score of that student's section. If a
      section has no scores at all, they stay missing.
