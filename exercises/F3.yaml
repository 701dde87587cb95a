title:
  en: The forward pass
  hu: Az előreterjesztés
  ru: Прямой проход
prompt:
  en: |
    Implement a network with one hidden layer of ReLU units and a linear output layer:

    $$Z = \mathrm{ReLU}(X W_1^T + b_1)\, W_2^T + b_2$$

    Here $\mathrm{ReLU}(u) = \max(0, u)$, entry by entry. Each row of $X$ is one sample.
    All arguments are NumPy arrays of `float64`.

    | Array | `X` | `W1` | `b1` | `W2` | `b2` | `Z` |
    |---|---|---|---|---|---|---|
    | Shape | (N, d) | (m, d) | (m,) | (K, m) | (K,) | (N, K) |

    Use NumPy or plain Python, not a machine learning library.
  hu: |
    Valósíts meg egy hálót, amelynek egy ReLU-s rejtett rétege és lineáris kimeneti rétege van:

    $$Z = \mathrm{ReLU}(X W_1^T + b_1)\, W_2^T + b_2$$

    Itt $\mathrm{ReLU}(u) = \max(0, u)$, elemenként. Az $X$ minden sora egy minta.
    Minden argumentum `float64` típusú NumPy-tömb.

    | Tömb | `X` | `W1` | `b1` | `W2` | `b2` | `Z` |
    |---|---|---|---|---|---|---|
    | Alak | (N, d) | (m, d) | (m,) | (K, m) | (K,) | (N, K) |

    NumPy-t vagy tiszta Pythont használj, gépi tanulási könyvtárat ne.
  ru: |
    Реализуйте сеть с одним скрытым слоем ReLU и линейным выходным слоем:

    $$Z = \mathrm{ReLU}(X W_1^T + b_1)\, W_2^T + b_2$$

    Здесь $\mathrm{ReLU}(u) = \max(0, u)$ поэлементно. Каждая строка $X$ — один объект.
    Все аргументы — массивы NumPy типа `float64`.

    | Массив | `X` | `W1` | `b1` | `W2` | `b2` | `Z` |
    |---|---|---|---|---|---|---|
    | Форма | (N, d) | (m, d) | (m,) | (K, m) | (K,) | (N, K) |

    Пользуйтесь NumPy или чистым Python, без библиотек машинного обучения.

forbid:
  imports: [torch, tensorflow, keras, jax, sklearn]

parts:
  - name: mlp_forward
    type: function
    points: 4
    shape_points: 1
    atol: 1e-12
    inputs_unchanged: 1
    prompt:
      en: |
        Write the function `mlp_forward(X, W1, b1, W2, b2)`. It must **return** the logits `Z` for
        any sizes, including 1, and leave its arguments unchanged. The right shape earns one point;
        the values must be right to within $10^{-12}$.
      hu: |
        Írd meg az `mlp_forward(X, W1, b1, W2, b2)` függvényt. Bármilyen méretek mellett (az 1-et is
        beleértve) **adja vissza** a `Z` logitokat, az argumentumait pedig ne módosítsa. A helyes
        alak egy pontot ér; az értékek legfeljebb $10^{-12}$ hibával térhetnek el.
      ru: |
        Напишите функцию `mlp_forward(X, W1, b1, W2, b2)`. Она должна **возвращать** логиты `Z` при
        любых размерах, включая 1, и не изменять свои аргументы. Верная форма даёт один балл;
        значения должны быть верны с точностью до $10^{-12}$.
    starter: |
      import numpy as np


      def mlp_forward(X, W1, b1, W2, b2):
          ...
