# Model-written; no real students.
- part: ball_range
  answer: '25.6'
  slip: Left the calculator in radian mode for sin 70.
- part: ball_range
  answer: '18.9'
  slip: Used sin(theta) instead of sin(2 theta) in the range formula.
- part: ball_range
  answer: '15.5'
  slip: Used the time to the top as the whole flight time.
- part: ball_range
  answer: '5.4'
  slip: Found the maximum height instead of the range.
- part: ball_range
  answer: '37.9'
  slip: Multiplied the flight time by the full speed instead of its horizontal component.
- part: ball_range
  answer: '30.9'
  slip: Rounded the horizontal speed to 14.7 and the time to 2.1 before multiplying.
- part: ball_range
  answer: '30.4'
  slip: Used g = 10 instead of 9.81.
- part: ball_range
  answer: '2.1'
  slip: Stopped after finding the time of flight.
- part: ball_range
  answer: '12.8 m'
  slip: Worked in radian mode and also used only the time to the top.
- part: brake_force
  answer: '101000'
  slip: Did not convert 90 km/h to m/s.
- part: brake_force
  answer: '15600 N'
  slip: Dropped the 2 in v^2 = 2ad.
- part: brake_force
  answer: '6.51'
  slip: Gave the deceleration and never multiplied by the mass.
- part: brake_force
  answer: '7.81'
  slip: Gave the force in kilonewtons.
- part: brake_force
  answer: '-7810'
  slip: Gave the signed force although the magnitude was asked for.
- part: brake_force
  answer: '76600'
  slip: Multiplied the deceleration by the weight instead of the mass.
- part: brake_force
  answer: '7800'
  slip: Rounded the deceleration to 6.5 before multiplying.
- part: brake_force
  answer: '1.31e+06'
  slip: Multiplied by 3.6 instead of dividing when converting the speed.
- part: gas_pressure
  answer: '19.2'
  slip: Used the Celsius temperature in the gas law.
- part: gas_pressure
  answer: '161084'
  slip: Gave pascals instead of kilopascals, with T = 310 K.
- part: gas_pressure
  answer: '0.161'
  slip: Kept the volume in litres and then divided by 1000 as if the result were pascals.
- part: gas_pressure
  answer: '1.59'
  slip: Used R = 0.0821 and so got atmospheres.
- part: gas_pressure
  answer: '155.9 kPa'
  slip: Added 273 and 37 as 300.
- part: gas_pressure
  answer: '19226'
  slip: Used Celsius and also left the result in pascals.
- part: sample_sd
  answer: '3.74'
  slip: Divided by n instead of n - 1.
- part: sample_sd
  answer: '16.80'
  slip: Gave the variance and forgot the square root.
- part: sample_sd
  answer: '3.33'
  slip: Computed the mean absolute deviation.
- part: sample_sd
  answer: '1.83'
  slip: Took the square root before dividing by n - 1.
- part: sample_sd
  answer: '4.02'
  slip: Squared one deviation of 3 as 6.
- part: sample_sd
  answer: '4.28'
  slip: Left the last value out when typing the data in.
- part: sample_sd
  answer: '14'
  slip: Divided by n and also forgot the square root.
- part: sample_sd
  answer: '1.67'
  slip: Gave the standard error of the mean.
- part: p_disease
  answer: '0.95'
  slip: Confused P(disease | positive) with the sensitivity.
- part: p_disease
  answer: '0.019'
  slip: Gave the joint probability and did not divide by P(positive).
- part: p_disease
  answer: '0.021'
  slip: Used the specificity as the false positive rate.
- part: p_disease
  answer: '0.279'
  slip: Took the false positive rate to be 1 minus the sensitivity.
- part: p_disease
  answer: '0.160'
  slip: Did not weight the false positive rate by the 98% who are healthy.
- part: p_disease
  answer: '0.704'
  slip: Wrote 2% as 0.2.
- part: p_disease
  answer: '0.194'
  slip: Left the true positives out of the denominator.
- part: p_disease
  answer: '16.239'
  slip: Gave a percentage instead of a probability.
- part: p_defects
  answer: '0.276'
  slip: Found the probability of exactly 2.
- part: p_defects
  answer: '0.544'
  slip: Forgot to take the complement.
- part: p_defects
  answer: '0.180'
  slip: Read at least 2 as more than 2.
- part: p_defects
  answer: '0.768'
  slip: Left the binomial coefficient out of P(X = 1).
- part: p_defects
  answer: '0.653'
  slip: Subtracted P(X = 1) but forgot P(X = 0).
- part: p_defects
  answer: '0.450'
  slip: Rounded both terms to 2 decimals before subtracting.
- part: p_defects
  answer: '0.3'
  slip: Guessed 2 times 0.15.
- part: balance
  answer: '6942.23'
  slip: Compounded yearly instead of monthly.
- part: balance
  answer: '6680.00'
  slip: Used simple interest.
- part: balance
  answer: '5141.69'
  slip: Used the monthly rate but only 7 periods.
- part: balance
  answer: '256636.10'
  slip: Applied the whole annual rate every month.
- part: balance
  answer: '1992.01'
  slip: Gave the interest earned instead of the balance.
- part: balance
  answer: '6990.00'
  slip: Rounded the growth factor to 3 decimals.
- part: balance
  answer: '134825.02'
  slip: Wrote 4.8% as 0.48, so the monthly rate was 0.04.
- part: balance
  answer: '6929.01'
  slip: Swapped two digits when copying from the calculator.
- part: payment
  answer: '465.00'
  slip: Added four years of simple interest and divided by 48.
- part: payment
  answer: '476.43'
  slip: Compounded the whole loan for four years and divided by 48.
- part: payment
  answer: '432.89'
  slip: Found a yearly payment and divided it by 12.
- part: payment
  answer: '1150.16'
  slip: Used the annual rate as the monthly rate.
- part: payment
  answer: '332.73'
  slip: Used the savings (future value) annuity formula.
- part: payment
  answer: '-332.73'
  slip: Lost the minus sign in the exponent.
