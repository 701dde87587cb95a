# Model-written.
- part: water_mass
  answer: "6.13"
  slip: "Used a 1:1 mole ratio instead of 4 water per propane."
- part: water_mass
  answer: "49.0"
  slip: "Took 8 water per propane because there are 8 hydrogens."
- part: water_mass
  answer: "18.4"
  slip: "Used the coefficient of CO2 (3) instead of that of water."
- part: water_mass
  answer: "1.36"
  slip: "Stopped at the moles of water."
- part: water_mass
  answer: "60.0"
  slip: "Applied the mole ratio directly to the grams."
- part: water_mass
  answer: "21.6"
  slip: "Rounded the moles of propane to 0.3 before going on."
- part: water_mass
  answer: "23.1 g"
  slip: "Counted only one hydrogen in the molar mass of water."
- part: water_mass
  answer: "1.53"
  slip: "Turned the mole ratio upside down."
- part: gas_pressure
  answer: "25.6"
  slip: "Left the temperature in Celsius."
- part: gas_pressure
  answer: "2.1"
  slip: "Used R = 0.08206 and so gave atmospheres."
- part: gas_pressure
  answer: "214882.3"
  slip: "Worked in cubic metres and gave pascals instead of kPa."
- part: gas_pressure
  answer: "206.6"
  slip: "Used 25 °C from habit instead of 37 °C."
- part: gas_pressure
  answer: "3790.5"
  slip: "Multiplied by the volume instead of dividing."
- part: gas_pressure
  answer: "214.8 kPa"
  slip: "Added 273 instead of the stated 273.15."
- part: gas_pressure
  answer: "0.25"
  slip: "Left the temperature in Celsius and also used R in L atm."
- part: base_ph
  answer: "11.65"
  slip: "Forgot that each Ba(OH)2 gives two hydroxide ions."
- part: base_ph
  answer: "2.05"
  slip: "Gave the pOH."
- part: base_ph
  answer: "2.35"
  slip: "Took -log of the concentration as if it were a monoprotic acid."
- part: base_ph
  answer: "9.29"
  slip: "Pressed ln instead of log."
- part: base_ph
  answer: "12.95"
  slip: "Dropped a zero and worked with 0.045 M."
- part: base_ph
  answer: "9.31"
  slip: "Squared the concentration instead of doubling it."
- part: base_ph
  answer: "16.05"
  slip: "Lost the minus sign in pOH and so added it to 14."
- part: source_current
  answer: "17.1"
  slip: "Added all three resistors in series."
- part: source_current
  answer: "0.0426"
  slip: "Gave amperes instead of milliamperes."
- part: source_current
  answer: "80.0"
  slip: "Forgot to invert the sum of reciprocals for the parallel pair."
- part: source_current
  answer: "170.9"
  slip: "Treated all three resistors as parallel."
- part: source_current
  answer: "90.9"
  slip: "Left out the series resistor."
- part: source_current
  answer: "28.2 mA"
  slip: "Averaged the two parallel resistors."
- part: source_current
  answer: "44.1"
  slip: "Added 150 + 132 as 272."
- part: source_current
  answer: "23.5"
  slip: "Computed R/V instead of V/R."
- part: cap_voltage
  answer: "1.64"
  slip: "Used the discharging formula."
- part: cap_voltage
  answer: "1.41"
  slip: "Slipped a power of ten and got a time constant of 4.7 s."
- part: cap_voltage
  answer: "2.82"
  slip: "Multiplied the time by RC instead of dividing."
- part: cap_voltage
  answer: "-40.37"
  slip: "Lost the minus sign in the exponent."
- part: cap_voltage
  answer: "9.00"
  slip: "Used 10 ohms instead of 10 kilohms, so the capacitor seemed full."
- part: cap_voltage
  answer: "5.69 V"
  slip: "Quoted 63.2% of the supply regardless of the time."
- part: cap_voltage
  answer: "7.38"
  slip: "Rounded the exponential to 0.18 too early."
- part: posterior
  answer: "0.95"
  slip: "Confused P(ill given positive) with the sensitivity."
- part: posterior
  answer: "0.019"
  slip: "Gave the joint probability without dividing by P(positive)."
- part: posterior
  answer: "0.021"
  slip: "Used the specificity as the false-positive rate."
- part: posterior
  answer: "0.279"
  slip: "Took the false-positive rate to be 1 minus the sensitivity."
- part: posterior
  answer: "0.160"
  slip: "Did not weight the false-positive rate by 0.98."
- part: posterior
  answer: "0.704"
  slip: "Wrote 2% as 0.2."
- part: posterior
  answer: "0.194"
  slip: "Left the true positives out of the denominator."
- part: posterior
  answer: "16.2"
  slip: "Gave a percentage, without the sign, instead of a probability."
- part: two_sixes
  answer: "0.260"
  slip: "Found exactly two sixes."
- part: two_sixes
  answer: "0.767"
  slip: "Subtracted only the chance of no sixes."
- part: two_sixes
  answer: "0.721"
  slip: "Left out the factor 8 in the chance of exactly one six."
- part: two_sixes
  answer: "0.605"
  slip: "Forgot to take the complement at the end."
- part: two_sixes
  answer: "0.135"
  slip: "Read at least two as more than two."
- part: two_sixes
  answer: "1/4"
  slip: "Guessed two out of eight."
- part: two_sixes
  answer: "0.406"
  slip: "Rounded 1/6 to 0.17 and 5/6 to 0.83 at the start."
- part: savings
  answer: "3312.13"
  slip: "Compounded yearly."
- part: savings
  answer: "3220"
  slip: "Used simple interest."
- part: savings
  answer: "2560.60"
  slip: "Used the monthly rate for only 6 periods."
- part: savings
  answer: "73105.89"
  slip: "Applied the yearly rate every month."
- part: savings
  answer: "832.48"
  slip: "Gave the interest instead of the balance."
- part: savings
  answer: "$42,105.66"
  slip: "Wrote 4.8% as 0.48."
