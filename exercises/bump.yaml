title:
  en: A bump from two sigmoids
  hu: Púp két szigmoidból
  ru: Столбик из двух сигмоид
prompt:
  en: |
    A steep sigmoid $\sigma(u) = 1 / (1 + e^{-u})$ is almost a step. The difference of two steps
    is a bump:

    $$g(x) = \sigma({{ weight }} x - {{ first }}) - \sigma({{ weight }} x - {{ second }})$$
  hu: |
    Egy meredek $\sigma(u) = 1 / (1 + e^{-u})$ szigmoid majdnem olyan, mint egy lépcső. Két lépcső
    különbsége egy púp:

    $$g(x) = \sigma({{ weight }} x - {{ first }}) - \sigma({{ weight }} x - {{ second }})$$
  ru: |
    Крутая сигмоида $\sigma(u) = 1 / (1 + e^{-u})$ — это почти ступенька. Разность двух ступенек
    даёт столбик:

    $$g(x) = \sigma({{ weight }} x - {{ first }}) - \sigma({{ weight }} x - {{ second }})$$

data: {weight: 50, first: 20, second: 30}

variants:
  weight: {integers: [20, 45]}
  first: [7, 7.5, 8, 8.5, 9, 9.5, 10, 10.5, 11, 11.5, 12, 12.5, 13, 13.5, 14, 14.5, 15, 15.5, 16, 17]
  second: [13, 13.5, 14, 14.5, 15, 15.5, 16, 16.5, 17, 17.5, 18, 18.5, 19, 20, 21, 22, 23, 24, 25]

constraints:
  # 0.45 lies inside the bump, and 0.62 on its right slope.
  - 0.5 <= 0.45 * weight - first <= 4
  - 0 < abs(0.62 * weight - second) <= 2.5
  # At 0.45 too, leaving out the second sigmoid changes more than any rounding does.
  - 2 < second - 0.45 * weight < 5
  # g(0.45) rounds up, clear of a tie, to a last digit that is not 0: careless rounding shows.
  - >-
    (lambda g: 0.55 < g % 1 < 0.95 and round(g) % 10 != 0)(
    1000 / (1 + math.exp(first - 0.45 * weight)) - 1000 / (1 + math.exp(second - 0.45 * weight)))

parts:
  - name: g_045
    type: number
    decimals: 3
    points: 1
    prompt:
      en: The value $g(0.45)$, rounded to 3 decimals.
      hu: A $g(0.45)$ értéke 3 tizedesjegyre kerekítve.
      ru: Значение $g(0.45)$, округлённое до 3 знаков после запятой.
  - name: bump_edges
    type: array
    shape: [2]
    any_order: true
    decimals: 3
    points: 1
    prompt:
      en: |
        Where do the two steps stand? Give the $x$ at which each sigmoid is at half its height, as
        a list of two numbers such as `[0.125, 0.75]`, to 3 decimals.
      hu: |
        Hol áll a két lépcső? Add meg mindkét szigmoidhoz azt az $x$ értéket, ahol a magassága felét
        éri el. A válasz két szám listája, például `[0.125, 0.75]`, 3 tizedesjegyre kerekítve.
      ru: |
        Где стоят две ступеньки? Для каждой сигмоиды найдите $x$, при котором она достигает половины
        высоты. Ответ — список из двух чисел, например `[0.125, 0.75]`, с точностью до 3 знаков.
  - name: g_062
    type: number
    decimals: 3
    points: 1
    prompt:
      en: The value $g(0.62)$, rounded to 3 decimals.
      hu: A $g(0.62)$ értéke 3 tizedesjegyre kerekítve.
      ru: Значение $g(0.62)$, округлённое до 3 знаков после запятой.
