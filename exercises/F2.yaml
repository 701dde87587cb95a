title:
  en: Collapse two layers by hand
  hu: Két réteg összevonása kézzel
  ru: Сверните два слоя вручную
prompt:
  en: |
    This network has **no activation function**: $h = W_1 x + b_1$ and $z = W_2 h + b_2$, where

    $$W_1 = {{ W1 }}, \quad W_2 = {{ W2 }},$$

    $b_1 = {{ b1 }}$ and $b_2 = {{ b2 }}$. The input is $x = {{ x }}$. Vectors are columns.
    Find the single layer $z = W x + b$ that does the same job, and check it on this input.
    Give exact values.
  hu: |
    Ebben a hálóban **nincs aktivációs függvény**: $h = W_1 x + b_1$ és $z = W_2 h + b_2$, ahol

    $$W_1 = {{ W1 }}, \quad W_2 = {{ W2 }},$$

    $b_1 = {{ b1 }}$ és $b_2 = {{ b2 }}$. A bemenet $x = {{ x }}$. A vektorok oszlopvektorok.
    Keresd meg azt az egyetlen $z = W x + b$ réteget, amely ugyanezt számolja, és ellenőrizd ezen
    a bemeneten. Pontos értékeket adj meg.
  ru: |
    В этой сети **нет функции активации**: $h = W_1 x + b_1$ и $z = W_2 h + b_2$, где

    $$W_1 = {{ W1 }}, \quad W_2 = {{ W2 }},$$

    $b_1 = {{ b1 }}$ и $b_2 = {{ b2 }}$. На вход подаётся $x = {{ x }}$. Все векторы — столбцы.
    Найдите один слой $z = W x + b$, который вычисляет то же самое, и проверьте его на этом входе.
    Укажите точные значения.

data:
  W1: [[1, 2, 0], [0, 1, 1]]
  b1: [0.5, -1]
  W2: [[2, -1]]
  b2: 0.5
  x: [1, -1, 2]

variants:
  W1: {integers: [-2, 3], shape: [2, 3]}
  b1: {choose: [-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2], shape: [2]}
  W2: {choose: [-3, -2, -1, 2, 3], shape: [1, 2]}
  b2: [-1.5, -1, -0.5, 0.5, 1, 1.5]
  x: {choose: [-2, -1, 1, 2, 3], shape: [3]}

constraints:
  # A stray ReLU shows on either layer.
  - min(W1 @ x + b1) < 0 < max(W1 @ x + b1)
  - W2[0] @ (W1 @ x + b1) + b2 < 0
  # The right value and each slip all differ: in the bias, in the weights and in the output.
  - len({W2[0] @ b1 + b2, b2, W2[0] @ b1, sum(b1) + b2}) == 4
  - any(W2[0] @ W1 != W1[0] + W1[1])
  - >-
    len({W2[0] @ (W1 @ x + b1) + b2, W2[0] @ W1 @ x + b2, W2[0] @ (W1 @ x + b1), W2[0] @ W1 @ x,
    W2[0] @ np.maximum(W1 @ x + b1, 0) + b2, 0}) == 6
  # No honest value looks like one number written everywhere, which earns no follow-through.
  - len(set(W2[0] @ W1)) > 1 and len(set(W1[0] + W1[1])) > 1 and len(set(W1 @ x)) > 1

parts:
  - name: f2_W
    type: array
    shape: [1, 3]
    points: 1
    prompt:
      en: The matrix $W$, as a list of three numbers such as `[7, 8, 9]`.
      hu: A $W$ mátrix három szám listájaként, például `[7, 8, 9]`.
      ru: Матрица $W$ в виде списка из трёх чисел, например `[7, 8, 9]`.
  - name: f2_b
    type: number
    points: 1
    prompt:
      en: The bias $b$, as one number.
      hu: A $b$ eltolás (bias), egyetlen szám.
      ru: Смещение $b$, одно число.
  - name: f2_hidden
    type: array
    shape: [2]
    points: 1
    prompt:
      en: The hidden vector $h$ for this input, as a list of two numbers.
      hu: A $h$ rejtett vektor ezen a bemeneten, két szám listájaként.
      ru: Скрытый вектор $h$ на этом входе в виде списка из двух чисел.
  - name: f2_direct
    type: number
    points: 1
    prompt:
      en: The output $z$, computed from your $h$. One number.
      hu: A $z$ kimenet az általad kapott $h$ vektorból számolva. Egyetlen szám.
      ru: Выход $z$, вычисленный по вашему $h$. Одно число.
  - name: f2_collapsed
    type: number
    points: 1
    prompt:
      en: The output $z$, computed from your $W$ and $b$. One number.
      hu: A $z$ kimenet az általad kapott $W$ és $b$ alapján. Egyetlen szám.
      ru: Выход $z$, вычисленный по вашим $W$ и $b$. Одно число.