- part: savings
  answer: "3325.00"
  slip: "Rounded the growth factor to two decimals."
- part: savings
  answer: "3323.48"
  slip: "Swapped two digits when copying 3332.48 from the calculator."
- part: elasticity
  answer: "1.59"
  slip: "Dropped the sign."
- part: elasticity
  answer: "-1.2"
  slip: "Used the starting values as bases instead of midpoints."
- part: elasticity
  answer: "-0.63"
  slip: "Divided the change in price by the change in quantity."
- part: elasticity
  answer: "-22.5"
  slip: "Gave the slope instead of the elasticity."
- part: elasticity
  answer: "-2.14"
  slip: "Used the final values as bases."
- part: elasticity
  answer: "0.83"
  slip: "Inverted the ratio, used the starting values and dropped the sign."
- part: elasticity
  answer: "-1.65"
  slip: "Averaged 150 and 105 as 122.5."
- part: third_side
  answer: "3.73"
  slip: "Had the calculator in radians."
- part: third_side
  answer: "59.01"
  slip: "Forgot the square root."
- part: third_side
  answer: "12.21"
  slip: "Used Pythagoras on a triangle with no right angle."
- part: third_side
  answer: "15.46"
  slip: "Added the cosine term instead of subtracting it."
- part: third_side
  answer: "10.20"
  slip: "Left out the 2 in 2ab cos C."
- part: third_side
  answer: "2.41"
  slip: "Worked out 149 - 140 before multiplying by the cosine."
- part: third_side
  answer: "7.66"
  slip: "Treated 10 as a hypotenuse and took 10 sin 50°."
- part: determinant
  answer: "71"
  slip: "Did not alternate the signs of the cofactors."
- part: determinant
  answer: "51"
  slip: "Lost a double negative in the first minor, 2 - 10 for 2 + 10."
- part: determinant
  answer: "87"
  slip: "Worked out the second minor as 8 - 2."
- part: determinant
  answer: "4"
  slip: "Multiplied the diagonal entries."
- part: determinant
  answer: "-91"
  slip: "Subtracted the two sets of diagonals in Sarrus's rule the wrong way round."
- part: determinant
  answer: "88"
  slip: "Worked out 3 times 19 as 54."
- part: determinant
  answer: "21"
  slip: "Added the cofactors without multiplying by the entries of the row."
- part: balance
  answer: "[1, 3.5, 2, 3]"
  slip: "Did not clear the fraction."
- part: balance
  answer: "[4, 14, 8, 12]"
  slip: "Balanced it, but not with the smallest numbers."
- part: balance
  answer: "[1, 7, 2, 3]"
  slip: "Counted oxygen atoms instead of O2 molecules."
- part: balance
  answer: "[2, 7, 4, 3]"
  slip: "Forgot to double the water when clearing the fraction."
- part: balance
  answer: "[1, 2, 2, 3]"
  slip: "Ignored the oxygen in the water."
- part: balance
  answer: "[2, 7, 6, 4]"
  slip: "Swapped the coefficients of CO2 and water."
- part: heads_pmf
  answer: "[0.343, 0.147, 0.063, 0.027]"
  slip: "Left out the binomial coefficients."
- part: heads_pmf
  answer: "[0.027, 0.189, 0.441, 0.343]"
  slip: "Swapped the chances of heads and tails."
- part: heads_pmf
  answer: "[0.125, 0.375, 0.375, 0.125]"
  slip: "Assumed a fair coin."
- part: heads_pmf
  answer: "[0.441, 0.189, 0.027]"
  slip: "Left out zero heads."
- part: heads_pmf
  answer: "[0.343, 0.784, 0.973, 1]"
  slip: "Gave cumulative probabilities."
- part: heads_pmf
  answer: "[0.343, 0.441, 0.189, 0.27]"
  slip: "Misplaced the decimal point in 0.3 cubed."
- part: heads_pmf
  answer: "[0, 0.3, 0.09, 0.027]"
  slip: "Used 0.3 to the power k, and 0 for no heads."
- part: equilibrium
  answer: "[15, 60]"
  slip: "Ignored the tax."
- part: equilibrium
  answer: "[17, 52]"
  slip: "Added the whole tax to the old price and read off demand."
- part: equilibrium
  answer: "[14.2, 55.2]"
  slip: "Gave the price that sellers keep."
- part: equilibrium
  answer: "[13.8, 64.8]"
  slip: "Shifted supply the wrong way, as for a subsidy."
- part: equilibrium
  answer: "[15.2, 59.2]"
  slip: "Subtracted 2 from the quantity supplied instead of from the price."
- part: equilibrium
  answer: "[55.2, 16.2]"
  slip: "Gave quantity first."
- part: equilibrium
  answer: "[16.2, 67.2]"
  slip: "Put the buyers' price into the old supply curve."
- part: inverse
  answer: "[[6, -7], [-2, 4]]"
  slip: "Did not divide by the determinant."
- part: inverse
  answer: "[[0.4, -0.7], [-0.2, 0.6]]"
  slip: "Did not swap the diagonal entries."
- part: inverse
  answer: "[[0.6, -0.2], [-0.7, 0.4]]"
  slip: "Did not transpose the cofactor matrix."
- part: inverse
  answer: "[[0.16, -0.18], [-0.05, 0.11]]"
  slip: "Took the determinant as ad + bc = 38."
- part: inverse
  answer: "[[0.25, 0.14], [0.5, 0.17]]"
  slip: "Took the reciprocal of each entry."
- part: inverse
  answer: "[[0.6, 0.7], [0.2, 0.4]]"
  slip: "Did not negate the off-diagonal entries."
- part: inverse
  answer: "[[-0.4, 0.2], [0.7, -0.6]]"
  slip: "Negated the diagonal and swapped the off-diagonal, the reverse of the rule."
- part: hidden_layer
  answer: "[-1.5, 4, 7.5]"
  slip: "Did not apply the ReLU."