- part: payment
  answer: '428.57'
  slip: Rounded the discount factor to 0.79.
- part: payment
  answer: '€375'
  slip: Ignored the interest altogether.
- part: area
  answer: '-10.67'
  slip: Subtracted the line from the parabola, so the area came out negative.
- part: area
  answer: '9.00'
  slip: Integrated from 0 instead of from -1.
- part: area
  answer: '-5.33'
  slip: Got the signs of the intersection points wrong and integrated from -3 to 1.
- part: area
  answer: '7.33'
  slip: Lost a minus sign when subtracting the value at the lower limit.
- part: area
  answer: '11.33'
  slip: Evaluated -x^3/3 at -1 as -1/3.
- part: area
  answer: '20'
  slip: Integrated only the line and did not subtract the parabola.
- part: area
  answer: '10.66'
  slip: Cut off the decimals instead of rounding.
- part: f1
  answer: '0.870'
  slip: Computed the accuracy.
- part: f1
  answer: '0.770'
  slip: Took the arithmetic mean of precision and recall.
- part: f1
  answer: '0.382'
  slip: Left out the factor 2.
- part: f1
  answer: '0.84'
  slip: Stopped at the precision.
- part: f1
  answer: '0.888'
  slip: Used the specificity in place of the recall.
- part: f1
  answer: '2.100'
  slip: Typed the denominator into the calculator without brackets.
- part: interval95
  answer: '[37.7, 67.1]'
  slip: Did not divide the standard deviation by the root of n.
- part: interval95
  answer: '[51.99, 52.81]'
  slip: Divided by n instead of its square root.
- part: interval95
  answer: '[50.34, 54.46]'
  slip: Used the one-sided critical value 1.645.
- part: interval95
  answer: '[49.86, 54.94]'
  slip: Used a t value although the population standard deviation is known.
- part: interval95
  answer: '[51.21, 53.59]'
  slip: Multiplied the standard error by 0.95 instead of a z value.
- part: interval95
  answer: '[50.95, 54.85]'
  slip: Forgot to borrow when subtracting 2.45 from 52.4.
- part: interval95
  answer: '[51.51, 53.29]'
  slip: Treated 7.5 as the variance.
- part: product
  answer: '[[2, -5], [-6, 12]]'
  slip: Multiplied entry by entry.
- part: product
  answer: '[[17, 19], [5, 14]]'
  slip: Computed BA.
- part: product
  answer: '[[-3, -7], [23, 6]]'
  slip: Multiplied rows by rows.
- part: product
  answer: '[[0, 7], [-5, 27]]'
  slip: Took (-1)(-2) as -2 in the first entry.
- part: product
  answer: '[[4, -5], [7, 27]]'
  slip: Wrote the result column by column.
- part: product
  answer: '[[4, 7], [-5, 22]]'
  slip: Added 4 and 3 instead of multiplying them in the last entry.
- part: inverse
  answer: '[[6, -7], [-2, 4]]'
  slip: Forgot to divide by the determinant.
- part: inverse
  answer: '[[0.4, -0.7], [-0.2, 0.6]]'
  slip: Did not swap the diagonal entries.
- part: inverse
  answer: '[[0.6, -0.2], [-0.7, 0.4]]'
  slip: Used the cofactor matrix without transposing it.
- part: inverse
  answer: '[[6/38, -7/38], [-2/38, 4/38]]'
  slip: Computed the determinant as ad + bc.
- part: inverse
  answer: '[[1/4, 1/7], [1/2, 1/6]]'
  slip: Took the reciprocal of each entry.
- part: inverse
  answer: '[[-0.4, 0.2], [0.7, -0.6]]'
  slip: Swapped the off-diagonal entries and negated the diagonal, the wrong way round.
- part: inverse
  answer: '[[0.6, 0.7], [0.2, 0.4]]'
  slip: Forgot to negate the off-diagonal entries.
- part: eigenvalues
  answer: '[1, 3, 2]'
  slip: Read the eigenvalues off the diagonal.
- part: eigenvalues
  answer: '[-5, 1, 2]'
  slip: Factored the quadratic with the signs reversed.
- part: eigenvalues
  answer: '[5, -1]'
  slip: Solved the 2 by 2 block and forgot the third eigenvalue.
- part: eigenvalues
  answer: '[-5.0, 1.0, -2.0]'
  slip: Read the roots off the factors with the wrong sign, for all three.
- part: eigenvalues
  answer: '[4.65, -0.65, 2.0]'
  slip: Added the off-diagonal 4 and 2 instead of multiplying them in the determinant.
- part: eigenvalues
  answer: '[2, 10, -2]'
  slip: Forgot to divide by 2a in the quadratic formula.
- part: new_weights
  answer: '[0.4, 0.26]'
  slip: Stepped up the gradient instead of down.
- part: new_weights
  answer: '[1.3, 0.62]'
  slip: Dropped the factor 2 from the derivative of the square.
- part: new_weights
  answer: '[2.2, 0.98]'
  slip: Summed over the points instead of averaging.
- part: new_weights
  answer: '[-15, -6]'
  slip: Gave the gradient instead of the new weights.
- part: new_weights
  answer: '[1.24, 0.74]'
  slip: Forgot the factor x in the gradient for w.
- part: new_weights
  answer: '[1.6, 0.64]'
  slip: Used the already updated w when computing the gradient for b.
- part: new_weights
  answer: '[1.68, 0.78]'
  slip: Left the bias out of the predictions.
- part: top_of_flight
  answer: 'a'
  slip: Thinks zero velocity implies zero acceleration.
- part: top_of_flight
  answer: 'c'
  slip: Confused the reversal of the velocity with a reversal of the acceleration.
- part: top_of_flight
  answer: 'D'
  slip: Thinks the force of the throw stays in the stone.
- part: p_value
  answer: 'a'
  slip: Read the p-value as the probability of the null hypothesis.
- part: p_value
  answer: 'b'
  slip: Read 1 - p as the probability of the alternative.
