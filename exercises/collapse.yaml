title:
  en: Prove that linear layers collapse
  hu: Bizonyítsd be, hogy a lineáris rétegek összevonhatók
  ru: Докажите, что линейные слои сворачиваются
prompt:
  en: |
    Write each proof as text: a chain of equal expressions joined by `=`, on one line or several,
    such as `"2*(x + 1) + 3 = 2*x + 2 + 3 = 2*x + 5"`. Begin with the given expression. Every step
    must hold for **all** sizes. End in the **affine form**: one coefficient without `x`, applied to
    `x`, plus terms without `x`. Any valid route passes, short or long.
  hu: |
    Minden bizonyítást szövegként írj le: egyenlő kifejezések `=` jellel összekötött láncaként, egy
    vagy több sorban, például `"2*(x + 1) + 3 = 2*x + 2 + 3 = 2*x + 5"`. A megadott kifejezésből
    indulj ki. Minden lépésnek **bármilyen** méretek mellett igaznak kell lennie. A lánc **affin
    alakban** végződjön: egyetlen `x`-től független együttható szorozza az `x`-et, és ehhez `x`-től
    független tagok adódnak. Minden helyes levezetés jó, akár rövid, akár hosszú.
  ru: |
    Каждое доказательство запишите текстом: это цепочка равных выражений, соединённых знаком `=`,
    в одну или несколько строк, например `"2*(x + 1) + 3 = 2*x + 2 + 3 = 2*x + 5"`. Начните с данного
    выражения. Каждый шаг должен быть верен при **любых** размерах. Закончите **аффинной формой**:
    один коэффициент без `x`, умноженный на `x`, плюс слагаемые без `x`. Подойдёт любой верный вывод,
    короткий или длинный.

parts:
  - name: collapse_matrix
    type: derivation
    variables: {W1: [m, d], b1: [m], W2: [K, m], b2: [K], x: [d]}
    start: W2*(W1*x + b1) + b2
    form: affine in x
    points: 2
    prompt:
      en: |
        Two layers: `W1` is an $m \times d$ matrix and `W2` is $K \times m$; `x`, `b1` and `b2` are
        column vectors, and `*` is the matrix product. Start from `W2*(W1*x + b1) + b2`, and reach
        the form `(...)*x + (...)`.
      hu: |
        Két réteg: a `W1` mátrix $m \times d$, a `W2` pedig $K \times m$ méretű; az `x`, a `b1` és a
        `b2` oszlopvektor, a `*` a mátrixszorzás. Indulj ki a `W2*(W1*x + b1) + b2` kifejezésből, és
        hozd `(...)*x + (...)` alakra.
      ru: |
        Два слоя: матрица `W1` имеет размер $m \times d$, а `W2` — $K \times m$; `x`, `b1` и `b2` —
        столбцы, `*` — матричное произведение. Начните с `W2*(W1*x + b1) + b2` и приведите к виду
        `(...)*x + (...)`.
  - name: collapse_sum
    type: derivation
    variables: {w1: [J, I], b1: [J], w2: [J], x: [I]}
    start: sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))
    form: affine in x
    points: 2
    prompt:
      en: |
        The same with sums, for $J$ linear units and $I$ inputs. `sum_j(...)` adds over the units,
        and `sum_i(...)` over the inputs. Start from `sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))`,
        and reach the form `sum_i((...)*x[i]) + ...`.
      hu: |
        Ugyanez összegekkel, $J$ lineáris neuronra és $I$ bemenetre. A `sum_j(...)` a neuronokra,
        a `sum_i(...)` a bemenetekre összegez. Indulj ki a
        `sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))` kifejezésből, és hozd `sum_i((...)*x[i]) + ...`
        alakra.
      ru: |
        То же с суммами, для $J$ линейных нейронов и $I$ входов. `sum_j(...)` — сумма по нейронам,
        `sum_i(...)` — по входам. Начните с `sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))` и приведите
        к виду `sum_i((...)*x[i]) + ...`.
  - name: collapse_induction
    type: derivation
    variables: {A: [m, d], c: [m], W: [n, m], b: [n], x: [d]}
    start: W*(A*x + c) + b
    form: affine in x
    points: 2
    prompt:
      en: |
        Any depth, by induction. Suppose that the layers so far equal `A*x + c`, where `A` is
        $m \times d$. The next layer has the $n \times m$ matrix `W` and the bias `b`. Start from
        `W*(A*x + c) + b`, and reach the form `(...)*x + (...)`.
      hu: |
        Tetszőleges mélység, teljes indukcióval. Tegyük fel, hogy az eddigi rétegek eredménye
        `A*x + c`, ahol az `A` mérete $m \times d$. A következő réteg mátrixa az $n \times m$ méretű
        `W`, eltolása `b`. Indulj ki a `W*(A*x + c) + b` kifejezésből, és hozd `(...)*x + (...)` alakra.
      ru: |
        Любая глубина, по индукции. Пусть предыдущие слои дают `A*x + c`, где `A` имеет размер
        $m \times d$. У следующего слоя матрица `W` размера $n \times m$ и смещение `b`. Начните
        с `W*(A*x + c) + b` и приведите к виду `(...)*x + (...)`.
  - name: collapse_implies
    type: choice
    points: 1
    prompt:
      en: What does this mean for the universal approximation theorem? Give one letter.
      hu: Mi következik ebből az univerzális approximációs tételre nézve? Egy betűt adj meg.
      ru: Что это означает для теоремы об универсальной аппроксимации? Укажите одну букву.
    options:
      A:
        en: With linear units it holds too, but the hidden layer must be much wider.
        hu: Lineáris neuronokkal is igaz, csak sokkal szélesebb rejtett réteg kell.
        ru: С линейными нейронами она тоже верна, только скрытый слой должен быть гораздо шире.
      B:
        en: With linear units it holds too, but the network must be much deeper.
        hu: Lineáris neuronokkal is igaz, csak sokkal mélyebb háló kell.
        ru: С линейными нейронами она тоже верна, только сеть должна быть гораздо глубже.
      C:
        en: No number of linear units helps, so the theorem needs non-linear hidden units.
        hu: Akárhány lineáris neuron sem segít, ezért a tételhez nemlineáris rejtett neuronok kellenek.
        ru: Никакое число линейных нейронов не поможет, поэтому теореме нужны нелинейные скрытые нейроны.
      D:
        en: The theorem needs a non-linear output unit.
        hu: A tételhez nemlineáris kimeneti neuron kell.
        ru: Теореме нужен нелинейный выходной нейрон.