- part: hidden_layer
  answer: "[0, 5, 6]"
  slip: "Forgot the bias."
- part: hidden_layer
  answer: "[7.5, 0, 7.5]"
  slip: "Multiplied by the transpose of W."
- part: hidden_layer
  answer: "[0.5, 4, 7.5]"
  slip: "Applied the ReLU before adding the bias."
- part: hidden_layer
  answer: "[0, 1, 1]"
  slip: "Used a step function instead of the ReLU."
- part: hidden_layer
  answer: "[0, 4, 11.5]"
  slip: "Missed the minus sign on the -1 in the last row."
- part: hidden_layer
  answer: "[0, 4, 10.5]"
  slip: "Worked out 0 times 3 as 3 in the last row."
- part: parallel_facts
  answer: "[a, c]"
  slip: "Thought that a third resistor would add resistance."
- part: parallel_facts
  answer: "[a, c, d, e]"
  slip: "Used P = I^2 R as if the currents were equal."
- part: parallel_facts
  answer: "[b, d]"
  slip: "Confused parallel with series."
- part: parallel_facts
  answer: "a"
  slip: "Ticked only the first true statement."
- part: parallel_facts
  answer: "[a, b, c, e]"
  slip: "Thought that the current splits equally."
- part: independent_facts
  answer: "[a, c]"
  slip: "Confused independent with mutually exclusive."
- part: independent_facts
  answer: "[b, d]"
  slip: "Did not see that independence carries over to complements."
- part: independent_facts
  answer: "[a, b, d, e]"
  slip: "Thought that the addition rule needs no overlap term for independent events."
- part: independent_facts
  answer: "[b, d, f]"
  slip: "Thought that independence makes conditioning symmetric, and missed the complement."
- part: independent_facts
  answer: "b"
  slip: "Ticked only the memorised definition."
- part: ceiling
  answer: "a"
  slip: "Confused a ceiling with a floor."
- part: ceiling
  answer: "c"
  slip: "Thought that a ceiling binds only above equilibrium."
- part: ceiling
  answer: "d"
  slip: "Confused a rise in quantity demanded with a shift of demand."
- part: overfitting
  answer: "[b, d]"
  slip: "Diagnosed underfitting."
- part: overfitting
  answer: "[a, c, e, f]"
  slip: "Thought that more validation data improves the model."
- part: overfitting
  answer: "[a, e]"
  slip: "Did not know that weight decay regularises."
- part: overfitting
  answer: "[a, b, c]"
  slip: "Thought that a bigger model always generalises better and that stopping early is harmful."
- part: load_power
  answer: "V^2/R"
  slip: "Ignored the internal resistance."
- part: load_power
  answer: "V^2/(R+r)"
  slip: "Gave the total power from the battery."
- part: load_power
  answer: "V^2*r/(R+r)^2"
  slip: "Gave the power lost inside the battery."
- part: load_power
  answer: "V*R/(R+r)"
  slip: "Stopped at the voltage across the load."
- part: load_power
  answer: "V^2*R/(R^2+r^2)"
  slip: "Squared the sum term by term."
- part: load_power
  answer: "I^2*R"
  slip: "Did not substitute for the current."
- part: load_power
  answer: "(V/R+r)^2*R"
  slip: "Left out the brackets round R + r."
- part: load_power
  answer: "V^2/(4r)"
  slip: "Quoted the maximum power from the lecture."
- part: monopoly_q
  answer: "(a-c)/b"
  slip: "Set price equal to marginal cost."
- part: monopoly_q
  answer: "a/(2b)"
  slip: "Maximised revenue instead of profit."
- part: monopoly_q
  answer: "(a+c)/2"
  slip: "Gave the monopoly price."
- part: monopoly_q
  answer: "(c-a)/(2b)"
  slip: "Made a sign error when solving for Q."
- part: monopoly_q
  answer: "a-c/(2b)"
  slip: "Left out the brackets round the numerator."
- part: monopoly_q
  answer: "a/(2b+c)"
  slip: "Set marginal revenue equal to total cost cQ."
- part: monopoly_q
  answer: "(a-c)^2/(4b)"
  slip: "Gave the maximum profit."
- part: can_area
  answer: "2*pi*d^2 + 2*pi*d*h"
  slip: "Used the diameter as the radius."
- part: can_area
  answer: "pi*d*h"
  slip: "Left out both ends."
- part: can_area
  answer: "pi*d^2/4 + pi*d*h"
  slip: "Counted one end only."
- part: can_area
  answer: "pi*(d/2)^2*h"
  slip: "Gave the volume."
- part: can_area
  answer: "2πr^2 + 2πrh"
  slip: "Quoted the formula in r without converting to d."
- part: can_area
  answer: "pi*d^2 + pi*d*h"
  slip: "Squared d/2 as d^2/2."
- part: can_area
  answer: "1.57d^2 + 3.14dh"
  slip: "Replaced pi by 3.14."
- part: derivative
  answer: "-6x*e^(-3x)"
  slip: "Multiplied the two derivatives."
- part: derivative
  answer: "2x*e^(-3x) + x^2*e^(-3x)"
  slip: "Forgot the chain rule."
- part: derivative
  answer: "2x e^(-3x) + 3x^2 e^(-3x)"
  slip: "Lost the minus sign from the chain rule."
- part: derivative
  answer: "2x*e^(-3x) - 3x^3*e^(-3x-1)"
  slip: "Used the power rule on the exponential."
- part: derivative
  answer: "-3x^2*exp(-3x)"
  slip: "Differentiated only the exponential."
- part: derivative
  answer: "2x*e^(-3x) - (1/3)x^2*e^(-3x)"
  slip: "Integrated the exponential instead of differentiating it."
- part: derivative
  answer: "x*e^(-3x)*(2 - 3x^2)"
  slip: "Factored x out of only the first term."
- part: derivative
  answer: "e^(-3x)(2x - 3x^2"
  slip: "Did not close the bracket."
