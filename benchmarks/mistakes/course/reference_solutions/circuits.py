import math

source_current = 1000 * 12 / (150 + 220 * 330 / (220 + 330))
cap_voltage = 9 * (1 - math.exp(-0.8 / 0.47))
parallel_facts = {"a", "c", "e"}
load_power = "V^2*R/(R + r)^2"
