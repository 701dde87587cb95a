title: Neural networks
parts:
  - name: hidden_layer
    type: array
    decimals: 1
    points: 1
    prompt: >-
      Compute relu(Wx + b) for `W = [[1, -2, 0.5], [3, 1, -1], [-1, 0, 2]]`, `x = [2, 3, 4]` and
      `b = [0.5, -1, 1.5]`, to 1 decimal.
  - name: overfitting
    type: choice
    multiple: true
    points: 1
    prompt: Training loss keeps falling while validation loss rises. Which are likely to help?
    options:
      a: More training data
      b: More layers
      c: Weight decay
      d: More epochs
      e: Early stopping
      f: A larger validation set
  - name: softmax
    type: function
    atol: 1e-8
    points: 2
    prompt: Write `softmax(Z)`, the softmax of each row of a 2-D array. It must work for large logits.
  - name: gradient_step
    type: function
    atol: 1e-8
    points: 2
    prompt: >-
      A linear neuron predicts `X @ w`, and its loss is the mean of the squared errors against `y`.
      Write `gradient_step(w, X, y, lr)`, which returns the weights after one step of gradient descent.
