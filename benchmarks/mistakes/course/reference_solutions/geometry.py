import math

third_side = math.sqrt(49 + 100 - 140 * math.cos(math.radians(50)))
can_area = "pi*d^2/2 + pi*d*h"
distance_gap = """
(x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2)
= x^2 - 6x + 9 + y^2 + 2y + 1 - (x^2 + 2x + 1 + y^2 - 4y + 4)
= -8x + 6y + 5
"""
