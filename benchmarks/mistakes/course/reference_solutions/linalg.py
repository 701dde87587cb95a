determinant = 2 * (2 + 10) + (8 + 2) + 3 * (20 - 1)
inverse = [[0.6, -0.7], [-0.2, 0.4]]
residual_norm = """
(A*x - b)^T*(A*x - b)
= (x^T*A^T - b^T)*(A*x - b)
= x^T*A^T*A*x - x^T*A^T*b - b^T*A*x + b^T*b
= x^T*A^T*A*x - 2*b^T*A*x + b^T*b
"""
