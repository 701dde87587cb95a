"""The forward pass of a ReLU network with one hidden layer."""

import numpy as np
import resemblance
from networks import arrays, random_nets, small_nets, xor_net
from resemblance import like, net_with

from grader import alternative, cases, examples, mistake


def relu(u):
    return np.maximum(u, 0)


def mlp_forward(X, W1, b1, W2, b2):
    return relu(X @ W1.T + b1) @ W2.T + b2


@examples(mlp_forward)
def public_examples():
    yield xor_net()
    yield arrays(
        [[1, -2, 0.5], [0, 1, 2]],
        [[1, 0, 2], [-1, 1, 0], [0, 2, -1], [1, 1, 1]],
        [0.5, -0.5, 1, 0],
        [[-2, 1, 0.5, 1]],
        [0.25],
    )


@cases(mlp_forward, shown=True)
def shown_cases(rng):
    yield from small_nets()


@cases(mlp_forward)
def hidden_cases(rng):
    yield from random_nets(rng)


@alternative(mlp_forward)
def with_loops(X, W1, b1, W2, b2):
    Z = np.zeros((len(X), len(W2)))
    for n, x in enumerate(X):
        hidden = [max(0, sum(w * x) + b) for w, b in zip(W1, b1, strict=True)]
        Z[n] = [sum(w * hidden) + b for w, b in zip(W2, b2, strict=True)]
    return Z


@alternative(mlp_forward)
def with_einsum(X, W1, b1, W2, b2):
    return np.einsum("nm,km->nk", relu(np.einsum("nd,md->nm", X, W1) + b1), W2) + b2


@alternative(mlp_forward)
def with_where(X, W1, b1, W2, b2):
    A = np.dot(X, W1.T) + b1
    return np.dot(np.where(A > 0, A, 0), W2.T) + b2


@alternative(mlp_forward)
def column_major(X, W1, b1, W2, b2):
    return (W2 @ relu(W1 @ X.T + b1[:, None]) + b2[:, None]).T


@alternative(mlp_forward)
def summed_in_reverse(X, W1, b1, W2, b2):
    H = relu(sum((np.outer(X[:, i], W1[:, i]) for i in reversed(range(X.shape[1]))), b1))
    return sum((np.outer(H[:, j], W2[:, j]) for j in reversed(range(len(b1)))), b2)


@mistake(
    mlp_forward,
    hint={
        "en": "Check which way round `W1` is. It has one row per hidden unit, and the XOR example "
        "hides this because its `W1` is symmetric.",
        "hu": "Nézd meg, hogyan áll a `W1`. Minden sora egy rejtett neuroné; a XOR-példán ez nem "
        "derül ki, mert ott a `W1` szimmetrikus.",
        "ru": "Проверьте ориентацию `W1`: каждая её строка относится к одному скрытому нейрону. "
        "На примере XOR ошибка не видна, потому что там `W1` симметрична.",
    },
    recognise=lambda calls: like(w1_not_transposed)(calls),
)
def w1_not_transposed(X, W1, b1, W2, b2):
    return relu(X @ W1 + b1) @ W2.T + b2


@mistake(
    mlp_forward,
    hint={
        "en": "Check which way round the weights are. `W2` has one row per output, just as `W1` "
        "has one row per hidden unit.",
        "hu": "Nézd meg, hogyan állnak a súlymátrixok. A `W2` minden sora egy kimeneté, ahogy a "
        "`W1` minden sora egy rejtett neuroné.",
        "ru": "Проверьте ориентацию матриц весов: строка `W2` относится к одному выходу, как "
        "строка `W1` — к одному скрытому нейрону.",
    },
    recognise=lambda calls: like(
        w2_not_transposed, lambda X, W1, *rest: w2_not_transposed(X, W1.T, *rest)
    )(calls),
)
def w2_not_transposed(X, W1, b1, W2, b2):
    return relu(X @ W1.T + b1) @ W2 + b2


@mistake(
    mlp_forward,
    hint={
        "en": "`b2` never reaches your result. The XOR example hides this because its `b2` is 0.",
        "hu": "A `b2` nem kerül bele az eredménybe. A XOR-példán ez nem derül ki, mert ott a `b2` "
        "nulla.",
        "ru": "`b2` не попадает в результат. На примере XOR это не видно, потому что там `b2` "
        "равно 0.",
    },
    recognise=lambda calls: like(b2_dropped)(calls),
)
def b2_dropped(X, W1, b1, W2, b2):
    return relu(X @ W1.T + b1) @ W2.T


