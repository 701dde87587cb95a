title: Finance
parts:
  - name: balance
    type: number
    decimals: 2
    points: 1
    prompt: >-
      You deposit 5000 euros at 4.8% a year, compounded monthly. What is the balance after 7 years,
      to the cent?
  - name: payment
    type: number
    tolerance: 0.02
    points: 1
    prompt: >-
      A loan of 18000 euros at 6% a year, compounded monthly, is repaid in equal payments at the end
      of each month over 4 years. What is the monthly payment, to the cent?
  - name: years_needed
    type: expression
    variables: {P: positive, F: positive, r: positive}
    points: 1
    prompt: >-
      A deposit `P` grows at the annual rate `r` (a decimal), compounded once a year. After how many
      years is it worth `F`? The answer need not be whole.
  - name: npv
    type: function
    atol: 1e-6
    points: 2
    prompt: >-
      Write `npv(rate, flows)`, the unrounded net present value of a list of yearly cash flows.
      `flows[0]` happens today and `rate` is a decimal. An empty list is worth 0.
