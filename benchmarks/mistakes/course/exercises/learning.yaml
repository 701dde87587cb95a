title: Machine learning
parts:
  - name: f1
    type: number
    decimals: 3
    points: 1
    prompt: >-
      A classifier has 42 true positives, 8 false positives, 18 false negatives and 132 true
      negatives. What is its F1 score, to 3 decimals?
  - name: new_weights
    type: array
    shape: [2]
    decimals: 2
    points: 1
    prompt: >-
      The model is $wx + b$ and the loss is the mean squared error, with no factor of one half. The
      data points $(x, y)$ are $(1, 3)$ and $(3, 8)$. From $w = 1$, $b = 0.5$, take one step of
      gradient descent with learning rate 0.04. Give the new `[w, b]` to 2 decimals.
  - name: log_loss
    type: function
    atol: 1e-6
    points: 2
    prompt: >-
      Write `log_loss(y, p)`, the mean binary cross-entropy (natural log) of an array of 0/1 labels
      and an array of predicted probabilities. First clip `p` to `[1e-7, 1 - 1e-7]`.
