"""A controlled experiment. Its design and its data are judged by rules, never by training."""

from functools import lru_cache

import experiment
import numpy as np
from experiment import REVIEW, hidden_widths, is_named, model, nearest_corner, read_data
from free_form import fields
from networks import CORNERS, XOR_CLASSES

from grader import alternative, cases, examples, mistake, rule

training = {"learning_rate": 0.1, "epochs": 500, "init": "normal"}
f5_design = {
    "baseline": {"hidden": 0, **training},
    "treatment": {"hidden": 2, "activation": "relu", **training},
    "metric": "accuracy",
    "evaluate_on": "validation",
    "seeds": [0, 1, 2, 3, 4],
}
alternative(
    "f5_design",
    {
        "Baseline": {"hidden": 0, "lr": 0.5, "epochs": 80, "batch_size": 4},
        "Treatment": {"hidden": 8, "activation": "Tanh", "lr": 0.5, "epochs": 80, "batch_size": 4},
        "metric": "F1 score",
        "evaluate on": "test set",
        "seeds": (11, 7, 2024, 5, 3, 42),
    },
)


@rule(
    "f5_design",
    {
        "en": "Follow the form in the task: a mapping whose `baseline` and `treatment` each hold "
        "a model's settings.",
        "hu": "Kövesd a feladat űrlapját: olyan szótár kell, amelyben a `baseline` és a "
        "`treatment` egy-egy modell beállításait tartalmazza.",
        "ru": "Следуйте форме из задания: нужен словарь, в котором `baseline` и `treatment` "
        "содержат настройки двух моделей.",
    },
    required=True,
)
def has_two_models(design):
    return bool(model(design, "baseline") and model(design, "treatment"))


@rule(
    "f5_design",
    {
        "en": "The baseline must lack the very thing whose need you are testing. Check its "
        "`hidden`.",
        "hu": "Az alapmodellből éppen annak kell hiányoznia, aminek a szükségességét vizsgálod. "
        "Nézd meg a `hidden` értékét.",
        "ru": "В базовой модели не должно быть именно того, необходимость чего вы проверяете. "
        "Посмотрите на её `hidden`.",
    },
)
def baseline_is_a_perceptron(design):
    widths = hidden_widths(design, "baseline")
    return REVIEW if widths == REVIEW else widths == []


@rule(
    "f5_design",
    {
        "en": "The treatment must be able to represent XOR. Check its `hidden` (one step is not "
        "enough) and its `activation` (the layers must not collapse).",
        "hu": "A vizsgált modellnek képesnek kell lennie a XOR előállítására. Nézd meg a `hidden` "
        "értékét (egy lépcső kevés) és az `activation` értékét (a rétegek ne legyenek "
        "összevonhatók).",
        "ru": "Исследуемая модель должна уметь представить XOR. Проверьте её `hidden` (одной "
        "ступеньки мало) и `activation` (слои не должны сворачиваться).",
    },
)
def treatment_can_represent_xor(design):
    widths = hidden_widths(design, "treatment")
    if widths == REVIEW:
        return REVIEW
    if not widths or widths[0] < 2:
        return False
    activation = model(design, "treatment").get("activation")
    return is_named(activation, experiment.NON_LINEAR, experiment.LINEAR)


@rule(
    "f5_design",
    {
        "en": "State how both models are trained, and let nothing but the hidden layer differ. "
        "Otherwise you cannot tell what caused the result.",
        "hu": "Add meg mindkét modell tanítási beállításait, és a rejtett rétegen kívül semmi ne "
        "térjen el. Különben nem derül ki, mi okozta az eredményt.",
        "ru": "Укажите, как обучаются обе модели; различаться должен только скрытый слой. Иначе "
        "непонятно, чем вызван результат.",
    },
)
def nothing_else_differs(design):
    settings = experiment.training_settings(design, "baseline")
    return bool(settings) and settings == experiment.training_settings(design, "treatment")


@rule(
    "f5_design",
    {
        "en": "`metric` must name a measure of how well the points are classified.",
        "hu": "A `metric` olyan mérőszám neve legyen, amely az osztályozás jóságát méri.",
        "ru": "В `metric` нужно назвать меру качества классификации.",
    },
)
def measures_classification(design):
    return is_named(
        fields(design).get("metric"), experiment.CLASSIFICATION_METRICS, experiment.OTHER_METRICS
    )