- part: area_under
  answer: "t*cos(2t)/2 - sin(2t)/4"
  slip: "Integrated sine as plus cosine."
- part: area_under
  answer: "-t*cos(2t)/2 + sin(2t)/2"
  slip: "Forgot the factor 1/2 in the second integration."
- part: area_under
  answer: "-t*cos(2t) + sin(2t)"
  slip: "Ignored the inner factor 2 both times."
- part: area_under
  answer: "-t^2*cos(2t)/4"
  slip: "Integrated the two factors separately."
- part: area_under
  answer: "-x*cos(2x)/2 + sin(2x)/4 + C"
  slip: "Gave the indefinite integral and did not apply the limits."
- part: area_under
  answer: "-t*cos(2t)/2 - sin(2t)/4"
  slip: "Lost the double negative in integration by parts."
- part: area_under
  answer: "-2t*cos(2t) + 4sin(2t)"
  slip: "Multiplied by 2 instead of dividing at each integration."
- part: area_under
  answer: "sin(2t) + 2t*cos(2t)"
  slip: "Differentiated instead of integrating."
- part: distance_gap
  answer: "(x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2) = x^2 - 6x + 9 + y^2 + 2y + 1 - x^2 + 2x + 1 + y^2 - 4y + 4 = 2y^2 - 4x - 2y + 15"
  slip: "Applied the minus only to the first term in the bracket."
- part: distance_gap
  answer: "(x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2) = x^2 + 9 + y^2 + 1 - (x^2 + 1 + y^2 + 4) = 5"
  slip: "Squared each bracket term by term."
- part: distance_gap
  answer: "(x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2) = x^2 - 6x + 9 + y^2 + 2y + 1 - (x^2 + 2x + 1 + y^2 - 4y + 4)"
  slip: "Stopped before removing the bracket and collecting terms."
- part: distance_gap
  answer: "(x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2) = x^2 - 6x + 9 + y^2 + 2y + 1 - x^2 - 2x - 1 - y^2 + 4y - 4 = -4x + 6y + 5"
  slip: "Collected -6x - 2x as -4x."
- part: distance_gap
  answer: "(x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2) = x^2 - 3x + 9 + y^2 + y + 1 - (x^2 + x + 1 + y^2 - 2y + 4) = -4x + 3y + 5"
  slip: "Left the factor 2 out of every cross term."
- part: distance_gap
  answer: "(x - 3)^2 + (y + 1)^2 - ((x + 1)^2 + (y - 2)^2) = x^2 - 6x - 9 + y^2 + 2y + 1 - (x^2 + 2x + 1 + y^2 - 4y - 4) = -8x + 6y - 5"
  slip: "Took the squares of negative numbers to be negative."
- part: residual_norm
  answer: "(A*x - b)^T*(A*x - b) = (A^T*x^T - b^T)*(A*x - b) = A^T*x^T*A*x - A^T*x^T*b - b^T*A*x + b^T*b = x^T*A^T*A*x - 2*b^T*A*x + b^T*b"
  slip: "Did not reverse the order when transposing Ax."
- part: residual_norm
  answer: "(A*x - b)^T*(A*x - b) = x^T*A^T*A*x - 2*b^T*A*x + b^T*b"
  slip: "Copied the claim with no working."
- part: residual_norm
  answer: "(A*x - b)^T*(A*x - b) = (x^T*A^T - b^T)*(A*x - b) = x^T*A^T*A*x - x^T*A^T*b - b^T*A*x - b^T*b = x^T*A^T*A*x - 2*b^T*A*x + b^T*b"
  slip: "Gave the last product the wrong sign, then wrote the goal anyway."
- part: residual_norm
  answer: "(A*x - b)^T*(A*x - b) = (A*x)^2 - 2*A*x*b + b^2 = x^T*A^T*A*x - 2*b^T*A*x + b^T*b"
  slip: "Expanded vectors as if they were numbers."
- part: residual_norm
  answer: "(A*x - b)^T*(A*x - b) = (x^T*A^T - b^T)*(A*x - b) = x^T*A^T*A*x - x^T*A^T*b - b^T*A*x + b^T*b"
  slip: "Stopped without combining the two cross terms."
- part: quotient
  answer: "(2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h = (2x^2 + 2h^2 - 3x - 3h - 2x^2 + 3x)/h = (2h^2 - 3h)/h = 2h - 3"
  slip: "Expanded (x + h)^2 as x^2 + h^2."
- part: quotient
  answer: "(2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h = (2x^2 + 4xh + 2h^2 - 3x - 3h - 2x^2 - 3x)/h = (4xh + 2h^2 - 3h)/h = 4*x + 2*h - 3"
  slip: "Did not distribute the minus over -3x, then cancelled the terms anyway."
- part: quotient
  answer: "(2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h = (2x^2 + 2xh + h^2 - 3x - 3h - 2x^2 + 3x)/h = (2xh + h^2 - 3h)/h = 2x + h - 3"
  slip: "Multiplied only the first term of the square by 2."
- part: quotient
  answer: "(2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h = (2x^2 + 4xh + 2h^2 - 3x - 3h - 2x^2 + 3x)/h = (4xh + 2h^2 - 3h)/h = 4x - 3"
  slip: "Let h go to 0 although no limit was asked for."
- part: quotient
  answer: "(2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h = (2(x^2 + 2xh + h^2) - 3x - 3h - 2x^2 + 3x)/h"
  slip: "Gave up after the first expansion."
- part: quotient
  answer: "(2*(x + h)^2 - 3*(x + h) - (2*x^2 - 3*x))/h = 4xh + 2h^2 - 3h = 4*x + 2*h - 3"
  slip: "Dropped the denominator in the middle line."
- part: ammonia_shape
  answer: tetrahedral
  slip: "Gave the electron geometry instead of the molecular shape."
- part: ammonia_shape
  answer: "trigonal planar"
  slip: "Ignored the lone pair."
- part: ammonia_shape
  answer: bent
  slip: "Mixed it up with water's two lone pairs."
