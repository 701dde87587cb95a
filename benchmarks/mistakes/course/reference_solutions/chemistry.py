import math

water_mass = 15.0 / (3 * 12.01 + 8 * 1.008) * 4 * (2 * 1.008 + 16.00)
gas_pressure = 0.350 * 8.314 * 310.15 / 4.20
base_ph = 14 + math.log10(2 * 0.0045)
balance = [2, 7, 4, 6]
ammonia_shape = "trigonal pyramidal"
