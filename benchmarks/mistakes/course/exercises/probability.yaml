title: Probability
parts:
  - name: posterior
    type: number
    decimals: 3
    points: 1
    prompt: >-
      2% of people have a disease. A test has sensitivity 95% and specificity 90%. What is the
      probability that someone who tests positive is ill? Give 3 decimals.
  - name: two_sixes
    type: number
    decimals: 3
    points: 1
    prompt: Find the probability of at least two sixes in 8 rolls of a fair die, to 3 decimals.
  - name: heads_pmf
    type: array
    decimals: 3
    points: 1
    prompt: >-
      A coin lands heads with probability 0.3 and is tossed 3 times. List the probabilities of
      0, 1, 2 and 3 heads, to 3 decimals.
  - name: independent_facts
    type: choice
    multiple: true
    points: 1
    prompt: A and B are independent, with probabilities strictly between 0 and 1. Which must hold?
    options:
      a: P(A or B) = P(A) + P(B)
      b: P(A and B) = P(A) P(B)
      c: A and B cannot both happen.
      d: P(A given B) = P(A)
      e: A and not-B are independent.
      f: P(A given B) = P(B given A)
  - name: odd_sums
    type: value
    points: 1
    prompt: >-
      Two different cards are drawn from cards numbered 1, 2, 4, 5 and 7. List the odd values that
      their sum can take, each once, in increasing order.
