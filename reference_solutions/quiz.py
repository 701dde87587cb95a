"""Short questions on counting, activations and the theorem's reach."""

from grader import alternative, data, mistake

given = data()
d, m, K = given.inputs, given.hidden, given.outputs

q_count = m * d + m + K * m + K
q_parameters = "m*d + m + K*m + K"
q_tanh = "2*sigmoid(2*u) - 1"
q_pieces = "2^m"
q_frequency = given.frequency
q_scaled = "A"
q_one_unit = "C"
q_outside = "B"
q_squared = "C"
q_iterations = "B"
q_height = "A"

alternative("q_parameters", "m(d + 1) + K(m + 1)")
alternative("q_tanh", "sigmoid(2u) - sigmoid(-2u)")

NO_BIASES = {
    "en": "You counted the weights alone. Biases are parameters too.",
    "hu": "Csak a súlyokat számoltad meg. Az eltolások is paraméterek.",
    "ru": "Вы сосчитали только веса. Смещения — тоже параметры.",
}
mistake("q_count", m * d + K * m, id="biases_not_counted", hint=NO_BIASES)
mistake("q_parameters", "m*d + K*m", id="biases_not_counted", hint=NO_BIASES)

NO_OUTPUT_BIAS = {
    "en": "Count the biases again: every unit has its own, in both layers.",
    "hu": "Számold meg újra az eltolásokat: mindkét rétegben minden neuronnak sajátja van.",
    "ru": "Пересчитайте смещения: в обоих слоях у каждого нейрона оно своё.",
}
mistake("q_count", q_count - K, id="output_bias_not_counted", hint=NO_OUTPUT_BIAS)
mistake("q_parameters", "m*d + m + K*m", id="output_bias_not_counted", hint=NO_OUTPUT_BIAS)

mistake(
    "q_tanh",
    "2*sigmoid(u) - 1",
    id="argument_not_scaled",
    hint={
        "en": "The range is right. Now compare the slopes at 0.",
        "hu": "Az értékkészlet jó. Most hasonlítsd össze a meredekségeket a 0 helyen.",
        "ru": "Область значений верна. Теперь сравните наклоны в нуле.",
    },
)
mistake(
    "q_tanh",
    "tanh(u)",
    id="question_restated",
    hint={
        "en": "Start from the definition with exponentials, and look for $1 / (1 + e^{-t})$ in it.",
        "hu": "Indulj ki az exponenciális függvényes definícióból, és keresd meg benne az "
        "$1 / (1 + e^{-t})$ alakot.",
        "ru": "Начните с определения через экспоненты и найдите в нём выражение вида "
        "$1 / (1 + e^{-t})$.",
    },
)
mistake(
    "q_pieces",
    "2*m",
    id="patterns_added",
    hint={
        "en": "Each unit is on or off whatever the others do. List the patterns of three units.",
        "hu": "Minden neuron a többitől függetlenül lehet be- vagy kikapcsolva. Sorold fel három "
        "neuron mintázatait.",
        "ru": "Каждый нейрон включён или выключен независимо от остальных. Выпишите все "
        "комбинации для трёх нейронов.",
    },
)
mistake(
    "q_pieces",
    "m + 1",
    id="one_input_only",
    hint={
        "en": "That bound is for a single input. The question counts all on/off patterns.",
        "hu": "Ez a korlát egyetlen bemenetre érvényes. A kérdés az összes mintázat számára "
        "vonatkozik.",
        "ru": "Эта оценка верна для одного входа. В вопросе считаются все комбинации.",
    },
)
mistake(
    "q_frequency",
    1,
    id="same_height_same_bumps",
    hint={
        "en": "Both waves are equally high, but the bound depends on the slope. Differentiate.",
        "hu": "A két hullám egyforma magas, de a korlát a meredekségtől függ. Deriválj.",
        "ru": "Высота у волн одинакова, но оценка зависит от наклона. Возьмите производную.",
    },
)
mistake(
    "q_scaled",
    "B",
    id="scaling_is_non_linear",
    hint={
        "en": "Try moving the factor $c$ into the layer's weights.",
        "hu": "Próbáld meg a $c$ szorzót beolvasztani a réteg súlyaiba.",
        "ru": "Попробуйте внести множитель $c$ в веса слоя.",
    },
)
mistake(
    "q_one_unit",
    "A",
    id="one_unit_makes_a_bump",
    hint={
        "en": "A bump goes up and then down. How many sigmoids did that take?",
        "hu": "A púp előbb emelkedik, aztán süllyed. Hány szigmoid kellett ehhez?",
        "ru": "Столбик сначала поднимается, потом опускается. Сколько сигмоид для этого "
        "понадобилось?",
    },
)
FAR_FROM_BUMPS = {
    "en": "What is a single bump worth far away from its two edges?",
    "hu": "Mennyi egyetlen púp értéke a két szélétől távol?",
    "ru": "Чему равен один столбик вдали от своих краёв?",
}
mistake("q_outside", "A", id="extrapolates", hint=FAR_FROM_BUMPS)
mistake("q_outside", "C", id="keeps_last_height", hint=FAR_FROM_BUMPS)
SUM_OF_SQUARES = {
    "en": "Multiply out $(w x + b)^2$, and add up several such terms. What is the degree?",
    "hu": "Fejtsd ki a $(w x + b)^2$ kifejezést, és adj össze néhány ilyen tagot. Hányadfokú az "
    "eredmény?",
    "ru": "Раскройте $(w x + b)^2$ и сложите несколько таких слагаемых. Какая получится степень?",
}
mistake("q_squared", "A", id="any_non_linearity_will_do", hint=SUM_OF_SQUARES)
mistake("q_squared", "B", id="width_raises_degree", hint=SUM_OF_SQUARES)
NO_TRAINING = {
    "en": "Recall the theorem's statement. Do iterations appear in it?",
    "hu": "Idézd fel a tétel állítását. Szerepelnek benne iterációk?",
    "ru": "Вспомните формулировку теоремы. Есть ли в ней итерации?",
}
mistake("q_iterations", "A", id="theorem_is_about_training", hint=NO_TRAINING)
mistake("q_iterations", "C", id="training_replaces_width", hint=NO_TRAINING)
OUTPUT_LAYER = {
    "en": "Write down the output layer's formula. Is anything in it bounded, apart from the "
    "sigmoids?",
    "hu": "Írd fel a kimeneti réteg képletét. Korlátos benne bármi a szigmoidokon kívül?",
    "ru": "Запишите формулу выходного слоя. Ограничено ли в ней что-нибудь, кроме сигмоид?",
}
mistake("q_height", "B", id="one_unit_per_height", hint=OUTPUT_LAYER)
mistake("q_height", "C", id="output_is_bounded", hint=OUTPUT_LAYER)
