title:
  en: A saw from depth
  hu: Fűrészfogak mély hálóból
  ru: Пила из глубокой сети
prompt:
  en: |
    On $[0, 1]$, the saw $s(x)$ with {{ teeth }} teeth is 0 at every multiple of $1/{{ teeth }}$, is 1 halfway
    between them, and is straight in between. Build it, to within ${{ error }}$, from {{ depth }}
    hidden layers of 2 ReLUs each and a linear output. Start by making one tooth with one layer.
  hu: |
    A {{ teeth }} fogú $s(x)$ fűrész a $[0, 1]$ intervallumon az $1/{{ teeth }}$ minden többszörösénél 0,
    ezek között félúton 1, a köztes szakaszokon pedig egyenes. Állítsd elő legfeljebb ${{ error }}$
    hibával {{ depth }} rejtett rétegből, rétegenként 2 ReLU-val, és egy lineáris kimenetből. Először
    készíts egyetlen fogat egyetlen réteggel.
  ru: |
    Пила $s(x)$ с {{ teeth }} зубцами на $[0, 1]$ равна 0 в точках, кратных $1/{{ teeth }}$, равна 1
    посередине между ними, а на остальных участках линейна. Постройте её с точностью ${{ error }}$ из
    {{ depth }} скрытых слоёв по 2 ReLU и линейного выхода. Начните с одного зубца из одного слоя.

data: {teeth: 8, depth: 4, error: 0.001}

parts:
  - name: saw_layers
    type: value
    points: 3
    prompt:
      en: |
        A list of pairs `[W, b]`: the hidden layers in order, then the output. Each row of a `W`
        belongs to one unit. So the first pair looks like `[[[1], [2]], [3, 4]]`, the other hidden
        ones like `[[[1, 2], [3, 4]], [5, 6]]`, and the output like `[[[1, 2]], [3]]`.
      hu: |
        `[W, b]` párok listája: sorban a rejtett rétegek, végül a kimenet. A `W` minden sora egy
        neuroné. Az első pár alakja tehát `[[[1], [2]], [3, 4]]`, a többi rejtett rétegé
        `[[[1, 2], [3, 4]], [5, 6]]`, a kimeneté pedig `[[[1, 2]], [3]]`.
      ru: |
        Список пар `[W, b]`: скрытые слои по порядку, затем выход. Каждая строка `W` относится к одному
        нейрону. Первая пара выглядит как `[[[1], [2]], [3, 4]]`, остальные скрытые — как
        `[[[1, 2], [3, 4]], [5, 6]]`, а выход — как `[[[1, 2]], [3]]`.
