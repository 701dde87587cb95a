title:
  en: Your own XOR network
  hu: Saját XOR-háló
  ru: Своя сеть для XOR
prompt:
  en: |
    Find weights with which the 2-2-1 network $z = W_2\, \mathrm{ReLU}(W_1 x + b_1) + b_2$ solves
    XOR: some threshold must put $(1, 0)$ and $(0, 1)$ above it, and neither $(0, 0)$ nor $(1, 1)$.
    The feedback plots $z$ on a walk round the unit square: 0 is $(0, 0)$, 1 is $(1, 0)$, 2 is
    $(1, 1)$ and 3 is $(0, 1)$.
  hu: |
    Keress olyan súlyokat, amelyekkel a $z = W_2\, \mathrm{ReLU}(W_1 x + b_1) + b_2$ alakú 2-2-1-es
    háló megoldja a XOR-t: legyen olyan küszöb, amely fölé esik az $(1, 0)$ és a $(0, 1)$, de sem a
    $(0, 0)$, sem az $(1, 1)$. A visszajelzés az egységnégyzetet körbejárva ábrázolja $z$ értékét:
    a 0 a $(0, 0)$, az 1 az $(1, 0)$, a 2 az $(1, 1)$, a 3 pedig a $(0, 1)$ pont.
  ru: |
    Подберите веса, при которых сеть 2-2-1 вида $z = W_2\, \mathrm{ReLU}(W_1 x + b_1) + b_2$ решает
    XOR: должен найтись порог, выше которого окажутся $(1, 0)$ и $(0, 1)$, но не $(0, 0)$ и не
    $(1, 1)$. В отзыве будет график $z$ при обходе единичного квадрата: 0 — это $(0, 0)$, 1 —
    $(1, 0)$, 2 — $(1, 1)$, 3 — $(0, 1)$.

parts:
  - name: xor_weights
    type: value
    points: 2
    prompt:
      en: |
        A mapping (in Python, a `dict`) with four keys, in this form. Each row of `W1` belongs to one
        hidden unit. `{"W1": [[1, 2], [3, 4]], "b1": [5, 6], "W2": [[7, 8]], "b2": [9]}`
      hu: |
        Négykulcsos szótár (Pythonban `dict`) az alábbi alakban. A `W1` minden sora egy rejtett
        neuroné. `{"W1": [[1, 2], [3, 4]], "b1": [5, 6], "W2": [[7, 8]], "b2": [9]}`
      ru: |
        Словарь (в Python — `dict`) с четырьмя ключами, как в образце. Каждая строка `W1` относится
        к одному скрытому нейрону. `{"W1": [[1, 2], [3, 4]], "b1": [5, 6], "W2": [[7, 8]], "b2": [9]}`
