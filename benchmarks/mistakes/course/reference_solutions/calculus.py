derivative = "(2*x - 3*x^2)*exp(-3*x)"
area_under = "sin(2*t)/4 - t*cos(2*t)/2"
quotient = """
(2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h
= (2x^2 + 4x*h + 2h^2 - 3x - 3h - 2x^2 + 3x)/h
= (4x*h + 2h^2 - 3h)/h
= 4x + 2h - 3
"""
decreasing = "(-1, 3)"
