title:
  en: Without the activation, XOR fails
  hu: Aktiváció nélkül nem megy a XOR
  ru: Без активации XOR не решается
prompt:
  en: |
    The network $z = W_2\, \mathrm{ReLU}(W_1 x + b_1) + b_2$ solves XOR with

    $$W_1 = {{ W1 }}, \quad W_2 = {{ W2 }},$$

    $b_1 = {{ b1 }}$ and $b_2 = {{ b2 }}$. The points $(0, 0)$ and $(1, 1)$ are of class 0, and
    $(1, 0)$ and $(0, 1)$ of class 1. The network predicts class 1 when its logit $z$ is above a
    threshold $\tau$. Now **remove the ReLU**, and keep the weights.
  hu: |
    A $z = W_2\, \mathrm{ReLU}(W_1 x + b_1) + b_2$ háló megoldja a XOR-feladatot, ha

    $$W_1 = {{ W1 }}, \quad W_2 = {{ W2 }},$$

    $b_1 = {{ b1 }}$ és $b_2 = {{ b2 }}$. A $(0, 0)$ és az $(1, 1)$ pont a 0-s, az $(1, 0)$ és a
    $(0, 1)$ pont az 1-es osztályba tartozik. A háló akkor dönt az 1-es osztály mellett, ha a $z$
    logit nagyobb egy $\tau$ küszöbnél. Most **vedd ki a ReLU-t**, a súlyokat pedig hagyd meg.
  ru: |
    Сеть $z = W_2\, \mathrm{ReLU}(W_1 x + b_1) + b_2$ решает задачу XOR при

    $$W_1 = {{ W1 }}, \quad W_2 = {{ W2 }},$$

    $b_1 = {{ b1 }}$ и $b_2 = {{ b2 }}$. Точки $(0, 0)$ и $(1, 1)$ относятся к классу 0, а $(1, 0)$
    и $(0, 1)$ — к классу 1. Сеть выбирает класс 1, когда её логит $z$ больше порога $\tau$.
    Теперь **уберите ReLU**, оставив веса прежними.

data:
  W1: [[1, 1], [1, 1]]
  b1: [-0.5, -1.5]
  W2: [[2, -6]]
  b2: 0

parts:
  - name: f1_z
    type: expression
    variables: [x1, x2]
    form: collapsed
    points: 1
    prompt:
      en: |
        Write $z$ as an expression in the inputs `x1` and `x2`, collapsed so that each stands only
        once. Give it as text, such as `"3*x1 + 5*x2 - 7"`.
      hu: |
        Írd fel a $z$ logitot az `x1` és `x2` bemenetekkel, úgy összevonva, hogy mindkettő csak
        egyszer szerepeljen. Szövegként add meg, például `"3*x1 + 5*x2 - 7"`.
      ru: |
        Выразите $z$ через входы `x1` и `x2` и приведите подобные, чтобы каждый встречался один раз.
        Запишите ответ текстом, например `"3*x1 + 5*x2 - 7"`.
  - name: f1_logits
    type: array
    shape: [4]
    points: 1
    prompt:
      en: The values of $z$ at $(0, 0)$, $(1, 0)$, $(0, 1)$, $(1, 1)$, as a list in this order.
      hu: A $z$ értékei a $(0, 0)$, $(1, 0)$, $(0, 1)$, $(1, 1)$ pontokban, ebben a sorrendben, listaként.
      ru: Значения $z$ в точках $(0, 0)$, $(1, 0)$, $(0, 1)$, $(1, 1)$ — списком в этом порядке.
  - name: f1_witness
    type: array
    shape: [2, 2]
    points: 1
    prompt:
      en: |
        Find two of the four points that no threshold can both classify correctly. Write them as
        `[[x1, x2], [x1, x2]]`: first the point of class 0, then the point of class 1.
      hu: |
        Keress a négy pont közül kettőt, amelyeket semmilyen küszöb nem osztályoz egyszerre helyesen.
        Így add meg őket: `[[x1, x2], [x1, x2]]`; előbb a 0-s, aztán az 1-es osztály pontját.
      ru: |
        Найдите среди четырёх точек две, которые нельзя одновременно классифицировать верно ни при
        каком пороге. Запишите их как `[[x1, x2], [x1, x2]]`: сначала точку класса 0, затем класса 1.
  - name: f1_why
    type: choice
    points: 1
    prompt:
      en: Could other weights solve XOR without the activation? Give one letter.
      hu: Más súlyokkal megoldható lenne a XOR aktiváció nélkül? Egy betűt adj meg.
      ru: Можно ли решить XOR без активации при других весах? Укажите одну букву.
    options:
      A:
        en: Yes. Two layers have more parameters than one, so they can represent more functions.
        hu: Igen. Két rétegnek több paramétere van, mint egynek, így több függvényt tud előállítani.
        ru: Да. У двух слоёв больше параметров, чем у одного, поэтому они задают больше функций.
      B:
        en: No. Stacked affine layers are one affine map, whose decision boundary is a line.
        hu: Nem. Az egymás utáni affin rétegek egyetlen affin leképezést adnak, ennek döntési határa
          pedig egyenes.
        ru: Нет. Цепочка аффинных слоёв — это одно аффинное отображение, а его разделяющая граница —
          прямая.
      C:
        en: No. Two hidden units are too few, though a much wider layer would manage.
        hu: Nem. Két rejtett neuron kevés, de egy sokkal szélesebb réteggel már sikerülne.
        ru: Нет. Двух скрытых нейронов мало, но гораздо более широкий слой справился бы.
      D:
        en: Yes. It only takes longer training and a well-chosen threshold.
        hu: Igen. Csak hosszabb tanítás és jól megválasztott küszöb kell hozzá.
        ru: Да. Нужно лишь дольше обучать сеть и удачно выбрать порог.
