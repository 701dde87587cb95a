title:
  en: A sine from sigmoids
  hu: Szinusz szigmoidokból
  ru: Синус из сигмоид
prompt:
  en: |
    Approximate $\sin x$ with at most {{ units }} sigmoid units and a linear output:

    $$f(x) = c + \sum_{j} v_j\, \sigma(w_j x + b_j)$$

    The error must be at most ${{ error }}$ everywhere on $[-{{ reach }}, {{ reach }}]$. An error of
    at most ${{ rough }}$ earns a third of the points. Find the numbers in any way you like.
  hu: |
    Közelítsd a $\sin x$ függvényt legfeljebb {{ units }} szigmoid neuronnal és lineáris kimenettel:

    $$f(x) = c + \sum_{j} v_j\, \sigma(w_j x + b_j)$$

    A hiba a $[-{{ reach }}, {{ reach }}]$ intervallum minden pontjában legfeljebb ${{ error }}$
    lehet. A legfeljebb ${{ rough }}$ hibájú közelítés a pontok harmadát éri. A számokat bármilyen
    módszerrel megkeresheted.
  ru: |
    Приблизьте $\sin x$ сетью с линейным выходом, в которой не больше {{ units }} сигмоидных нейронов:

    $$f(x) = c + \sum_{j} v_j\, \sigma(w_j x + b_j)$$

    Ошибка не должна превышать ${{ error }}$ нигде на отрезке $[-{{ reach }}, {{ reach }}]$. Ошибка
    не больше ${{ rough }}$ даёт треть баллов. Искать числа можно любым способом.

data: {units: 20, reach: 3, error: 0.02, rough: 0.1}

parts:
  - name: sine_net
    type: value
    points: 3
    prompt:
      en: |
        A mapping (in Python, a `dict`) with three lists of equal length and one number. For two
        units: `{"w": [1, 2], "b": [3, 4], "v": [5, 6], "c": 7}`
      hu: |
        Szótár (Pythonban `dict`) három egyforma hosszú listával és egy számmal. Két neuron esetén:
        `{"w": [1, 2], "b": [3, 4], "v": [5, 6], "c": 7}`
      ru: |
        Словарь (в Python — `dict`) с тремя списками одной длины и одним числом. Для двух нейронов:
        `{"w": [1, 2], "b": [3, 4], "v": [5, 6], "c": 7}`
