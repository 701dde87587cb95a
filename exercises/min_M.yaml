title:
  en: How many bumps?
  hu: Hány púp kell?
  ru: Сколько нужно столбиков?
prompt:
  en: |
    A function $f$ has $|f'(x)| \le L = {{ L }}$ on $[A, B] = [{{ A }}, {{ B }}]$. We cover the
    interval with $M$ rectangular bumps of equal width, each as high as $f$ at its centre. The error
    then has the bound

    $$E = \frac{L (B - A)}{2 M}.$$

    We want $E {{ relation }} {{ tolerance }}$. Mind the sign: $\le$ is "at most", and $<$ is
    "less than".
  hu: |
    Az $f$ függvényre $|f'(x)| \le L = {{ L }}$ teljesül az $[A, B] = [{{ A }}, {{ B }}]$
    intervallumon. Az intervallumot $M$ egyforma széles, téglalap alakú púppal fedjük le; mindegyik
    olyan magas, amekkora $f$ értéke a púp közepén. Ekkor a hiba korlátja

    $$E = \frac{L (B - A)}{2 M}.$$

    Azt szeretnénk, hogy $E {{ relation }} {{ tolerance }}$ legyen. Figyelj a relációjelre: a $\le$
    jelentése „legfeljebb”, a $<$ jelentése „kisebb, mint”.
  ru: |
    Для функции $f$ на отрезке $[A, B] = [{{ A }}, {{ B }}]$ выполнено $|f'(x)| \le L = {{ L }}$.
    Покроем отрезок $M$ прямоугольными столбиками одинаковой ширины; высота каждого равна значению
    $f$ в его центре. Тогда ошибка оценивается величиной

    $$E = \frac{L (B - A)}{2 M}.$$

    Требуется, чтобы $E {{ relation }} {{ tolerance }}$. Следите за знаком: $\le$ означает
    «не больше», а $<$ — «строго меньше».

data: {L: 2, A: 0, B: 1, tolerance: 0.05, relation: '\le'}

variants:
  L: {integers: [2, 9]}
  A: [-2, -1, 0]
  B: [1, 2, 3]
  tolerance: [0.009, 0.01, 0.02, 0.025, 0.03, 0.04, 0.05, 0.06, 0.1]
  relation: ['\le', '<']

constraints:
  # Some M meets the tolerance exactly, so the two signs give different answers.
  - (L * (B - A) / (2 * tolerance)).denominator == 1
  - 10 <= L * (B - A) / (2 * tolerance) <= 500

parts:
  - name: M_min
    type: number
    integer: true
    points: 2
    prompt:
      en: The smallest $M$ that meets this requirement. A whole number.
      hu: A legkisebb $M$, amely teljesíti ezt a feltételt. Egész szám.
      ru: Наименьшее $M$, при котором это требование выполнено. Целое число.
  - name: M_units
    type: number
    integer: true
    points: 1
    prompt:
      en: |
        How many hidden units does that take, if each bump has two sigmoid units of its own and
        neighbours share none? A whole number.
      hu: |
        Hány rejtett neuron kell ehhez, ha minden púpnak két saját szigmoid neuronja van, és a
        szomszédos púpok egyen sem osztoznak? Egész szám.
      ru: |
        Сколько для этого нужно скрытых нейронов, если у каждого столбика два собственных сигмоидных
        нейрона и общих с соседями нет? Целое число.
  - name: M_cells
    type: number
    integer: true
    points: 1
    prompt:
      en: |
        Now take a function of three inputs, and cut each axis into as many pieces as your `M_min`.
        How many cells does the grid have? A whole number, with no separators between its digits.
      hu: |
        Most legyen a függvénynek három bemenete, és osszunk minden tengelyt annyi részre, amennyi
        az általad kapott `M_min`. Hány cellából áll a rács? Egész szám, ezres tagolás nélkül.
      ru: |
        Пусть теперь у функции три входа, а каждая ось разбита на столько частей, сколько у вас
        получилось в `M_min`. Сколько ячеек в сетке? Целое число без разделителей разрядов.