@rule(
    "f5_design",
    {
        "en": "`evaluate_on` must name data that the models were not trained on.",
        "hu": "Az `evaluate_on` olyan adatokat nevezzen meg, amelyeken a modellek nem tanultak.",
        "ru": "В `evaluate_on` нужно назвать данные, на которых модели не обучались.",
    },
)
def evaluates_on_held_out_data(design):
    return is_named(fields(design).get("evaluateon"), experiment.HELD_OUT, experiment.TRAINED_ON)


@rule(
    "f5_design",
    {
        "en": "One run can be luck. `seeds` must list at least five different whole numbers.",
        "hu": "Egy futtatás eredménye a véletlenen is múlhat. A `seeds` legalább öt különböző "
        "egész számot soroljon fel.",
        "ru": "Один запуск может оказаться случайностью. В `seeds` нужно перечислить не меньше "
        "пяти разных целых чисел.",
    },
)
def has_five_seeds(design):
    return experiment.has_seeds(design, 5)


def f5_make_data(seed):
    rng = np.random.default_rng(seed)
    X, y = np.array(CORNERS, dtype=float), np.array(XOR_CLASSES)

    def noisy(copies):
        return np.tile(X, (copies, 1)) + rng.normal(0, 0.1, (4 * copies, 2))

    return np.vstack([X, noisy(5)]), np.tile(y, 6), noisy(4), np.tile(y, 4)


@examples(f5_make_data)
def public_seeds():
    yield from [(0,), (1,), (0,)]


@cases(f5_make_data)
def hidden_seeds(rng):
    first, second = (int(seed) for seed in 2 + rng.choice(100_000, 2, replace=False))
    yield from [(first,), (second,), (first,)]


@alternative(f5_make_data)
def split_at_random(seed):
    rng = np.random.RandomState(seed)
    corners = rng.permutation(200) % 4
    X, y = np.array(CORNERS)[corners] + rng.normal(0, 0.15, (200, 2)), np.take(XOR_CLASSES, corners)
    return np.vstack([X[:120], CORNERS]), np.r_[y[:120], XOR_CLASSES], X[120:], y[120:, None]


@lru_cache(maxsize=16)  # every rule needs it
def data_of(call):
    return read_data(call.result)


def datasets(calls):
    """One for each seed."""
    return [data_of(call) for call in {call.args: call for call in calls}.values()]


@rule(
    f5_make_data,
    {
        "en": "Return `X_train, y_train, X_val, y_val`, in this order and none of them empty. "
        "Each `X` has two columns of finite numbers, and its `y` a 0 or a 1 for each row.",
        "hu": "Az `X_train, y_train, X_val, y_val` tömböket add vissza, ebben a sorrendben; egyik "
        "se legyen üres. Mindkét `X` két oszlopnyi véges számból áll, az `y` pedig minden sorhoz "
        "egy 0-t vagy 1-et ad.",
        "ru": "Верните `X_train, y_train, X_val, y_val` именно в таком порядке, все непустые. В "
        "каждом `X` два столбца конечных чисел, а в его `y` — 0 или 1 для каждой строки.",
    },
    required=True,
)
def returns_two_labelled_sets(calls):
    return all(map(data_of, calls))


@rule(
    f5_make_data,
    {
        "en": "The training set must hold all four clean points, with their XOR labels. A random "
        "split can send some of them elsewhere.",
        "hu": "A tanítóhalmazban mind a négy zajmentes pontnak benne kell lennie, a XOR szerinti "
        "címkével. Véletlen felosztásnál némelyik máshová kerülhet.",
        "ru": "В обучающей выборке должны быть все четыре точки без шума с метками XOR. При "
        "случайном разбиении часть из них может туда не попасть.",
    },
)
def clean_points_are_in_training(calls):
    return all(
        set(y[(corner == X).all(axis=1)]) == {label}
        for X, y, _, _ in datasets(calls)
        for corner, label in zip(CORNERS, XOR_CLASSES, strict=True)
    )


@rule(
    f5_make_data,
    {
        "en": "Both sets need noisy copies of the four points.",
        "hu": "Mindkét halmazba kellenek zajos másolatok a négy pontról.",
        "ru": "Зашумлённые копии четырёх точек нужны в обеих выборках.",
    },
)
def noisy_copies_are_in_both_sets(calls):
    return all(nearest_corner(X)[1].any() for sets in datasets(calls) for X in sets[::2])


