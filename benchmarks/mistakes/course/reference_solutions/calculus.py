area = 32 / 3
derivative = "2x*sin(3x) + 3x^2*cos(3x)"
quotient = "(-2x^2 - 2x + 6)/(x^2 + 3)^2"
integral = "x*exp(2x)/2 - exp(2x)/4 + 1/4"
difference_quotient = """
(3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h
= (3x^2 + 6x*h + 3h^2 - 2x - 2h - 3x^2 + 2x)/h
= (6x*h + 3h^2 - 2h)/h
= 6x + 3h - 2
"""
factorise = "(2x - 1)^2 - (x + 4)^2 = 3x^2 - 12x - 15 = 3(x - 5)(x + 1)"
decreasing = "(-1, 3)"