- part: ammonia_shape
  answer: "trigonal bipyramidal"
  slip: "Confused two similar names."
- part: ammonia_shape
  answer: "sp3"
  slip: "Gave the hybridisation."
- part: odd_sums
  answer: "[3, 5, 7, 9, 9, 11]"
  slip: "Listed 9 twice, once for each pair."
- part: odd_sums
  answer: "[3, 5, 6, 7, 8, 9, 11, 12]"
  slip: "Listed all sums and not only the odd ones."
- part: odd_sums
  answer: "[3, 5, 7, 9]"
  slip: "Missed the pair 4 and 7."
- part: odd_sums
  answer: "[3, 7, 9, 5, 11]"
  slip: "Listed the sums in the order found, without sorting."
- part: odd_sums
  answer: "[1, 5, 7]"
  slip: "Listed the odd cards instead of the odd sums."
- part: decreasing
  answer: "(-3, 1)"
  slip: "Factored the derivative as 3(x + 3)(x - 1)."
- part: decreasing
  answer: "(-inf, -1) U (3, inf)"
  slip: "Gave where the function increases."
- part: decreasing
  answer: "(-inf, 1)"
  slip: "Used the sign of the second derivative."
- part: decreasing
  answer: "x = -1, x = 3"
  slip: "Stopped at the critical points."
- part: decreasing
  answer: "(0, 2)"
  slip: "Dropped the -9 when differentiating."
- part: decreasing
  answer: "(7, -25)"
  slip: "Gave the function's values at the critical points."
- part: word_counts
  answer: |
    def word_counts(text):
        counts = {}
        for w in text.split():
            w = w.strip(".,!?")
            if w != "":
                counts[w] = counts.get(w, 0) + 1
        return counts
  slip: "Did not lower-case the words."
- part: word_counts
  answer: |
    def word_counts(text):
        words = [w.strip(".,!?") for w in text.lower().split(" ")]
        return {w: words.count(w) for w in words if w}
  slip: "Split on single spaces, so tabs and newlines do not separate words."
- part: word_counts
  answer: |
    def word_counts(text):
        d = {}
        for word in text.lower().split():
            word.strip(".,!?")
            if word in d:
                d[word] += 1
            else:
                d[word] = 1
        return d
  slip: "Called strip without keeping its result."
- part: word_counts
  answer: |
    def word_counts(text):
        counts = {}
        for word in text.lower().split():
            word = word.strip(".,!?")
            if word:
                counts[word] += 1
        return counts
  slip: "Incremented a key that does not exist yet."
- part: word_counts
  answer: |
    def word_counts(text):
        text = text.lower()
        result = {}
        for word in text.split():
            word = word.strip(".,!?")
            if word:
                result[word] = text.count(word)
        return result
  slip: "Counted substrings of the text instead of whole words."
- part: word_counts
  answer: |
    from collections import Counter

    def word_counts(text):
        return dict(Counter(w.strip(".,!?") for w in text.lower().split()))
  slip: "Counted the empty string left by a token of pure punctuation."
- part: word_counts
  answer: |
    def word_counts(text):
        counts = {}
        for w in text.lower().split():
            w = w.strip(".,!?")
            if w:
                counts[w] = counts.get(w, 0) + 1
            return counts
  slip: "Indented the return inside the loop."
- part: word_counts
  answer: |
    def word_counts(text):
        for p in ".,!?":
            text = text.replace(p, "")
        counts = {}
        for w in text.lower().split():
            counts[w] = counts.get(w, 0) + 1
        return counts
  slip: "Removed punctuation everywhere instead of only at the ends of words."
- part: caesar
  answer: |
    def caesar(text, shift):
        out = ""
        for c in text:
            if c.isalpha():
                out += chr(ord(c) + shift)
            else:
                out += c
        return out
  slip: "Did not wrap round the alphabet."
- part: caesar
  answer: |
    def caesar(text, shift):
        abc = "abcdefghijklmnopqrstuvwxyz"
        out = ""
        for c in text.lower():
            out += abc[(abc.index(c) + shift) % 26] if c in abc else c
        return out
  slip: "Lower-cased the whole text."
- part: caesar
  answer: |
    def caesar(text, shift):
        result = ""
        for ch in text:
            if ch.isupper():
                result += chr((ord(ch) - 65 + shift) % 26 + 65)
            elif ch.islower():
                result += chr((ord(ch) - 97 + shift) % 26 + 97)
        return result
  slip: "Dropped every character that is not a letter."
- part: caesar
  answer: |
    def caesar(text, shift):
        result = ""
        for ch in text:
            if ch.isalpha():
                n = ord(ch) + shift
                if (ch.islower() and n > 122) or (ch.isupper() and n > 90):
                    n -= 26
                ch = chr(n)
            result += ch
        return result
  slip: "Wrapped only once and only forwards, so negative and large shifts fail."
- part: caesar
  answer: |
    def caesar(text, shift):
        result = ""
        for ch in text:
            if ch.isupper():
                result += chr((ord(ch) + shift - 65) % 26 + 65)
            else:
                result += chr((ord(ch) + shift - 97) % 26 + 97)
        return result
  slip: "Shifted spaces and punctuation as if they were lower-case letters."
- part: caesar
  answer: |
    def caesar(text, shift):
        for i in range(len(text)):
            if text[i].isalpha():
                base = 65 if text[i].isupper() else 97
                text[i] = chr((ord(text[i]) - base + shift) % 26 + base)
        return text
  slip: "Tried to assign into a string."
- part: caesar
  answer: |
    def caesar(text, shift):
        new = ""
        for c in text:
            if c.isalpha():
                start = ord("a") if c.islower() else ord("A")
                c = chr(start + (ord(c) - start + shift) % 26)
            new += c
        print(new)
  slip: "Printed the result instead of returning it."
