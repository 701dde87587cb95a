posterior = 0.02 * 0.95 / (0.02 * 0.95 + 0.98 * 0.10)
two_sixes = 1 - (5 / 6) ** 8 - 8 / 6 * (5 / 6) ** 7
heads_pmf = [0.343, 0.441, 0.189, 0.027]
independent_facts = {"b", "d", "e"}
odd_sums = [3, 5, 7, 9, 11]
