title:
  en: Short questions
  hu: Rövid kérdések
  ru: Короткие вопросы
prompt:
  en: Where there are options, give one letter. Write an expression as text, such as `"3*a + b^2"`.
  hu: Ahol lehetőségek vannak, egy betűt adj meg. A kifejezéseket szövegként írd le, például `"3*a + b^2"`.
  ru: Если даны варианты, укажите одну букву. Выражения записывайте текстом, например `"3*a + b^2"`.

data: {inputs: 2, hidden: 2, outputs: 1, frequency: 3}

parts:
  - name: q_count
    type: number
    integer: true
    points: 1
    prompt:
      en: |
        How many parameters does a fully connected {{ inputs }}-{{ hidden }}-{{ outputs }} network
        (inputs, hidden units, outputs) have, if every unit has a bias? A whole number.
      hu: |
        Hány paramétere van egy teljesen összekötött {{ inputs }}-{{ hidden }}-{{ outputs }} hálónak
        (bemenetek, rejtett neuronok, kimenetek), ha minden neuronnak van eltolása? Egész szám.
      ru: |
        Сколько параметров у полносвязной сети {{ inputs }}-{{ hidden }}-{{ outputs }} (входы, скрытые
        нейроны, выходы), если у каждого нейрона есть смещение? Целое число.
  - name: q_parameters
    type: expression
    variables: {d: positive integer, m: positive integer, K: positive integer}
    points: 1
    prompt:
      en: And with `d` inputs, `m` hidden units and `K` outputs? An expression.
      hu: És ha `d` bemenete, `m` rejtett neuronja és `K` kimenete van? Kifejezést adj meg.
      ru: А если у сети `d` входов, `m` скрытых нейронов и `K` выходов? Запишите выражение.
  - name: q_tanh
    type: expression
    variables: [u]
    functions: [sigmoid]
    points: 1
    prompt:
      en: Write $\tanh(u)$ as an expression in `u` whose only function is `sigmoid(...)`.
      hu: Írd fel a $\tanh(u)$ függvényt `u` olyan kifejezéseként, amelyben a `sigmoid(...)` az egyetlen függvény.
      ru: Выразите $\tanh(u)$ через `u`, используя из функций только `sigmoid(...)`.
  - name: q_pieces
    type: expression
    variables: {m: positive integer}
    points: 1
    prompt:
      en: |
        A network with one ReLU layer of width `m` is affine wherever the same units are on. Count
        the on/off patterns: at most how many affine pieces does that allow? An expression in `m`.
      hu: |
        Az egyetlen, `m` szélességű ReLU-rétegből álló háló affin minden olyan tartományon, ahol
        ugyanazok a neuronok aktívak. Számold meg a be- és kikapcsolási mintázatokat: ez alapján
        legfeljebb hány affin darab lehet? Kifejezést adj meg az `m` változóval.
      ru: |
        Сеть с одним слоем ReLU ширины `m` аффинна в каждой области, где включены одни и те же
        нейроны. Сосчитайте комбинации включённых и выключенных нейронов: какую верхнюю оценку числа
        аффинных кусков это даёт? Запишите выражение от `m`.
  - name: q_frequency
    type: number
    points: 1
    prompt:
      en: |
        By the bound $L (B - A) / (2M)$, where $L$ is the largest slope, how many times as many bumps
        does $\sin({{ frequency }} x)$ need as $\sin x$, for the same interval and accuracy? One number.
      hu: |
        Az $L (B - A) / (2M)$ korlát szerint, ahol $L$ a legnagyobb meredekség, hányszor annyi púp
        kell a $\sin({{ frequency }} x)$ függvényhez, mint a $\sin x$ függvényhez, ugyanazon az
        intervallumon és ugyanolyan pontossággal? Egyetlen szám.
      ru: |
        По оценке $L (B - A) / (2M)$, где $L$ — наибольший наклон, во сколько раз больше столбиков
        нужно для $\sin({{ frequency }} x)$, чем для $\sin x$, при тех же отрезке и точности? Одно число.
  - name: q_scaled
    type: choice
    points: 1
    prompt:
      en: Every hidden unit has the activation $c \cdot u$, with a constant $c \ne 0$. What can the network compute?
      hu: Minden rejtett neuron aktivációja $c \cdot u$, ahol $c \ne 0$ állandó. Mit tud kiszámolni a háló?
      ru: У всех скрытых нейронов активация $c \cdot u$, где $c \ne 0$ — константа. Что может вычислить сеть?
    options:
      A:
        en: Only affine functions, whatever $c$ is.
        hu: Csak affin függvényeket, bármennyi is $c$.
        ru: Только аффинные функции при любом $c$.
      B:
        en: Any continuous function, unless $c = 1$.
        hu: Bármely folytonos függvényt, kivéve, ha $c = 1$.
        ru: Любую непрерывную функцию, если только $c$ не равно 1.
      C:
        en: Polynomials whose degree is the number of layers.
        hu: Olyan polinomokat, amelyek foka a rétegek száma.
        ru: Многочлены, степень которых равна числу слоёв.
  - name: q_one_unit
    type: choice
    points: 1
    prompt:
      en: A network has one input, one sigmoid hidden unit and a linear output. What shape can it draw?
      hu: Egy hálónak egy bemenete, egy szigmoid rejtett neuronja és lineáris kimenete van. Milyen görbét rajzolhat?
      ru: У сети один вход, один сигмоидный скрытый нейрон и линейный выход. Какой график она может дать?
    options:
      A: {en: One bump., hu: Egy púpot., ru: Один столбик.}
      B: {en: One period of a wave., hu: Egy hullám egy periódusát., ru: Один период волны.}
      C: {en: One monotone step., hu: Egy monoton lépcsőt., ru: Одну монотонную ступеньку.}
  - name: q_outside
    type: choice
    points: 1
    prompt:
      en: A sum of narrow bumps approximates $x^2$ on $[-3, 3]$. About what does it give at $x = 10$?
      hu: Keskeny púpok összege közelíti az $x^2$ függvényt a $[-3, 3]$ intervallumon. Körülbelül mennyit ad az $x = 10$ helyen?
      ru: Сумма узких столбиков приближает $x^2$ на $[-3, 3]$. Чему она примерно равна при $x = 10$?
    options:
      A: {en: About 100., hu: Körülbelül 100-at., ru: Примерно 100.}
      B: {en: About 0., hu: Körülbelül 0-t., ru: Примерно 0.}
      C: {en: About 9., hu: Körülbelül 9-et., ru: Примерно 9.}
  - name: q_squared
    type: choice
    points: 1
    prompt:
      en: One input feeds one hidden layer with the activation $u^2$, then a linear output. What can it compute?
      hu: Egy bemenetet egy $u^2$ aktivációjú rejtett réteg, majd lineáris kimenet követ. Mit tud kiszámolni a háló?
      ru: За одним входом идёт один скрытый слой с активацией $u^2$, затем линейный выход. Что вычисляет такая сеть?
    options:
      A:
        en: Any continuous function, approximately, as the activation is not linear.
        hu: Közelítőleg bármely folytonos függvényt, hiszen az aktiváció nem lineáris.
        ru: Приближённо — любую непрерывную функцию, ведь активация нелинейна.
      B:
        en: Polynomials of ever higher degree as the layer gets wider.
        hu: Egyre magasabb fokú polinomokat, ahogy a réteg szélesedik.
        ru: Многочлены всё большей степени по мере расширения слоя.
      C:
        en: Nothing beyond parabolas, however wide the layer is.
        hu: Legfeljebb parabolákat, akármilyen széles a réteg.
        ru: Ничего сложнее парабол при любой ширине слоя.
  - name: q_iterations
    type: choice
    points: 1
    prompt:
      en: The same network fits better after more iterations. What does this say about the theorem?
      hu: Ugyanaz a háló több iteráció után jobban illeszkedik. Mit mond ez a tételről?
      ru: Та же сеть после большего числа итераций приближает точнее. Что это говорит о теореме?
    options:
      A:
        en: It confirms the theorem, which says that the error falls with training.
        hu: Igazolja a tételt, amely szerint a hiba a tanítással csökken.
        ru: Это подтверждает теорему, по которой ошибка убывает при обучении.
      B:
        en: Nothing. The theorem is about which weights exist, not about the search for them.
        hu: Semmit. A tétel arról szól, milyen súlyok léteznek, nem a keresésükről.
        ru: Ничего. Теорема говорит о существовании весов, а не об их поиске.
      C:
        en: It shows that longer training can replace the extra units that the theorem asks for.
        hu: Azt mutatja, hogy a hosszabb tanítás kiválthatja a tételben kért további neuronokat.
        ru: Это показывает, что долгое обучение заменяет дополнительные нейроны, которых требует теорема.
  - name: q_height
    type: choice
    points: 1
    prompt:
      en: Sigmoid units stay between 0 and 1. Can a network with one layer of them and a linear output reach 50?
      hu: A szigmoid neuronok értéke 0 és 1 közé esik. Elérheti-e az 50-et egy háló, amelyben egy ilyen réteg és lineáris kimenet van?
      ru: Значения сигмоид лежат между 0 и 1. Может ли сеть с одним таким слоем и линейным выходом выдать 50?
    options:
      A:
        en: Yes. The output weights can scale the units to any height.
        hu: Igen. A kimeneti súlyok tetszőleges magasságra nyújthatják a neuronok értékét.
        ru: Да. Выходные веса растягивают значения нейронов до любой высоты.
      B:
        en: Only with at least 50 hidden units.
        hu: Csak legalább 50 rejtett neuronnal.
        ru: Только если скрытых нейронов не меньше 50.
      C:
        en: No. Its output stays between 0 and 1 too.
        hu: Nem. A kimenete is 0 és 1 között marad.
        ru: Нет. Её выход тоже остаётся между 0 и 1.