- part: run_length
  answer: |
    def run_length(text):
        out = ""
        count = 1
        for i in range(1, len(text)):
            if text[i] == text[i - 1]:
                count += 1
            else:
                out += text[i - 1] + str(count)
                count = 1
        return out
  slip: "Never wrote out the last run."
- part: run_length
  answer: |
    def run_length(text):
        counts = {}
        for c in text:
            counts[c] = counts.get(c, 0) + 1
        return "".join(c + str(n) for c, n in counts.items())
  slip: "Counted each character over the whole text instead of by runs."
- part: run_length
  answer: |
    def run_length(text):
        prev = text[0]
        n = 0
        out = ""
        for c in text:
            if c == prev:
                n += 1
            else:
                out += f"{prev}{n}"
                prev, n = c, 1
        return out + f"{prev}{n}"
  slip: "Read text[0] without handling the empty string."
- part: run_length
  answer: |
    def run_length(text):
        if not text:
            return ""
        out, count = "", 1
        for i in range(1, len(text)):
            if text[i] == text[i - 1]:
                count += 1
            else:
                out += text[i - 1] + str(count)
                count = 0
        return out + text[-1] + str(count)
  slip: "Reset the count to 0 instead of 1 at each new run."
- part: run_length
  answer: |
    from itertools import groupby

    def run_length(text):
        out = ""
        for c, g in groupby(text):
            out += c + len(list(g))
        return out
  slip: "Added an int to a string without converting it."
- part: run_length
  answer: |
    import itertools

    def run_length(text):
        return "".join(str(len(list(g))) + k for k, g in itertools.groupby(text))
  slip: "Put the count before the character."
- part: run_length
  answer: |
    def run_length(text):
        out = ""
        i = 0
        while i < len(text):
            count = 1
            while i + 1 < len(text) and text[i] == text[i + 1]:
                count += 1
                i += 1
            out += text[i] + str(count)
        return out
  slip: "Did not step past the end of a run, so the loop never ends."
- part: invert
  answer: |
    def invert(mapping):
        return {v: k for k, v in mapping.items()}
  slip: "Swapped keys and values without collecting the keys in lists."
- part: invert
  answer: |
    def invert(mapping):
        result = {}
        for k, v in mapping.items():
            if v not in result:
                result[v] = []
            result[v].append(k)
        return result
  slip: "Did not sort the lists."
- part: invert
  answer: |
    def invert(mapping):
        result = {}
        for k, v in mapping.items():
            result.setdefault(v, []).append(k)
        for v in result:
            result[v] = result[v].sort()
        return result
  slip: "Stored the None that list.sort returns."
- part: invert
  answer: |
    def invert(mapping):
        inv = {}
        for key, value in mapping:
            inv[value] = sorted(inv.get(value, []) + [key])
        return inv
  slip: "Looped over the dict without .items()."
- part: invert
  answer: |
    def invert(mapping):
        inv = dict.fromkeys(mapping.values(), [])
        for key in sorted(mapping):
            inv[mapping[key]].append(key)
        return inv
  slip: "Made every value share one list with dict.fromkeys."
- part: invert
  answer: |
    def invert(mapping):
        new = {}
        for key, val in sorted(mapping.items()):
            if val in new:
                new[val].append(key)
            else:
                new[val] = list(key)
        return new
  slip: "Started a list with list(key), which splits the key into letters."
- part: invert
  answer: |
    result = {}

    def invert(mapping):
        for key in sorted(mapping):
            if mapping[key] not in result:
                result[mapping[key]] = []
            result[mapping[key]].append(key)
        return result
  slip: "Kept the result in a global dict, so calls leak into each other."
- part: best_student
  answer: |
    def best_student(scores):
        names = sorted(n for n in scores if scores[n])
        if not names:
            return None
        return max(names, key=lambda n: sum(scores[n]))
  slip: "Compared totals instead of means."
- part: best_student
  answer: |
    def best_student(scores):
        best, top = None, -1
        for name in sorted(scores):
            avg = sum(scores[name]) / len(scores[name])
            if avg > top:
                best, top = name, avg
        return best
  slip: "Divided by zero for a student with no marks."
- part: best_student
  answer: |
    def best_student(scores):
        avgs = {n: sum(m) / len(m) for n, m in scores.items() if len(m) > 0}
        if avgs == {}:
            return None
        return max(avgs, key=avgs.get)
  slip: "Broke ties by dict order instead of alphabetically."
- part: best_student
  answer: |
    def best_student(scores):
        best_name = None
        best_avg = 0
        for name, marks in sorted(scores.items()):
            if marks and sum(marks) / len(marks) > best_avg:
                best_avg = sum(marks) / len(marks)
                best_name = name
        return best_name
  slip: "Started the best mean at 0, so a student whose mean is 0 is never chosen."
- part: best_student
  answer: |
    def best_student(scores):
        means = [sum(m) / len(m) for m in scores.values() if m]
        return max(means) if means else None
  slip: "Returned the highest mean instead of the name."
- part: best_student
  answer: |
    def best_student(scores):
        best = None
        highest = -1
        for name in sorted(scores):
            if len(scores[name]) == 0:
                continue
            if sum(scores[name]) / len(scores[name]) > highest:
                best = name
        return best
  slip: "Never updated the best mean so far."
- part: best_student
  answer: |
    def best_student(scores):
        pairs = [(sum(m) / len(m), n) for n, m in scores.items() if m]
        return max(pairs)[1]
  slip: "Took the max of (mean, name) pairs, so ties go to the last name, and did not handle an empty dict."
- part: best_student
  answer: |
    def best_student(scores):
        best, top = None, -1
        for name in sorted(scores):
            marks = scores[name]
            if marks and sum(marks) / len(marks) > top
                best, top = name, sum(marks) / len(marks)
        return best
  slip: "Left the colon off an if statement."
- part: standardize
  answer: |
    import numpy as np

    def standardize(X):
        return (X - np.mean(X, axis=0)) / np.std(X, axis=0)
  slip: "Did not handle a constant column."