- part: p_value
  answer: 'd'
  slip: Confused statistical with practical significance.
- part: p_value
  answer: '[a, c]'
  slip: Thought a and c say the same thing and gave both.
- part: invertible
  answer: '[a, b]'
  slip: Did not connect eigenvalues with invertibility.
- part: invertible
  answer: '[a, b, c, d]'
  slip: Thinks every invertible matrix is diagonalisable.
- part: invertible
  answer: '[a, b, d, e]'
  slip: Thinks a zero on the diagonal makes the determinant zero.
- part: invertible
  answer: 'a'
  slip: Gave only the first true option.
- part: invertible
  answer: '[a, b, f]'
  slip: Mixed up the null space condition and missed the eigenvalue one.
- part: invertible
  answer: '[c, e, f]'
  slip: Selected the statements that need not be true.
- part: immutable
  answer: '[b, c]'
  slip: Thinks ints are mutable because x += 1 changes x.
- part: immutable
  answer: '[b, f]'
  slip: Thinks strings can be changed in place.
- part: immutable
  answer: '[a, d, e]'
  slip: Selected the mutable types.
- part: immutable
  answer: 'b, c, e, f'
  slip: Thinks sets are immutable because their elements must be.
- part: immutable
  answer: '[b]'
  slip: Remembered only the tuple as immutable.
- part: launch_speed
  answer: 'x*sqrt(k/m)'
  slip: Gave the speed on leaving the table and ignored the fall.
- part: launch_speed
  answer: 'sqrt(2*g*h)'
  slip: Gave only the vertical speed.
- part: launch_speed
  answer: 'x*sqrt(k/m) + sqrt(2gh)'
  slip: Added the horizontal and vertical speeds as numbers.
- part: launch_speed
  answer: 'k*x^2/m + 2*g*h'
  slip: Forgot the final square root.
- part: launch_speed
  answer: 'sqrt(2*k*x/m + 2*g*h)'
  slip: Used the spring force kx as its energy.
- part: launch_speed
  answer: 'sqrt((k*x^2 + m*g*h)/m)'
  slip: Cancelled the halves without doubling the mgh term.
- part: launch_speed
  answer: 'v = sqrt(kx^2/m - 2gh)'
  slip: Put the potential energy on the wrong side of the equation.
- part: years_needed
  answer: 'ln(F/P)/r'
  slip: Used continuous compounding.
- part: years_needed
  answer: '(F - P)/(P*r)'
  slip: Used simple interest.
- part: years_needed
  answer: 'log(P/F)/log(1+r)'
  slip: Inverted the ratio of the amounts.
- part: years_needed
  answer: 'ln(F/P)/ln(r)'
  slip: Used r instead of 1 + r as the growth factor.
- part: years_needed
  answer: 'ln(F)/ln(P*(1+r))'
  slip: Treated P(1 + r)^n as (P(1 + r))^n.
- part: years_needed
  answer: 'ln(F/P) - ln(1+r)'
  slip: Turned a quotient of logarithms into a difference.
- part: years_needed
  answer: 'P*(1+r)^n'
  slip: Wrote the growth formula and did not solve it for the years.
- part: derivative
  answer: '2x*sin(3x) + x^2*cos(3x)'
  slip: Forgot the chain rule factor 3.
- part: derivative
  answer: '6x cos(3x)'
  slip: Multiplied the derivatives of the two factors.
- part: derivative
  answer: '2x*sin(3x) - 3x^2*cos(3x)'
  slip: Took the derivative of sine to be minus cosine.
- part: derivative
  answer: '2xsin(3x) + 3x^2cos(x)'
  slip: Lost the 3 inside the cosine.
- part: derivative
  answer: '2*x*cos(3*x)'
  slip: Multiplied the derivatives and also missed the chain rule.
- part: derivative
  answer: '2x*sin(3x) + x^2*cos(3x)/3'
  slip: Divided by the inner derivative, as in integration.
- part: derivative
  answer: '2x*sin(3x) + 3x*cos(3x)'
  slip: Dropped the square when copying the second term.
- part: quotient
  answer: '(2x^2 + 2x - 6)/(x^2 + 3)^2'
  slip: Reversed the two terms of the quotient rule.
- part: quotient
  answer: '(2(x^2+3) + 2x(2x+1))/(x^2+3)^2'
  slip: Put a plus in the quotient rule.
- part: quotient
  answer: '(-2x^2 - 2x + 6)/(x^2 + 3)'
  slip: Did not square the denominator.
- part: quotient
  answer: '1/x'
  slip: Divided the derivative of the top by the derivative of the bottom.
- part: quotient
  answer: '(-2x^2 + 2x + 6)/(x^2 + 3)^2'
  slip: Did not distribute the minus over the second term of the bracket.
- part: quotient
  answer: '(-2x^2 - 2x + 3)/(x^4 + 9)'
  slip: Expanded 2(x^2 + 3) as 2x^2 + 3 and squared the denominator term by term.
- part: quotient
  answer: '2(x^2+3) - 2x(2x+1)/(x^2+3)^2'
  slip: Left out the brackets round the numerator.
- part: integral
  answer: 'x*e^(2x)/2 - e^(2x)/4'
  slip: Assumed the lower limit contributes zero.
- part: integral
  answer: 'x*e^(2x)/2 - e^(2x)/2 + 1/2'
  slip: Forgot the second factor of one half when integrating by parts.
- part: integral
  answer: 'x*e^(2x)/2 + e^(2x)/4 - 1/4'
  slip: Used a plus in the integration by parts formula.
- part: integral
  answer: 'x^2*e^(2x)/4'
  slip: Integrated the two factors separately and multiplied.
- part: integral
  answer: '2x*exp(2x) - 4exp(2x) + 4'
  slip: Multiplied by 2 instead of dividing each time the exponential was integrated.
- part: integral
  answer: '(1/2)t e^(2t) - (1/4)e^(2t) + C'
  slip: Gave the indefinite integral in t and never put in the limits.
