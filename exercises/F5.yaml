title:
  en: A controlled experiment
  hu: Kontrollált kísérlet
  ru: Контролируемый эксперимент
prompt:
  en: |
    Is the hidden layer needed for XOR? Plan an experiment that could settle it, and prepare its
    data. You need not run it: the plan is marked, not the outcome of training.
  hu: |
    Kell-e rejtett réteg a XOR-hoz? Tervezz kísérletet, amely ezt eldöntheti, és készítsd elő hozzá
    az adatokat. Lefuttatnod nem kell: a tervet értékeljük, nem a tanítás eredményét.
  ru: |
    Нужен ли для XOR скрытый слой? Спланируйте эксперимент, который ответит на этот вопрос, и
    подготовьте для него данные. Проводить его не нужно: оценивается план, а не итог обучения.

parts:
  - name: f5_design
    type: value
    points: 3
    prompt:
      en: |
        Fill in this form, in `answers.yaml` or as a Python `dict` with the same keys. Plan at least
        five independent runs of each model. Any sound design is right.

        ```yaml
        f5_design:
          baseline:  {hidden: ..., learning_rate: ..., epochs: ..., init: ...}
          treatment: {hidden: ..., activation: ..., learning_rate: ..., epochs: ..., init: ...}
          metric: ...
          evaluate_on: ...
          seeds: [...]
        ```

        - `baseline` and `treatment` are the two models that you compare.
        - `hidden` is the number of hidden units; 0 means no hidden layer.
        - `activation` is a name, such as `linear`, `relu`, `sigmoid` or `tanh`.
        - `init` names how the weights start, such as `normal` or `uniform`.
        - `metric` is a name, such as `accuracy`, `f1`, `mse` or `training_time`.
        - `evaluate_on` is `train`, `validation` or `test`.
        - `seeds` is a list of whole numbers: the random seed of each run.
      hu: |
        Töltsd ki ezt az űrlapot az `answers.yaml` fájlban, vagy Python-szótárként (`dict`) ugyanezekkel a
        kulcsokkal. Mindkét modellhez legalább öt független futtatást tervezz. Minden helytálló terv
        jó megoldás.

        ```yaml
        f5_design:
          baseline:  {hidden: ..., learning_rate: ..., epochs: ..., init: ...}
          treatment: {hidden: ..., activation: ..., learning_rate: ..., epochs: ..., init: ...}
          metric: ...
          evaluate_on: ...
          seeds: [...]
        ```

        - A `baseline` az alapmodell, a `treatment` a vizsgált modell.
        - A `hidden` a rejtett neuronok száma; a 0 azt jelenti, hogy nincs rejtett réteg.
        - Az `activation` egy név, például `linear`, `relu`, `sigmoid` vagy `tanh`.
        - Az `init` a súlyok kezdeti beállítása, például `normal` vagy `uniform`.
        - A `metric` egy név, például `accuracy`, `f1`, `mse` vagy `training_time`.
        - Az `evaluate_on` értéke `train`, `validation` vagy `test`.
        - A `seeds` egész számok listája: az egyes futtatások véletlenmagjai (seed).
      ru: |
        Заполните эту форму в `answers.yaml` или как словарь Python (`dict`) с теми же ключами. Запланируйте
        не меньше пяти независимых запусков каждой модели. Подойдёт любой корректный план.

        ```yaml
        f5_design:
          baseline:  {hidden: ..., learning_rate: ..., epochs: ..., init: ...}
          treatment: {hidden: ..., activation: ..., learning_rate: ..., epochs: ..., init: ...}
          metric: ...
          evaluate_on: ...
          seeds: [...]
        ```

        - `baseline` — базовая модель, `treatment` — исследуемая.
        - `hidden` — число скрытых нейронов; 0 означает, что скрытого слоя нет.
        - `activation` — название, например `linear`, `relu`, `sigmoid` или `tanh`.
        - `init` — способ инициализации весов, например `normal` или `uniform`.
        - `metric` — название, например `accuracy`, `f1`, `mse` или `training_time`.
        - `evaluate_on` — это `train`, `validation` или `test`.
        - `seeds` — список целых чисел: зерно генератора (seed) для каждого запуска.
  - name: f5_make_data
    type: function
    points: 3
    prompt:
      en: |
        Write `f5_make_data(seed)`, which returns four NumPy arrays: `X_train, y_train, X_val, y_val`.
        Each `X` has shape (n, 2), and its `y` has n labels, 0 or 1. The sizes are up to you, up to
        5,000 rows in all. For every seed:

        - The four clean XOR points are in the training set.
        - Both sets have noisy copies of them, each with the label of its corner. Keep the noise
          small: a standard deviation of at most 0.15.
        - No row is in both sets, and the validation set has both classes.
        - The same seed gives the same data, and another seed gives other data.
      hu: |
        Írd meg az `f5_make_data(seed)` függvényt, amely négy NumPy-tömböt ad vissza:
        `X_train, y_train, X_val, y_val`. Mindkét `X` alakja (n, 2), a hozzá tartozó `y` pedig n
        címkéből áll (0 vagy 1). A méreteket te választod meg, összesen legfeljebb 5000 sorig.
        Minden seed esetén:

        - A négy zajmentes XOR-pont a tanítóhalmazban van.
        - Mindkét halmazban vannak zajos másolataik, mindegyik a saját sarkának címkéjével. A zaj
          legyen kicsi: a szórása legfeljebb 0,15.
        - Egyetlen sor sem szerepel mindkét halmazban, és a validációs halmazban mindkét osztály megvan.
        - Ugyanaz a seed ugyanazokat az adatokat adja, másik seed pedig másokat.
      ru: |
        Напишите функцию `f5_make_data(seed)`, которая возвращает четыре массива NumPy:
        `X_train, y_train, X_val, y_val`. Каждый `X` имеет форму (n, 2), а его `y` состоит из n меток,
        0 или 1. Размеры выберите сами, всего не больше 5000 строк. При любом seed:

        - Четыре точки XOR без шума входят в обучающую выборку.
        - В обеих выборках есть их зашумлённые копии, каждая с меткой своей вершины. Шум должен быть
          небольшим: стандартное отклонение не больше 0,15.
        - Ни одна строка не входит в обе выборки, а в валидационной есть оба класса.
        - Один и тот же seed даёт те же данные, а другой seed — другие.
    starter: |
      import numpy as np


      def f5_make_data(seed):
          ...
  - name: f5_limit
    type: choice
    points: 1
    prompt:
      en: |
        Suppose that the model with the hidden layer does clearly better, on average over the seeds.
        What may you conclude? Give one letter.
      hu: |
        Tegyük fel, hogy a rejtett réteges modell a futtatások átlagában egyértelműen jobb. Mire
        következtethetsz ebből? Egy betűt adj meg.
      ru: |
        Пусть модель со скрытым слоем в среднем по запускам явно лучше. Какой вывод можно сделать?
        Укажите одну букву.
    options:
      A:
        en: A network with a hidden layer beats a perceptron on every task.
        hu: A rejtett réteges háló minden feladaton jobb a perceptronnál.
        ru: Сеть со скрытым слоем лучше перцептрона в любой задаче.
      B:
        en: Each further hidden layer would improve the result again.
        hu: Minden további rejtett réteg tovább javítaná az eredményt.
        ru: Каждый следующий скрытый слой ещё улучшил бы результат.
      C:
        en: Training this network succeeds from every random start.
        hu: Ennek a hálónak a tanítása minden véletlen kezdőállapotból sikerül.
        ru: Обучение этой сети удаётся при любой случайной инициализации.
      D:
        en: The hidden layer helps on two-dimensional XOR; other tasks need their own evidence.
        hu: A rejtett réteg segít a kétdimenziós XOR-on; más feladatokhoz külön bizonyíték kell.
        ru: Скрытый слой помогает в двумерной задаче XOR; для других задач нужна своя проверка.
