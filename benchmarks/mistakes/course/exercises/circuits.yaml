title: Electric circuits
parts:
  - name: source_current
    type: number
    decimals: 1
    points: 1
    prompt: >-
      A 12 V source feeds a 150 Ω resistor in series with a parallel pair of 220 Ω and 330 Ω.
      Find the source current in mA, to 1 decimal.
  - name: cap_voltage
    type: number
    decimals: 2
    points: 1
    prompt: >-
      An empty 47 µF capacitor charges from 9 V through 10 kΩ. Find its voltage after 0.8 s,
      in volts to 2 decimals.
  - name: parallel_facts
    type: choice
    multiple: true
    points: 1
    prompt: Two unequal resistors are in parallel across an ideal battery. Which are true?
    options:
      a: They have the same voltage.
      b: They carry the same current.
      c: The total resistance is less than either one.
      d: The larger resistor dissipates more power.
      e: Adding a third in parallel raises the battery's current.
  - name: load_power
    type: expression
    variables: {V: positive, r: positive, R: positive}
    points: 1
    prompt: A battery of emf `V` and internal resistance `r` drives a load `R`. Find the load's power.
