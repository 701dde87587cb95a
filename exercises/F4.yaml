title:
  en: Why does training stall?
  hu: Miért akad el a tanítás?
  ru: Почему обучение застревает?
prompt:
  en: |
    This forward pass is meant to return logits. When it is trained on the four XOR points with
    binary cross-entropy on logits, the mean loss never drops below 0.3.

    ```python
    def f4_forward(X, W1, b1, W2, b2):
        H = np.maximum(0, X @ W1.T + b1)
        return np.maximum(0, H @ W2.T + b2)
    ```

    For a logit $z$, the probability of class 1 is $p = 1 / (1 + e^{-z})$. The loss is $-\ln p$ on
    a point of class 1, and $-\ln(1 - p)$ on a point of class 0. XOR has two points of each class.
  hu: |
    Ennek az előreterjesztésnek logitokat kellene visszaadnia. Ha a négy XOR-ponton, logitokból
    számolt bináris keresztentrópiával tanítjuk, az átlagos veszteség sosem csökken 0,3 alá.

    ```python
    def f4_forward(X, W1, b1, W2, b2):
        H = np.maximum(0, X @ W1.T + b1)
        return np.maximum(0, H @ W2.T + b2)
    ```

    A $z$ logit mellett az 1-es osztály valószínűsége $p = 1 / (1 + e^{-z})$. A veszteség az 1-es
    osztály pontjain $-\ln p$, a 0-s osztály pontjain $-\ln(1 - p)$. A XOR mindkét osztályába két
    pont tartozik.
  ru: |
    Этот прямой проход должен возвращать логиты. При обучении на четырёх точках XOR с бинарной
    кросс-энтропией от логитов средние потери никогда не опускаются ниже 0,3.

    ```python
    def f4_forward(X, W1, b1, W2, b2):
        H = np.maximum(0, X @ W1.T + b1)
        return np.maximum(0, H @ W2.T + b2)
    ```

    При логите $z$ вероятность класса 1 равна $p = 1 / (1 + e^{-z})$. Потери равны $-\ln p$ на точке
    класса 1 и $-\ln(1 - p)$ на точке класса 0. В задаче XOR по две точки каждого класса.

data:
  classes: [0, 1, 1, 0]

parts:
  - name: f4_forward
    type: function
    points: 2
    atol: 1e-12
    prompt:
      en: |
        Repair `f4_forward(X, W1, b1, W2, b2)`. Keep its name and arguments. It must return the
        logits as an array of shape (N, K).
      hu: |
        Javítsd ki az `f4_forward(X, W1, b1, W2, b2)` függvényt. A neve és az argumentumai
        maradjanak. A logitokat (N, K) alakú tömbként adja vissza.
      ru: |
        Исправьте `f4_forward(X, W1, b1, W2, b2)`, сохранив имя и аргументы. Функция должна
        возвращать логиты в виде массива формы (N, K).
    starter: |
      import numpy as np


      def f4_forward(X, W1, b1, W2, b2):
          H = np.maximum(0, X @ W1.T + b1)
          return np.maximum(0, H @ W2.T + b2)
  - name: f4_effects
    type: choice
    multiple: true
    points: 2
    prompt:
      en: What is true of the **faulty** network? Give the letters of all that apply, as a list.
      hu: Mi igaz a **hibás** hálóra? Add meg az összes igaz állítás betűjelét egy listában.
      ru: Что верно для сети **с ошибкой**? Перечислите в списке буквы всех верных утверждений.
    options:
      A:
        en: Its logits cannot be negative.
        hu: A logitjai nem lehetnek negatívak.
        ru: Её логиты не могут быть отрицательными.
      B:
        en: Its logits cannot exceed 1.
        hu: A logitjai nem lehetnek 1-nél nagyobbak.
        ru: Её логиты не могут быть больше 1.
      C:
        en: It is equivalent to a single affine layer.
        hu: Egyenértékű egyetlen affin réteggel.
        ru: Она эквивалентна одному аффинному слою.
      D:
        en: The probability it gives to class 1 cannot go below 0.5.
        hu: Az 1-es osztályra adott valószínűsége nem mehet 0,5 alá.
        ru: Вероятность класса 1 у неё не может быть ниже 0,5.
      E:
        en: A sample whose output is clipped to 0 sends no gradient back to the weights.
        hu: Ha egy minta kimenete 0-ra vágódik, arról a mintáról nem jut gradiens a súlyokhoz.
        ru: От объекта, на котором выход обрезан до 0, градиент до весов не доходит.
      F:
        en: With a smaller learning rate, its loss would approach 0.
        hu: Kisebb tanulási rátával a vesztesége 0-hoz tartana.
        ru: При меньшей скорости обучения её потери стремились бы к 0.
  - name: f4_loss_floor
    type: number
    decimals: 3
    points: 1
    prompt:
      en: |
        What is the lowest mean loss on the four points that the faulty network can approach, with
        any weights? Give one number, to 3 decimals.
      hu: |
        Mi az a legkisebb átlagos veszteség a négy ponton, amelyet a hibás háló alkalmas súlyokkal
        megközelíthet? Egyetlen számot adj meg, 3 tizedesjegyre kerekítve.
      ru: |
        К какому наименьшему значению средних потерь на четырёх точках может приблизиться сеть
        с ошибкой, если веса можно выбирать любыми? Укажите одно число с 3 знаками после запятой.
