title: Chemistry
parts:
  - name: water_mass
    type: number
    significant_figures: 3
    points: 1
    prompt: >-
      How many grams of water form when 15.0 g of propane (C3H8) burns completely?
      Use C = 12.01, H = 1.008, O = 16.00. Give 3 significant figures.
  - name: gas_pressure
    type: number
    decimals: 1
    points: 1
    prompt: >-
      0.350 mol of an ideal gas fills 4.20 L at 37 °C. Find the pressure in kPa, to 1 decimal.
      R = 8.314 J/(mol K), and 0 °C is 273.15 K.
  - name: base_ph
    type: number
    decimals: 2
    points: 1
    prompt: What is the pH of 0.0045 M Ba(OH)2 at 25 °C? Give 2 decimals.
  - name: balance
    type: array
    integer: true
    points: 1
    prompt: >-
      Balance a C2H6 + b O2 → c CO2 + d H2O with the smallest whole numbers. Give `[a, b, c, d]`.
  - name: ammonia_shape
    type: value
    points: 1
    prompt: Name the molecular shape of NH3 according to VSEPR theory.