@mistake(
    mlp_forward,
    hint={
        "en": "`b1` is never used. The hidden layer has a bias too.",
        "hu": "A `b1` sehol sem szerepel a számításban. A rejtett rétegnek is van eltolása.",
        "ru": "`b1` нигде не используется. У скрытого слоя тоже есть смещение.",
    },
    recognise=lambda calls: like(b1_dropped)(calls),
)
def b1_dropped(X, W1, b1, W2, b2):
    return relu(X @ W1.T) @ W2.T + b2


@mistake(
    mlp_forward,
    hint={
        "en": "You add `b1` after the ReLU. Check your brackets: what does the activation act on?",
        "hu": "A `b1`-et a ReLU után adod hozzá. Nézd át a zárójeleket: mire hat az aktiváció?",
        "ru": "Вы прибавляете `b1` после ReLU. Проверьте скобки: к чему применяется активация?",
    },
    recognise=lambda calls: like(b1_after_relu)(calls),
)
def b1_after_relu(X, W1, b1, W2, b2):
    return (relu(X @ W1.T) + b1) @ W2.T + b2


@mistake(
    mlp_forward,
    hint={
        "en": "Your logits are never negative: the ReLU acts on the output layer too.",
        "hu": "A logitjaid sosem negatívak: a ReLU a kimeneti rétegre is hat.",
        "ru": "Ваши логиты никогда не бывают отрицательными: ReLU действует и на выходной слой.",
    },
    recognise=lambda calls: like(relu_on_output, net_with(lambda u: u, relu))(calls),
)
def relu_on_output(X, W1, b1, W2, b2):
    return relu(mlp_forward(X, W1, b1, W2, b2))


@mistake(
    mlp_forward,
    hint={
        "en": "You return probabilities. The task asks for logits, the values before any sigmoid "
        "or softmax.",
        "hu": "Valószínűségeket adsz vissza. A feladat logitokat kér, vagyis a szigmoid vagy "
        "softmax előtti értékeket.",
        "ru": "Вы возвращаете вероятности, а нужны логиты — значения до сигмоиды или softmax.",
    },
    recognise=like(net_with(output=resemblance.sigmoid), net_with(output=resemblance.softmax)),
)
def probabilities(X, W1, b1, W2, b2):
    return resemblance.sigmoid(mlp_forward(X, W1, b1, W2, b2))


@mistake(
    mlp_forward,
    hint={
        "en": "The hidden layer has no activation, so your two layers collapse into one affine "
        "map.",
        "hu": "A rejtett rétegből hiányzik az aktiváció, így a két réteg egyetlen affin "
        "leképezéssé olvad össze.",
        "ru": "В скрытом слое нет активации, поэтому два слоя сворачиваются в одно аффинное "
        "отображение.",
    },
    recognise=lambda calls: like(no_activation)(calls),
)
def no_activation(X, W1, b1, W2, b2):
    return (X @ W1.T + b1) @ W2.T + b2


@mistake(
    mlp_forward,
    hint={
        "en": "The hidden layer's activation is not a ReLU. Try yours on a negative and on a "
        "large positive number.",
        "hu": "A rejtett réteg aktivációja nem ReLU. Próbáld ki a sajátodat egy negatív és egy "
        "nagy pozitív számon.",
        "ru": "Активация скрытого слоя — не ReLU. Проверьте свою на отрицательном и на большом "
        "положительном числе.",
    },
    recognise=resemblance.has_other_activation,
)
def other_activation(X, W1, b1, W2, b2):
    return np.tanh(X @ W1.T + b1) @ W2.T + b2


@mistake(
    mlp_forward,
    hint={
        "en": "The result has lost an axis. It must keep both, even when N or K is 1: look for "
        "`squeeze`, `ravel` or an index.",
        "hu": "Az eredmény elvesztette az egyik tengelyét. Mindkettőnek meg kell maradnia akkor "
        "is, ha N vagy K értéke 1: keress `squeeze`-t, `ravel`-t vagy indexelést.",
        "ru": "У результата пропала ось. Обе оси нужны, даже если N или K равно 1: поищите "
        "`squeeze`, `ravel` или индексацию.",
    },
    recognise=resemblance.is_squeezed,
)
def squeezed_output(X, W1, b1, W2, b2):
    return mlp_forward(X, W1, b1, W2, b2).squeeze()


@mistake(
    mlp_forward,
    hint={
        "en": "The numbers are right, but rows and columns are swapped. Each sample should get a "
        "row.",
        "hu": "A számok jók, de a sorok és az oszlopok fel vannak cserélve. Minden mintához egy "
        "sor tartozik.",
        "ru": "Числа верны, но строки и столбцы перепутаны. Каждому объекту должна отвечать "
        "строка.",
    },
    recognise=resemblance.is_transposed,
)
def transposed_output(X, W1, b1, W2, b2):
    return mlp_forward(X, W1, b1, W2, b2).T


