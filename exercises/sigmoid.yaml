title:
  en: A sigmoid that does not overflow
  hu: Szigmoid túlcsordulás nélkül
  ru: Сигмоида без переполнения
prompt:
  en: |
    Steep steps give $\sigma(u) = 1 / (1 + e^{-u})$ very large arguments, and $e^{1000}$ does not
    fit in a float. Use `math` or NumPy, not a ready-made sigmoid from another library.
  hu: |
    A meredek lépcsőknél a $\sigma(u) = 1 / (1 + e^{-u})$ függvény nagyon nagy argumentumokat kap,
    az $e^{1000}$ pedig nem fér el egy lebegőpontos számban. A `math` modult vagy a NumPy-t használd,
    ne más könyvtár kész szigmoidját.
  ru: |
    У крутых ступенек аргумент $\sigma(u) = 1 / (1 + e^{-u})$ бывает очень большим, а $e^{1000}$ не
    помещается в число с плавающей точкой. Пользуйтесь `math` или NumPy, а не готовой сигмоидой из
    другой библиотеки.

forbid:
  imports: [scipy, sklearn, torch, tensorflow, keras, jax]

parts:
  - name: stable_sigmoid
    type: function
    points: 2
    atol: 1e-12
    prompt:
      en: |
        Write `stable_sigmoid(u)`. It takes one `float` and returns $\sigma(u)$, finite and right to
        within $10^{-12}$, even at $u = \pm 1000$ and beyond.
      hu: |
        Írd meg a `stable_sigmoid(u)` függvényt. Egy `float` számot kap, és $\sigma(u)$ értékét adja
        vissza. Az eredmény legyen véges és $10^{-12}$ pontosságú, még $u = \pm 1000$ esetén és azon
        túl is.
      ru: |
        Напишите функцию `stable_sigmoid(u)`. Она получает одно число `float` и возвращает
        $\sigma(u)$ — конечное значение с точностью до $10^{-12}$, даже при $u = \pm 1000$ и дальше.
    starter: |
      import math


      def stable_sigmoid(u):
          ...
