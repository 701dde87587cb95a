product = [[4, 7], [-5, 27]]
inverse = [[0.6, -0.7], [-0.2, 0.4]]
eigenvalues = [5, -1, 2]
invertible = {"a", "b", "d"}
compose = "A*(B*(x - u) + c) = A*(B*x - B*u + c) = (A*B)*x - A*B*u + A*c"