- part: integral
  answer: 'e^(2x)*(2x - 1)/4 - 1/4'
  slip: Made a sign slip when subtracting the value at 0.
- part: compose
  answer: |
    A*(B*(x - u) + c)
    = A*(B*x - u + c)
    = A*B*x - A*u + A*c
  slip: Did not multiply u by B.
- part: compose
  answer: |
    A*(B*(x - u) + c)
    = A*(B*x - B*u + c)
    = A*B*x - A*B*u + c
  slip: Did not multiply c by A.
- part: compose
  answer: |
    A*(B*(x - u) + c)
    = A*(B*x - B*u + c)
    = (B*A)*x - (B*A)*u + A*c
  slip: Reversed the order of the matrices.
- part: compose
  answer: |
    A*(B*(x - u) + c)
    = A*(B*x - B*u + c)
    = A*B*x - A*B*u + A*c
    = (A*B)*x - A*(B*u + c)
  slip: Made a sign slip when factoring -A out of the constant terms.
- part: compose
  answer: |
    A*(B*(x - u) + c)
    = A*B*(x - u) + A*c
  slip: Stopped before separating x from u.
- part: compose
  answer: 'A(B(x - u) + c) = A(Bx + Bu + c) = ABx + ABu + Ac'
  slip: Copied the minus as a plus.
