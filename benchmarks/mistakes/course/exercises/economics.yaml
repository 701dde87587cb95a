title: Economics
parts:
  - name: savings
    type: number
    decimals: 2
    points: 1
    prompt: >-
      2500 dollars is invested at 4.8% a year, compounded monthly. What is the balance after
      6 years, to the cent?
  - name: elasticity
    type: number
    decimals: 2
    points: 1
    prompt: >-
      The price rises from 8 to 10 and the quantity demanded falls from 150 to 105. Find the price
      elasticity of demand by the midpoint method, with its sign, to 2 decimals.
  - name: equilibrium
    type: array
    decimals: 1
    points: 1
    prompt: >-
      Demand is Q = 120 - 4P and supply is Q = 6P - 30. Sellers must now pay a tax of 2 per unit.
      Give the new `[price paid by buyers, quantity]`, to 1 decimal.
  - name: ceiling
    type: choice
    points: 1
    prompt: A price ceiling is set below the equilibrium price. What follows?
    options:
      a: A surplus
      b: A shortage
      c: Nothing changes
      d: The demand curve shifts right
  - name: monopoly_q
    type: expression
    variables: {a: positive, b: positive, c: positive}
    points: 1
    prompt: >-
      A monopolist faces $P = a - bQ$ and has total cost $cQ$, with $c < a$. Which quantity
      maximises profit?