- part: standardize
  answer: |
    import numpy as np

    def standardize(X):
        if X.std() == 0:
            return np.zeros(X.shape)
        return (X - X.mean()) / X.std()
  slip: "Used the mean and deviation of the whole array."
- part: standardize
  answer: |
    import numpy as np

    def standardize(X):
        s = X.std(axis=0, ddof=1)
        s[s == 0] = 1
        return (X - X.mean(axis=0)) / s
  slip: "Used the sample standard deviation."
- part: standardize
  answer: |
    import numpy as np

    def standardize(X):
        mu = X.mean(axis=1, keepdims=True)
        sd = X.std(axis=1, keepdims=True)
        sd[sd == 0] = 1
        return (X - mu) / sd
  slip: "Standardised rows instead of columns."
- part: standardize
  answer: |
    import numpy as np

    def standardize(X):
        mean = X.mean(axis=0)
        std = X.std(axis=0)
        std[std == 0] = 1
        return X - mean / std
  slip: "Left out the brackets round the subtraction."
- part: standardize
  answer: |
    import numpy as np

    def standardize(X):
        out = np.zeros_like(X)
        for j in range(X.shape[1]):
            col = X[:, j]
            if col.std() > 0:
                out[:, j] = (col - col.mean()) / col.std()
        return out
  slip: "Wrote into zeros_like(X), which truncates the results for integer input."
- part: standardize
  answer: |
    import numpy as np

    def standardize(X):
        std = np.std(X, axis=0)
        if std == 0:
            return np.zeros(X.shape)
        return (X - np.mean(X, axis=0)) / std
  slip: "Tested a whole array of deviations in an if."
- part: moving_average
  answer: |
    import numpy as np

    def moving_average(x, k):
        return np.array([x[i:i + k].mean() for i in range(len(x) - k)])
  slip: "Missed the last window."
- part: moving_average
  answer: |
    import numpy as np

    def moving_average(x, k):
        return np.convolve(x, np.ones(k) / k, mode="same")
  slip: "Used mode same, which adds zero-padded windows at the edges."
- part: moving_average
  answer: |
    import numpy as np

    def moving_average(x, k):
        return np.convolve(x, np.ones(k), "valid")
  slip: "Gave window sums instead of means."
- part: moving_average
  answer: |
    import numpy as np

    def moving_average(x, k):
        out = []
        for i in range(len(x)):
            out.append(np.mean(x[i:i + k]))
        return np.array(out)
  slip: "Ran on to the end of the array, adding short windows."
- part: moving_average
  answer: |
    import numpy as np

    def moving_average(x, k):
        return np.array([np.mean(x[i:i + k]) for i in range(0, len(x) - k + 1, k)])
  slip: "Used blocks that do not overlap."
- part: moving_average
  answer: |
    import numpy as np

    def moving_average(x, k):
        n = len(x) - k + 1
        result = np.zeros(n)
        for i in range(n):
            result[i] = np.sum(x[i:i + k - 1]) / k
        return result
  slip: "Treated the end of a slice as inclusive, so each window is one entry short."
- part: moving_average
  answer: |
    import numpy as np

    def moving_average(x, k):
        result = np.array([])
        for i in range(len(x) - k + 1):
            np.append(result, x[i:i + k].mean())
        return result
  slip: "Discarded what np.append returns."
- part: distances
  answer: |
    def distances(A, B):
        diff = A[:, None, :] - B[None, :, :]
        return (diff ** 2).sum(axis=2)
  slip: "Forgot the square root."
- part: distances
  answer: |
    import numpy as np

    def distances(A, B):
        return np.sqrt(((A - B[:, np.newaxis]) ** 2).sum(axis=-1))
  slip: "Broadcast the other way round and returned an (m, n) array."
- part: distances
  answer: |
    import numpy as np

    def distances(A, B):
        return np.linalg.norm(A - B, axis=1)
  slip: "Paired row i with row i instead of taking all pairs."
- part: distances
  answer: |
    import numpy as np

    def distances(A, B):
        D = np.zeros((len(A), len(B)))
        for i in range(len(A)):
            for j in range(len(B)):
                D[i, j] = np.sqrt(np.sum(A[i] - B[j]) ** 2)
        return D
  slip: "Squared the sum of differences instead of summing the squares."
- part: distances
  answer: |
    import numpy as np
    import math

    def distances(A, B):
        return np.array([[math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) for b in B] for a in A])
  slip: "Assumed that points have two coordinates."
- part: distances
  answer: |
    import numpy as np

    def distances(A, B):
        return np.sqrt(np.sum((A[:, None] - B) ^ 2, axis=2))
  slip: "Used ^ for a power."
- part: distances
  answer: |
    import numpy as np

    def distances(A, B):
        n, d = A.shape
        m = B.shape[0]
        D = np.zeros((n, m))
        # TODO loop over the rows
        return D
  slip: "Set up the result and never filled it in."
- part: revenue_by_region
  answer: |
    import pandas as pd

    def revenue_by_region(df):
        df = df.copy()
        df["revenue"] = df["units"] * df["price"]
        return df.groupby("region")["revenue"].sum()
  slip: "Did not sort by revenue."
- part: revenue_by_region
  answer: |
    import pandas as pd

    def revenue_by_region(df):
        df = df.assign(revenue=df.units * df.price)
        return df.groupby("region").revenue.sum().sort_values()
  slip: "Sorted smallest first."
- part: revenue_by_region
  answer: |
    import pandas as pd

    def revenue_by_region(df):
        return df.groupby("region")["price"].sum().sort_values(ascending=False)
  slip: "Summed prices without multiplying by units."
- part: revenue_by_region
  answer: |
    import pandas as pd

    def revenue_by_region(df):
        g = df.groupby("region").sum()
        return (g["units"] * g["price"]).sort_values(ascending=False)
  slip: "Multiplied total units by total price in each region."