- part: difference_quotient
  answer: |
    (3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h
    = (3x^2 + 3h^2 - 2x - 2h - 3x^2 + 2x)/h
    = (3h^2 - 2h)/h
    = 3h - 2
  slip: Squared x + h term by term.
- part: difference_quotient
  answer: |
    (3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h
    = (3x^2 + 6xh + 3h^2 - 2x - 2h - 3x^2 - 2x)/h
    = (6xh + 3h^2 - 2h)/h
    = 6x + 3h - 2
  slip: Did not distribute the minus over the last bracket, then cancelled the x terms anyway to reach the goal.
- part: difference_quotient
  answer: |
    (3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h
    = (3x^2 + 6xh + 3h^2 - 2x + 2h - 3x^2 + 2x)/h
    = (6xh + 3h^2 + 2h)/h
    = 6x + 3h + 2
  slip: Expanded -2(x + h) as -2x + 2h.
- part: difference_quotient
  answer: |
    (3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h
    = (3(x^2 + 2xh + h^2) - 2x - 2h - 3x^2 + 2x)/h
    = (3x^2 + 2xh + h^2 - 2h - 3x^2)/h
    = 2x + h - 2
  slip: Multiplied only the first term of the bracket by 3.
- part: difference_quotient
  answer: |
    (3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h
    = (3(x^2 + 2xh + h^2) - 2x - 2h - 3x^2 + 2x)/h
    = (6xh + 3h^2 - 2h)/h
    = 6x - 2
  slip: Let h go to zero instead of only cancelling it.
- part: difference_quotient
  answer: |
    (3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h
    = 3x^2 + 6xh + 3h^2 - 2x - 2h - 3x^2 + 2x
    = 6xh + 3h^2 - 2h
    = 6x + 3h - 2
  slip: Stopped writing the denominator and only divided by h at the end.
- part: difference_quotient
  answer: '(3(x + h)^2 - 2(x + h) - (3x^2 - 2x))/h = 6x + 3h - 2'
  slip: Copied the claim and showed no working.
- part: factorise
  answer: |
    (2x - 1)^2 - (x + 4)^2
    = 4x^2 - 4x + 1 - x^2 + 8x + 16
    = 3x^2 + 4x + 17
  slip: Did not distribute the minus, then gave up on factoring.
- part: factorise
  answer: |
    (2x - 1)^2 - (x + 4)^2
    = (2x - 1 - x + 4)(2x - 1 + x + 4)
    = (x + 3)(3x + 3)
  slip: Lost a sign in the first factor of the difference of squares.
- part: factorise
  answer: |
    (2x - 1)^2 - (x + 4)^2
    = 4x^2 - 4x + 1 - (x^2 + 8x + 16)
    = 3x^2 - 12x - 15
  slip: Expanded correctly but never factored.
- part: factorise
  answer: |
    (2x - 1)^2 - (x + 4)^2
    = 3x^2 - 12x - 15
    = 3(x^2 - 4x - 5)
    = 3(x + 5)(x - 1)
  slip: Swapped the signs in the factors.
- part: factorise
  answer: |
    (2x - 1)^2 - (x + 4)^2
    = 3x^2 - 12x - 15
    = x^2 - 4x - 5
    = (x - 5)(x + 1)
  slip: Divided by 3 as if solving an equation.
- part: factorise
  answer: |
    (2x - 1)^2 - (x + 4)^2
    = 2x^2 - 4x + 1 - x^2 - 8x - 16
    = x^2 - 12x - 15
  slip: Squared 2x as 2x^2 and then could not factor.
- part: factorise
  answer: |
    (2x - 1)^2 - (x + 4)^2
    = ((2x - 1) - (x + 4))^2
    = (x - 5)(x - 5)
  slip: Treated a^2 - b^2 as (a - b)^2.
- part: decreasing
  answer: '(-3, 1)'
  slip: Factored the derivative with the signs reversed.
- part: decreasing
  answer: '(-inf, -1) U (3, inf)'
  slip: Gave where the function is increasing.
- part: decreasing
  answer: '(-inf, 1)'
  slip: Used the second derivative and found where it is concave down.
- part: decreasing
  answer: '[-1, 3]'
  slip: Included the endpoints although an open interval was asked for.
- part: decreasing
  answer: '(0, 2)'
  slip: Dropped the -9 from the derivative.
- part: decreasing
  answer: '(-25, 7)'
  slip: Gave the function's values at the critical points instead of the x values.
- part: sliced
  answer: '[1, 9, 25]'
  slip: Counted positions from 1.
- part: sliced
  answer: '[2, 4, 6]'
  slip: Forgot to square.
- part: sliced
  answer: '[4, 9, 16, 25, 36]'
  slip: Ignored the step.
- part: sliced
  answer: '[4, 8, 12]'
  slip: Read n * n as n * 2.
- part: sliced
  answer: '[4, 16]'
  slip: Applied the exclusive end twice and dropped index 5.
- part: tally
  answer: '{b: 1, a: 3, n: 2}'
  slip: Counted the letters instead of adding their indices.
- part: tally
  answer: '{''b'': 1, ''a'': 12, ''n'': 8}'
  slip: Started enumerate at 1.
- part: tally
  answer: '{"b": 0, "a": 5, "n": 4}'
  slip: Kept only the last index of each letter.
- part: tally
  answer: '{''a'': 9, ''n'': 6}'
  slip: Left out b because its total is 0.
- part: tally
  answer: '{''b'': 0, ''a'': 4, ''n'': 6}'
  slip: Stopped tracing before the last letter.
- part: median
  answer: |
    def median(values):
        n = len(values)
        if n % 2 == 1:
            return values[n // 2]
        return (values[n // 2 - 1] + values[n // 2]) / 2
  slip: Did not sort the list.
- part: median
  answer: |
    def median(values):
        return sorted(values)[len(values) // 2]
  slip: Returned the upper middle value for a list of even length.
- part: median
  answer: |
    def median(values):
        s = sorted(values)
        mid = len(s) // 2
        if len(s) % 2 == 0:
            return (s[mid] + s[mid + 1]) / 2
        else:
            return s[mid]
  slip: Averaged the wrong pair, one place too far right.
- part: median
  answer: |
    def median(values):
        s = sorted(values)
        mid = len(s) / 2
        if len(s) % 2 == 0:
            return (s[mid - 1] + s[mid]) / 2
        return s[mid]
  slip: Used / for the index, which makes it a float.
- part: median
  answer: |
    def median(values):
        values = values.sort()
        n = len(values)
        if n % 2:
            return values[n // 2]
        return (values[n // 2 - 1] + values[n // 2]) / 2
  slip: Assigned the result of list.sort(), which is None.
- part: median
  answer: |
    def median(values):
        s = sorted(values)
        n = len(s)
        if n % 2 == 1:
            return s[n // 2]
        return (s[n // 2 - 1] + s[n // 2]) // 2
  slip: Used floor division to average the middle pair.
- part: median
  answer: |
    def median(values):
        s = sorted(values)
        m = len(s) // 2
        if len(s) % 2 == 0:
            return s[m - 1] + s[m] / 2
        return s[m]
  slip: Left out the brackets round the sum of the middle pair.
- part: median
  answer: |
    def median(values):
        return sum(values) / len(values)
  slip: Computed the mean.
- part: npv
  answer: |
    def npv(rate, flows):
        total = 0
        for t, cf in enumerate(flows, 1):
            total += cf / (1 + rate) ** t
        return total
  slip: Discounted today's flow by a year, as a spreadsheet's NPV does.
- part: npv
  answer: |
    def npv(rate, flows):
        return sum(flows[t] * (1 + rate) ** t for t in range(len(flows)))
  slip: Compounded the flows instead of discounting them.
- part: npv
  answer: |
    def npv(rate, flows):
        total = 0
        for t in range(len(flows)):
            total += flows[t] / (1 + rate) ** t
        return round(total, 2)
  slip: Rounded the result to cents.
- part: npv
  answer: |
    def npv(rate, flows):
        value = flows[0]
        for year in range(1, len(flows)):
            value += flows[year] / (1 + rate) ** year
        return value
  slip: Starts from flows[0], so an empty list crashes.
- part: npv
  answer: |
    def npv(rate, flows):
        total = 0
        for t, cf in enumerate(flows):
            total += cf / (1 + rate) ^ t
        return total
  slip: Used ^ for a power.
- part: npv
  answer: |
    def npv(rate, flows):
        total = 0
        for cf in flows:
            total += cf / (1 + rate) ** flows.index(cf)
        return total
  slip: Found the year with list.index, which fails for repeated amounts.
- part: npv
  answer: |
    def npv(rate, flows):
        if not flows:
            return 0
        pv = sum(flows[t] / (1 + rate) ** t for t in range(1, len(flows)))
        return pv - flows[0]
  slip: Subtracted the first flow although it already carries its sign.
- part: npv
  answer: |
    def npv(rate, flows):
        total = 0
        for t, cf in enumerate(flows):
            total += cf / (1 + rate) ** t
            return total
  slip: Indented the return inside the loop.
- part: npv
  answer: |
    def npv(rate, flows):
        total = 0
        for t in range(1, len(flows)):
            total = total + flows[t] / (1 + rate / 100) ** t
        return total
  slip: Treated the rate as a percentage and also skipped today's flow.
- part: is_leap
  answer: |
    def is_leap(year):
        return year % 4 == 0
  slip: Ignored the century rules.
- part: is_leap
  answer: |
    def is_leap(year):
        if year % 4 == 0 and year % 100 != 0:
            return True
        return False
  slip: Forgot the 400-year exception.
- part: is_leap
  answer: |
    def is_leap(year):
        if year % 4 == 0:
            return True
        elif year % 100 == 0:
            return False
        elif year % 400 == 0:
            return True
        else:
            return False
  slip: Tested divisibility by 4 first, so the century branches are never reached.
- part: is_leap
  answer: |
    def is_leap(year):
        if year % 400 == 0 or (year % 4 == 0 and year % 100 != 0):
            print(True)
        else:
            print(False)
  slip: Printed the answer instead of returning it.
- part: is_leap
  answer: |
    def is_leap(year):
        if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0):
            return "True"
        return "False"
  slip: Returned strings instead of booleans.
- part: is_leap
  answer: |
    def is_leap(year):
        if year % 4 == 0:
            if year % 100 == 0:
                return year % 400 == 0
            return True
  slip: Has no return for years not divisible by 4.
- part: is_leap
  answer: |
    def is_leap(year):
        if year % 400 = 0:
            return True
        return year % 4 == 0 and year % 100 != 0
  slip: Wrote = instead of == in a condition.
- part: is_leap
  answer: |
    def is_leap(year):
        return year % 4 == 0 and year % 100 != 0 and year % 400 == 0
  slip: Joined all three conditions with and.
- part: count_words
  answer: |
    def count_words(text):
        counts = {}
        for word in text.split():
            word = word.strip(".,!?")
            counts[word] = counts.get(word, 0) + 1
        return counts
  slip: Did not convert to lower case.
- part: count_words
  answer: |
    def count_words(text):
        counts = {}
        for word in text.lower().split():
            word.strip(".,!?")
            counts[word] = counts.get(word, 0) + 1
        return counts
  slip: Called strip but threw away its result.
- part: count_words
  answer: |
    def count_words(text):
        counts = {}
        for word in text.lower().split(" "):
            word = word.strip(".,!?")
            counts[word] = counts.get(word, 0) + 1
        return counts
  slip: Split on single spaces only.
- part: count_words
  answer: |
    def count_words(text):
        counts = {}
        for word in text.lower().split():
            counts[word.strip(".,!?")] += 1
        return counts
  slip: Incremented a key that does not exist yet.
- part: count_words
  answer: |
    def count_words(text):
        text = text.lower()
        words = [w.strip(".,!?") for w in text.split()]
        return {w: text.count(w) for w in words}
  slip: Counted substrings of the text instead of whole words.
- part: count_words
  answer: |
    def count_words(text):
        for ch in ".,!?":
            text = text.replace(ch, "")
        words = text.lower().split()
        return {w: words.count(w) for w in words}
  slip: Removed punctuation inside words too.
- part: count_words
  answer: |
    def count_words(text):
        d = {}
        for w in text.lower().split():
            w = w.strip(".,!?")
            if w in d:
                d[w] += 1
            else:
                d[w] = 0
        return d
  slip: Started each new word's count at 0.
- part: count_words
  answer: |
    def count_words(text):
        from collections import Counter

        return dict(Counter(text.lower().strip(".,!?")))
  slip: Forgot to split, so it counts characters.
- part: second_largest
  answer: |
    def second_largest(numbers):
        if len(numbers) < 2:
            return None
        return sorted(numbers)[-2]
  slip: Did not remove duplicates.
- part: second_largest
  answer: |
    def second_largest(numbers):
        return sorted(set(numbers))[-2]
  slip: Does not handle lists with fewer than two distinct values.
- part: second_largest
  answer: |
    def second_largest(numbers):
        if len(set(numbers)) < 2:
            return None
        first = second = 0
        for n in numbers:
            if n > first:
                first, second = n, first
            elif first > n > second:
                second = n
        return second
  slip: Started both trackers at 0, which fails for negative numbers.
- part: second_largest
  answer: |
    def second_largest(numbers):
        unique = sorted(set(numbers))
        if len(unique) < 2:
            return None
        return unique[1]
  slip: Returned the second smallest.
- part: second_largest
  answer: |
    def second_largest(numbers):
        best = None
        second = None
        for n in numbers:
            if best is None or n > best:
                second = best
                best = n
        return second
  slip: Updates the runner-up only when a new maximum appears.
- part: second_largest
  answer: |
    def second_largest(numbers):
        if len(numbers) < 2:
            return None
        unique = sorted(set(numbers), reverse=True)
        return unique[1]
  slip: Checked the length before removing duplicates.
- part: second_largest
  answer: |
    def second_largest(numbers):
        unique = list(set(numbers))
        return unique[-2] if len(unique) >= 2 else None
  slip: Assumed that a set is sorted.
- part: second_largest
  answer: |
    def second_largest(numbers):
        numbers.remove(max(numbers))
        return max(numbers)
  slip: Removed only one copy of the maximum and does not handle short lists.
- part: run_lengths
  answer: |
    def run_lengths(text):
        runs = []
        count = 1
        for i in range(1, len(text)):
            if text[i] == text[i - 1]:
                count += 1
            else:
                runs.append((text[i - 1], count))
                count = 1
        return runs
  slip: Never appends the last run.
- part: run_lengths
  answer: |
    def run_lengths(text):
        runs = []
        current, count = text[0], 0
        for ch in text:
            if ch == current:
                count += 1
            else:
                runs.append((current, count))
                current, count = ch, 1
        runs.append((current, count))
        return runs
  slip: Crashes on the empty string.
- part: run_lengths
  answer: |
    def run_lengths(text):
        counts = {}
        for ch in text:
            counts[ch] = counts.get(ch, 0) + 1
        return list(counts.items())
  slip: Counted each character overall instead of per run.
- part: run_lengths
  answer: |
    from itertools import groupby


    def run_lengths(text):
        return [(len(list(g)), ch) for ch, g in groupby(text)]
  slip: Put the count before the character.
- part: run_lengths
  answer: |
    def run_lengths(text):
        if text == "":
            return []
        result = []
        count = 1
        for i in range(len(text) - 1):
            if text[i] == text[i + 1]:
                count += 1
            else:
                result.append((text[i], count))
        result.append((text[-1], count))
        return result
  slip: Does not reset the count when a new run starts.
- part: run_lengths
  answer: |
    def run_lengths(text):
        runs = []
        i = 0
        while i < len(text):
            j = i
            while j < len(text) and text[j] == text[i]:
                j += 1
            runs.append((text[i], j - i))
        return runs
  slip: Forgot to advance i, so the outer loop never ends.
- part: run_lengths
  answer: |
    def run_lengths(text):
        runs = []
        for ch in text:
            if runs and runs[-1][0] == ch:
                runs[-1][1] += 1
            else:
                runs.append((ch, 1))
        return runs
  slip: Tried to change a tuple in place.
- part: run_lengths
  answer: |
    def run_lengths(text):
        result = []
        for ch in text:
            # TODO count how many times it repeats
            result.append((ch, 1))
        return result
  slip: Left the function half written.
- part: moving_average
  answer: |
    import numpy as np


    def moving_average(x, k):
        return np.array([x[i:i + k].mean() for i in range(len(x) - k)])
  slip: Missed the last window.
- part: moving_average
  answer: |
    import numpy as np


    def moving_average(x, k):
        return np.convolve(x, np.ones(k) / k, mode="same")
  slip: Used mode "same", which includes zero-padded windows.
- part: moving_average
  answer: |
    import numpy as np


    def moving_average(x, k):
        return np.convolve(x, np.ones(k), "valid")
  slip: Did not divide the window sums by k.
- part: moving_average
  answer: |
    import numpy as np


    def moving_average(x, k):
        out = []
        for i in range(len(x) - k + 1):
            out.append(np.sum(x[i:i + k - 1]) / k)
        return np.array(out)
  slip: Made each window one entry too short.
- part: moving_average
  answer: |
    import numpy as np


    def moving_average(x, k):
        out = np.zeros_like(x[k - 1:])
        for i in range(len(out)):
            out[i] = x[i:i + k].mean()
        return out
  slip: The output inherits an integer dtype, which truncates the means.
- part: moving_average
  answer: |
    import numpy as np


    def moving_average(x, k):
        return np.array([np.mean(x[i:i + k]) for i in range(0, len(x) - k + 1, k)])
  slip: Averaged separate blocks instead of sliding windows.
- part: moving_average
  answer: |
    import pandas as pd


    def moving_average(x, k):
        return pd.Series(x).rolling(k).mean().to_numpy()
  slip: Kept the leading NaNs from pandas' rolling mean.
- part: moving_average
  answer: |
    import numpy as np


    def moving_average(x, k):
        result = np.array([])
        for i in range(len(x) - k + 1):
            np.append(result, np.mean(x[i:i + k]))
        return result
  slip: Discarded the result of np.append.
- part: standardize
  answer: |
    def standardize(data):
        return (data - data.mean(axis=0)) / data.std(axis=0)
  slip: Divides by zero for a constant column.
- part: standardize
  answer: |
    import numpy as np


    def standardize(data):
        if np.std(data) == 0:
            return np.zeros(data.shape)
        return (data - np.mean(data)) / np.std(data)
  slip: Used the mean and deviation of the whole array.
- part: standardize
  answer: |
    def standardize(data):
        sd = data.std(axis=0, ddof=1)
        sd[sd == 0] = 1
        return (data - data.mean(axis=0)) / sd
  slip: Used the sample standard deviation.
- part: standardize
  answer: |
    def standardize(data):
        mu = data.mean(axis=1, keepdims=True)
        sd = data.std(axis=1, keepdims=True)
        sd[sd == 0] = 1
        return (data - mu) / sd
  slip: Standardised the rows instead of the columns.
- part: standardize
  answer: |
    def standardize(data):
        result = data
        for j in range(data.shape[1]):
            col = data[:, j]
            if col.std() == 0:
                result[:, j] = 0
            else:
                result[:, j] = (col - col.mean()) / col.std()
        return result
  slip: Took result = data for a copy, so it overwrites the input and truncates integers.
- part: standardize
  answer: |
    import numpy as np


    def standardize(data):
        mean = np.mean(data, axis=0)
        std = np.std(data, axis=0)
        std = np.where(std == 0, 1, std)
        return data - mean / std
  slip: Left out the brackets, so only the mean is divided.
- part: standardize
  answer: |
    import numpy as np


    def standardize(data):
        std = data.std(axis=0)
        if std == 0:
            return np.zeros_like(data)
        return (data - data.mean(axis=0)) / std
  slip: Tested a whole array in an if statement.
- part: standardize
  answer: |
    def standardize(data):
        lo, hi = data.min(axis=0), data.max(axis=0)
        return (data - lo) / (hi - lo)
  slip: Did min-max scaling and also ignored constant columns.
- part: trapezoid
  answer: |
    import numpy as np


    def trapezoid(x, y):
        h = x[1] - x[0]
        return h * (y[0] / 2 + np.sum(y[1:-1]) + y[-1] / 2)
  slip: Assumed evenly spaced points.
- part: trapezoid
  answer: |
    import numpy as np


    def trapezoid(x, y):
        return np.sum((x[1:] - x[:-1]) * (y[1:] + y[:-1]))
  slip: Forgot to halve the sum of the heights.
- part: trapezoid
  answer: |
    def trapezoid(x, y):
        area = 0
        for i in range(len(x) - 1):
            area += y[i] * (x[i + 1] - x[i])
        return area
  slip: Computed a left Riemann sum.
- part: trapezoid
  answer: |
    def trapezoid(x, y):
        area = 0
        for i in range(len(x)):
            area += (x[i + 1] - x[i]) * (y[i] + y[i + 1]) / 2
        return area
  slip: Loops one index too far.
- part: trapezoid
  answer: |
    import numpy as np


    def trapezoid(x, y):
        return np.trapezoid(x, y)
  slip: Passed x and y to NumPy in the wrong order.
- part: trapezoid
  answer: |
    import numpy as np


    def trapezoid(x, y):
        return np.diff(x) * (y[:-1] + y[1:]) / 2
  slip: Returned the areas of the strips without adding them.
- part: trapezoid
  answer: |
    def trapezoid(x, y):
        total = 0
        for i in range(1, len(x)):
            total = 0.5 * (y[i] + y[i - 1]) * (x[i] - x[i - 1])
        return total
  slip: Overwrote the total instead of adding to it.
- part: trapezoid
  answer: |
    def trapezoid(x, y):
        total = 0.0
        for i in range(len(x)):
            total += (x[i] - x[i - 1]) * (y[i] + y[i - 1]) / 2
        return total
  slip: Started at index 0, so i - 1 wraps round to the last point.
- part: revenue_by_region
  answer: |
    def revenue_by_region(orders):
        df = orders.assign(revenue=orders["price"] * orders["quantity"])
        return df.groupby("region")["revenue"].sum()
  slip: Did not drop the cancelled orders.
- part: revenue_by_region
  answer: |
    def revenue_by_region(orders):
        df = orders[orders["status"] == "paid"].copy()
        df["revenue"] = df["price"] * df["quantity"]
        return df.groupby("region")["revenue"].sum()
  slip: Kept only paid orders, which drops the pending ones too.
- part: revenue_by_region
  answer: |
    def revenue_by_region(orders):
        return orders[orders.status != "cancelled"].groupby("region")["price"].sum()
  slip: Summed the prices and ignored the quantities.
- part: revenue_by_region
  answer: |
    def revenue_by_region(orders):
        g = orders[orders["status"] != "cancelled"].groupby("region")
        return g["price"].sum() * g["quantity"].sum()
  slip: Multiplied the summed prices by the summed quantities.
- part: revenue_by_region
  answer: |
    def revenue_by_region(orders):
        df = orders[orders["status"] != "cancelled"].copy()
        df["revenue"] = df["price"] * df["quantity"]
        return df.groupby("region")["revenue"].sum().sort_values(ascending=False)
  slip: Sorted by revenue instead of by region.
- part: revenue_by_region
  answer: |
    def revenue_by_region(orders):
        df = orders[orders["status"] != "cancelled"].copy()
        df["revenue"] = df["price"] * df["quantity"]
        return df.groupby("region")["revenue"].sum().reset_index()
  slip: Returned a two-column DataFrame instead of a Series.
- part: revenue_by_region
  answer: |
    def revenue_by_region(orders):
        df = orders.query("status != 'canceled'").copy()
        df["total"] = df.price * df.quantity
        return df.groupby("region")["total"].mean()
  slip: Spelled the status "canceled" and also took the mean instead of the sum.
- part: revenue_by_region
  answer: |
    def revenue_by_region(orders):
        kept = orders[orders["status"] != "cancelled"]
        orders["revenue"] = orders["price"] * orders["quantity"]
        return kept.groupby("region")["revenue"].sum()
  slip: Added the revenue column to the original after filtering, so the filtered table lacks it.
- part: fill_scores
  answer: |
    def fill_scores(df):
        out = df.copy()
        out["score"] = out["score"].fillna(out["score"].mean())
        return out
  slip: Filled with the overall mean instead of the section's.
- part: fill_scores
  answer: |
    def fill_scores(df):
        df["score"] = df["score"].fillna(df.groupby("section")["score"].transform("mean"))
        return df
  slip: Changed the input instead of a copy.
- part: fill_scores
  answer: |
    def fill_scores(df):
        out = df.copy()
        means = out.groupby("section")["score"].mean()
        out["score"] = out["score"].fillna(means)
        return out
  slip: Filled from means indexed by section, which do not align with the rows.
- part: fill_scores
  answer: |
    def fill_scores(df):
        out = df.copy()
        out["score"] = out.groupby("section")["score"].transform("mean")
        return out
  slip: Replaced every score with the section mean.
- part: fill_scores
  answer: |
    def fill_scores(df):
        return df.groupby("section")["score"].transform(lambda s: s.fillna(s.mean()))
  slip: Returned only the score column.
- part: fill_scores
  answer: |
    import numpy as np


    def fill_scores(df):
        out = df.copy()
        means = out.groupby("section")["score"].mean()
        for i, row in out.iterrows():
            if row["score"] == np.nan:
                out.loc[i, "score"] = means[row["section"]]
        return out
  slip: Tested for missing values with == np.nan.
- part: fill_scores
  answer: |
    def fill_scores(df):
        out = df.copy()
        for section in out["section"].unique():
            rows = out["section"] == section
            mean = out.loc[rows, "score"].sum() / rows.sum()
            out.loc[rows & out["score"].isna(), "score"] = mean
        return out
  slip: Counted the missing scores in the denominator of the mean.
- part: fill_scores
  answer: |
    def fill_scores(df):
        result = df.copy()
        means = result.groupby("section")["score"].transform("mean")
        result["score"] = result["score"].fillna(means).fillna(0)
        return result
  slip: Filled sections with no scores with 0 instead of leaving them missing.
- part: log_loss
  answer: |
    import numpy as np


    def log_loss(y, p):
        p = np.clip(p, 1e-7, 1 - 1e-7)
        return np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
  slip: Forgot the leading minus sign.
- part: log_loss
  answer: |
    import numpy as np


    def log_loss(y, p):
        p = np.clip(p, 1e-7, 1 - 1e-7)
        return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))
  slip: Summed instead of averaging.
- part: log_loss
  answer: |
    import numpy as np


    def log_loss(y, p):
        return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
  slip: Did not clip the probabilities.
- part: log_loss
  answer: |
    import numpy as np


    def log_loss(y, p):
        p = np.clip(p, 1e-7, 1 - 1e-7)
        return -np.mean(y * np.log(p))
  slip: Left out the term for the negative class.
- part: log_loss
  answer: |
    import numpy as np


    def log_loss(y, p):
        p = np.clip(p, 1e-7, 1 - 1e-7)
        losses = -y * np.log(p) + (1 - y) * np.log(1 - p)
        return losses.mean()
  slip: Applied the minus sign to the first term only.
- part: log_loss
  answer: |
    import math

    import numpy as np


    def log_loss(y, p):
        p = np.clip(p, 1e-7, 1 - 1e-7)
        return -np.mean(y * math.log(p) + (1 - y) * math.log(1 - p))
  slip: Called math.log on an array.
- part: log_loss
  answer: |
    import numpy as np


    def log_loss(y, p):
        eps = 10e-7
        p = np.clip(p, eps, 1 - eps)
        return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
  slip: Wrote the clipping bound as 10e-7, ten times too large.
- part: log_loss
  answer: |
    import numpy as np


    def log_loss(y, p):
        p = np.clip(p, 1e-7, 1 - 1e-7)
        total = 0
        for label, prob in zip(y, p):
            total -= np.log10(prob) if label == 1 else np.log10(1 - prob)
        return total
  slip: Used base-10 logarithms and also summed instead of averaging.