@mistake(
    mlp_forward,
    hint={
        "en": "Every result is off by the same factor. A factor very close to 1 can slip past "
        "`np.allclose`, which has a relative tolerance unless you pass `rtol=0`.",
        "hu": "Minden eredmény ugyanazzal a szorzóval tér el. Az 1-hez nagyon közeli szorzót az "
        "`np.allclose` átengedheti, mert `rtol=0` nélkül relatív tűrést is használ.",
        "ru": "Все результаты отличаются от верных одним и тем же множителем. Множитель, очень "
        "близкий к 1, `np.allclose` может пропустить: без `rtol=0` там действует относительный "
        "допуск.",
    },
    recognise=resemblance.is_scaled,
)
def scaled_result(X, W1, b1, W2, b2):
    return mlp_forward(X, W1, b1, W2, b2) * (1 + 5e-6)


@mistake(
    mlp_forward,
    hint={
        "en": "The results are close, but digits get lost on the way. Look for `float32`, "
        "rounding or a small added constant.",
        "hu": "Az eredmények közel vannak, de útközben elvesznek tizedesjegyek. Keress "
        "`float32`-t, kerekítést vagy hozzáadott kis konstanst.",
        "ru": "Результаты близки к верным, но по дороге теряется точность. Поищите `float32`, "
        "округление или малую добавку.",
    },
    recognise=resemblance.is_imprecise,
)
def float32(X, W1, b1, W2, b2):
    return mlp_forward(*(array.astype(np.float32) for array in (X, W1, b1, W2, b2)))


@mistake(
    mlp_forward,
    hint={
        "en": "The function overwrites an array that belongs to its caller. `+=`, `out=` and "
        "`a[...] = ` change an array in place, and `a = b` makes no copy.",
        "hu": "A függvény felülírja a hívó egyik tömbjét. A `+=`, az `out=` és az `a[...] = ` "
        "helyben módosít, az `a = b` pedig nem készít másolatot.",
        "ru": "Функция портит массив вызывающего кода. `+=`, `out=` и `a[...] = ` меняют массив "
        "на месте, а `a = b` не создаёт копии.",
    },
    recognise=lambda calls: any(call.changed for call in calls),
)
def inputs_changed(X, W1, b1, W2, b2):
    Z = mlp_forward(X, W1, b1, W2, b2)
    b2 += Z[0] + 1
    return Z


@mistake(
    mlp_forward,
    hint={
        "en": "The function uses the XOR example's weights, whatever it is given. Check that the "
        "names in its body are its parameters, not global variables.",
        "hu": "A függvény a XOR-példa súlyaival számol, bármit is kap. Ellenőrizd, hogy a "
        "törzsében a paramétereit használod-e, nem pedig globális változókat.",
        "ru": "Функция считает с весами из примера XOR, что бы ей ни передали. Проверьте, что в "
        "её теле используются параметры, а не глобальные переменные.",
    },
    recognise=resemblance.uses_xor_weights,
)
def global_weights(X, W1, b1, W2, b2):
    return mlp_forward(X, *xor_net()[1:])


@mistake(
    mlp_forward,
    hint={
        "en": "The function gives XOR's truth table whatever the weights are. It must compute the "
        "result from its arguments.",
        "hu": "A függvény a súlyoktól függetlenül a XOR igazságtábláját adja. Az eredményt az "
        "argumentumokból kell kiszámolnia.",
        "ru": "Функция выдаёт таблицу истинности XOR при любых весах. Результат нужно вычислять "
        "по аргументам.",
    },
    recognise=resemblance.is_xor_table,
)
def hard_coded_table(X, W1, b1, W2, b2):
    return np.array([[0.0], [1.0], [1.0], [0.0]])


@mistake(
    mlp_forward,
    hint={
        "en": "`print` only shows a value on the screen. The caller receives what follows "
        "`return`.",
        "hu": "A `print` csak kiírja az értéket a képernyőre. A hívó azt kapja meg, ami a "
        "`return` után áll.",
        "ru": "`print` только выводит значение на экран. Вызывающий код получает то, что стоит "
        "после `return`.",
    },
    recognise=lambda calls: all(call.result is None for call in calls),
)
def printed_not_returned(X, W1, b1, W2, b2):
    print(mlp_forward(X, W1, b1, W2, b2))