- part: revenue_by_region
  answer: |
    import pandas as pd

    def revenue_by_region(df):
        df["rev"] = df["units"] * df["price"]
        return df.groupby("region")["rev"].mean().sort_values(ascending=False)
  slip: "Took the mean revenue instead of the total."
- part: revenue_by_region
  answer: |
    import pandas as pd

    def revenue_by_region(df):
        df = df.assign(revenue=df["units"] * df["price"])
        out = df.groupby("region")["revenue"].sum().reset_index()
        return out.sort_values("revenue", ascending=False)
  slip: "Returned a DataFrame with region as a column instead of a Series."
- part: revenue_by_region
  answer: |
    import pandas as pd

    def revenue_by_region(df):
        revenue = df["units"] * df["price"]
        return df.groupby("region")["revenue"].sum().sort_values(ascending=False)
  slip: "Selected a revenue column that was never created."
- part: fill_by_group
  answer: |
    import pandas as pd

    def fill_by_group(df):
        out = df.copy()
        out["score"] = out["score"].fillna(out["score"].median())
        return out
  slip: "Filled with the overall median."
- part: fill_by_group
  answer: |
    import pandas as pd

    def fill_by_group(df):
        out = df.copy()
        out["score"] = out.groupby("group")["score"].transform(lambda s: s.fillna(s.mean()))
        return out
  slip: "Filled with the group mean."
- part: fill_by_group
  answer: |
    import pandas as pd

    def fill_by_group(df):
        new = df
        new["score"] = new["score"].fillna(new.groupby("group")["score"].transform("median"))
        return new
  slip: "Thought that assignment makes a copy, and changed the caller's table."
- part: fill_by_group
  answer: |
    import pandas as pd

    def fill_by_group(df):
        df = df.copy()
        medians = df.groupby("group")["score"].median()
        df["score"] = df["score"].fillna(medians)
        return df
  slip: "Passed medians indexed by group to fillna, so nothing lines up and nothing is filled."
- part: fill_by_group
  answer: |
    import pandas as pd

    def fill_by_group(df):
        result = df.copy()
        result["score"] = result.groupby("group")["score"].transform("median")
        return result
  slip: "Overwrote every score with its group's median."
- part: fill_by_group
  answer: |
    import pandas as pd

    def fill_by_group(df):
        return df["score"].fillna(df.groupby("group")["score"].transform("median"))
  slip: "Returned only the score column."
- part: fill_by_group
  answer: |
    import numpy as np
    import pandas as pd

    def fill_by_group(df):
        out = df.copy()
        for g in out["group"].unique():
            med = out.loc[out["group"] == g, "score"].median()
            out.loc[(out["group"] == g) & (out["score"] == np.nan), "score"] = med
        return out
  slip: "Looked for missing values with == np.nan."
- part: softmax
  answer: |
    import numpy as np

    def softmax(Z):
        e = np.exp(Z)
        return e / e.sum(axis=1, keepdims=True)
  slip: "Did not subtract the maximum, so large logits overflow."
- part: softmax
  answer: |
    import numpy as np

    def softmax(Z):
        e = np.exp(Z - np.max(Z))
        return e / np.sum(e)
  slip: "Normalised over the whole array."
- part: softmax
  answer: |
    import numpy as np

    def softmax(Z):
        e = np.exp(Z - Z.max(axis=1, keepdims=True))
        return e / e.sum(axis=1)
  slip: "Left keepdims out of the sum."
- part: softmax
  answer: |
    import numpy as np

    def softmax(Z):
        e = np.exp(Z - Z.max(axis=0))
        return e / e.sum(axis=0)
  slip: "Normalised columns instead of rows."
- part: softmax
  answer: |
    import numpy as np

    def softmax(Z):
        shifted = Z - Z.max()
        return np.exp(shifted) / np.exp(shifted).sum(axis=1, keepdims=True)
  slip: "Subtracted the global maximum, so a row far below it underflows to 0/0."
- part: softmax
  answer: |
    import numpy as np

    def softmax(Z):
        m = np.max(Z, axis=1, keepdims=True)
        return np.exp(Z - m) / np.sum(np.exp(Z), axis=1, keepdims=True)
  slip: "Shifted the logits in the numerator only."
- part: softmax
  answer: |
    import numpy

    def softmax(Z):
        e = np.exp(Z - Z.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)
  slip: "Used np without importing NumPy under that name."
- part: gradient_step
  answer: |
    import numpy as np

    def gradient_step(w, X, y, lr):
        grad = X.T @ (X @ w - y) / len(y)
        return w - lr * grad
  slip: "Left out the factor 2 from differentiating the square."
- part: gradient_step
  answer: |
    import numpy as np

    def gradient_step(w, X, y, lr):
        error = X @ w - y
        return w - lr * 2 * np.dot(X.T, error)
  slip: "Summed the errors instead of averaging."
- part: gradient_step
  answer: |
    import numpy as np

    def gradient_step(w, X, y, lr):
        n = X.shape[0]
        grad = 2 / n * X.T @ (y - X @ w)
        return w - lr * grad
  slip: "Wrote the error as y minus prediction without the minus sign, so the step goes uphill."
- part: gradient_step
  answer: |
    import numpy as np

    def gradient_step(w, X, y, lr):
        return 2 * X.T @ (X @ w - y) / len(y)
  slip: "Returned the gradient instead of the new weights."
- part: gradient_step
  answer: |
    import numpy as np

    def gradient_step(w, X, y, lr):
        err = X @ w - y
        return w - lr * (2 / len(y)) * (X @ err)
  slip: "Did not transpose X."
- part: gradient_step
  answer: |
    import numpy as np

    def gradient_step(w, X, y, lr):
        n = len(w)
        return w - lr / n * X.T.dot(X.dot(w) - y)
  slip: "Divided by the number of weights instead of samples, and dropped the factor 2."
- part: gradient_step
  answer: |
    import numpy as np

    def gradient_step(w, X, y, lr):
        loss = np.mean((X @ w - y) ** 2)
        return w - lr * loss
  slip: "Subtracted the loss instead of its gradient."
