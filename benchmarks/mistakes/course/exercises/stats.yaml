title: Statistics
parts:
  - name: sample_sd
    type: number
    decimals: 2
    points: 1
    prompt: Find the sample standard deviation of 12, 15, 9, 20, 17, 11. Round to 2 decimals.
  - name: p_disease
    type: number
    decimals: 3
    points: 1
    prompt: >-
      2% of people have a disease. A test has sensitivity 95% and specificity 90%. What is the
      probability that someone who tests positive has the disease? Round to 3 decimals.
  - name: p_defects
    type: number
    decimals: 3
    points: 1
    prompt: >-
      Each of 10 parts is defective with probability 0.15, independently. What is the probability
      that at least 2 are defective? Round to 3 decimals.
  - name: interval95
    type: array
    shape: [2]
    decimals: 2
    points: 1
    prompt: >-
      A sample of 36 has mean 52.4. The population standard deviation is 7.5. Give the 95%
      confidence interval for the mean as `[lower, upper]`, to 2 decimals.
  - name: p_value
    type: choice
    points: 1
    prompt: A test gives $p = 0.03$. What does that mean?
    options:
      a: The null hypothesis has a 3% chance of being true.
      b: The alternative has a 97% chance of being true.
      c: If the null hypothesis were true, data at least this extreme would occur 3% of the time.
      d: The effect is large enough to matter in practice.
  - name: median
    type: function
    points: 2
    prompt: Write `median(values)`, which returns the median of a non-empty list of numbers.
