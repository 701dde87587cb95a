title: Physics
prompt: Take $g = 9.81$ m/s² and $R = 8.314$ J/(mol K). Ignore air resistance.
parts:
  - name: ball_range
    type: number
    decimals: 1
    points: 1
    prompt: >-
      A ball is kicked from level ground at 18 m/s, 35° above the horizontal. How far away does it
      land, in metres? Round to 1 decimal.
  - name: brake_force
    type: number
    significant_figures: 3
    points: 1
    prompt: >-
      A 1200 kg car going 90 km/h brakes uniformly and stops in 48 m. What is the magnitude of the
      braking force, in newtons, to 3 significant figures?
  - name: gas_pressure
    type: number
    relative_tolerance: 0.01
    points: 1
    prompt: A 12 L flask holds 0.75 mol of an ideal gas at 37 °C. What is the pressure in kPa?
  - name: top_of_flight
    type: choice
    points: 1
    prompt: A stone is thrown straight up. Which is true at its highest point?
    options:
      a: Its velocity and acceleration are both zero.
      b: Its velocity is zero and its acceleration points down.
      c: Its velocity is zero and its acceleration is changing direction.
      d: The force of the throw exactly balances gravity.
  - name: launch_speed
    type: expression
    variables: {k: positive, x: positive, m: positive, g: positive, h: positive}
    points: 1
    prompt: >-
      A spring of stiffness `k`, compressed by `x`, fires a block of mass `m` horizontally off a
      frictionless table of height `h`. Give the block's speed as it hits the floor, using `g`.
