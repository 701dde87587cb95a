title:
  en: Collapse any stack of layers
  hu: Tetszőleges rétegsor összevonása
  ru: Сверните любую цепочку слоёв
prompt:
  en: |
    An affine layer is a pair `(W, b)` of NumPy arrays, of shapes (outputs, inputs) and (outputs,).
    It maps a vector `x` to `W @ x + b`.
  hu: |
    Egy affin réteg két NumPy-tömbből álló `(W, b)` pár; alakjuk (kimenetek, bemenetek), illetve
    (kimenetek,). A réteg az `x` vektorhoz a `W @ x + b` vektort rendeli.
  ru: |
    Аффинный слой — это пара `(W, b)` массивов NumPy с формами (выходы, входы) и (выходы,).
    Он переводит вектор `x` в `W @ x + b`.

parts:
  - name: collapse_layers
    type: function
    points: 2
    atol: 1e-9
    inputs_unchanged: 0.5
    prompt:
      en: |
        Write `collapse_layers(layers)`. It takes a list of one or more layers, the first of which
        acts first, and returns the one pair `(W, b)` that does the same. Leave the list and its
        arrays unchanged.
      hu: |
        Írd meg a `collapse_layers(layers)` függvényt. Egy vagy több réteg listáját kapja, amelyek
        közül az első hat először, és azt az egyetlen `(W, b)` párt adja vissza, amely ugyanezt
        számolja. A listát és a tömbjeit ne módosítsd.
      ru: |
        Напишите функцию `collapse_layers(layers)`. Она получает список из одного или нескольких
        слоёв (первый применяется первым) и возвращает одну пару `(W, b)`, которая делает то же самое.
        Список и его массивы изменять нельзя.
    starter: |
      import numpy as np


      def collapse_layers(layers):
          ...
