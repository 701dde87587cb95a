import math

ball_range = 18**2 * math.sin(math.radians(70)) / 9.81
brake_force = 1200 * 25**2 / (2 * 48)
gas_pressure = 0.75 * 8.314 * 310.15 / 12
top_of_flight = "b"
launch_speed = "sqrt(k*x^2/m + 2*g*h)"