@rule(
    f5_make_data,
    {
        "en": "Each noisy copy must stay near its corner and keep that corner's label. If you "
        "shuffle, move the rows and the labels together.",
        "hu": "Minden zajos másolat maradjon a saját sarka közelében, és tartsa meg annak "
        "címkéjét. Ha keversz, a sorokat és a címkéket együtt mozgasd.",
        "ru": "Каждая зашумлённая копия должна оставаться возле своей вершины и сохранять её "
        "метку. Перемешивая данные, переставляйте строки и метки вместе.",
    },
)
def copies_keep_their_label(calls):
    X_train, y_train, X_val, y_val = map(np.concatenate, zip(*datasets(calls), strict=True))
    for X, y in [(X_train, y_train), (X_val, y_val)]:
        corner, gap = nearest_corner(X)
        differs = y != np.take(XOR_CLASSES, corner)
        # Honest noise carries the odd copy over the midline, but not right up to another corner.
        strays, blatant = differs | (gap > 0.75), differs & (gap < 0.2)
        if strays.mean() > 0.15 or blatant.sum() > 1 + len(y) / 500:
            return False
    X = np.vstack([X_train, X_val])
    corner, gap = nearest_corner(X)
    if not gap.any():
        return False
    X, corner = X[gap > 0], corner[gap > 0]
    noise = np.vstack([X[corner == k] - X[corner == k].mean(axis=0) for k in set(corner)])
    # The task's bound, with room for the sampling error of even heavy-tailed noise.
    return noise.std() <= 0.15 * (1 + 6 / np.sqrt(noise.size))


@rule(
    f5_make_data,
    {
        "en": "Some row is in both sets, so validation would test what the model has already seen.",
        "hu": "Van olyan sor, amely mindkét halmazban szerepel, így a validáció olyat mérne, amit "
        "a modell már látott.",
        "ru": "Какая-то строка входит в обе выборки, и валидация проверяла бы то, что модель уже "
        "видела.",
    },
)
def no_row_is_in_both_sets(calls):
    return all(
        set(map(tuple, X_train.tolist())).isdisjoint(map(tuple, X_val.tolist()))
        for X_train, _, X_val, _ in datasets(calls)
    )


@rule(
    f5_make_data,
    {
        "en": "The validation set must have both classes, for every seed.",
        "hu": "A validációs halmazban minden seed esetén mindkét osztálynak szerepelnie kell.",
        "ru": "В валидационной выборке при любом seed должны быть оба класса.",
    },
)
def validation_has_both_classes(calls):
    return all(set(y_val) == {0, 1} for *_, y_val in datasets(calls))


def fingerprint(call):
    return tuple(array.tobytes() for array in data_of(call))


@rule(
    f5_make_data,
    {
        "en": "The same seed must give the same data. Make the random generator from `seed`, "
        "inside the function.",
        "hu": "Ugyanannak a seednek ugyanazokat az adatokat kell adnia. A véletlenszám-generátort "
        "a függvényen belül, a `seed` értékéből hozd létre.",
        "ru": "Один и тот же seed должен давать те же данные. Создавайте генератор случайных "
        "чисел из `seed` внутри функции.",
    },
    weight=0.5,
)
def a_seed_repeats_its_data(calls):
    return len({(call.args, fingerprint(call)) for call in calls}) == len({c.args for c in calls})


@rule(
    f5_make_data,
    {
        "en": "Different seeds must give different data. Is the argument `seed` used?",
        "hu": "Különböző seedeknek különböző adatokat kell adniuk. Használod a `seed` "
        "argumentumot?",
        "ru": "Разные seed должны давать разные данные. Используется ли аргумент `seed`?",
    },
    weight=0.5,
)
def another_seed_changes_it(calls):
    distinct = {(call.args, fingerprint(call)) for call in calls}
    return len({arrays for _, arrays in distinct}) == len(distinct)


f5_limit = "D"

mistake(
    "f5_limit",
    "A",
    id="claims_every_task",
    hint={
        "en": "How many tasks did the experiment look at?",
        "hu": "Hány feladatot vizsgált a kísérlet?",
        "ru": "Сколько задач охватил эксперимент?",
    },
)
mistake(
    "f5_limit",
    "B",
    id="claims_more_depth",
    hint={
        "en": "Did the experiment try any deeper network?",
        "hu": "Kipróbált a kísérlet bármilyen mélyebb hálót?",
        "ru": "Была ли в эксперименте хоть одна более глубокая сеть?",
    },
)
mistake(
    "f5_limit",
    "C",
    id="claims_every_start",
    hint={
        "en": "A better average over a few seeds leaves room for runs that fail.",
        "hu": "Attól, hogy néhány futtatás átlaga jobb, még lehetnek sikertelen futtatások.",
        "ru": "Лучшее среднее по нескольким запускам не исключает неудачных запусков.",
    },
)
