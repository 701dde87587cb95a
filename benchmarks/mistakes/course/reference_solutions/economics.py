savings = 2500 * (1 + 0.048 / 12) ** 72
elasticity = (-45 / 127.5) / (2 / 9)
equilibrium = [16.2, 55.2]
ceiling = "b"
monopoly_q = "(a - c)/(2*b)"
