"""Proofs that affine layers collapse. Any valid chain passes; these are examples."""

from grader import alternative, mistake

MATRIX = "W2*(W1*x + b1) + b2"
SUM = "sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))"
INDUCTION = "W*(A*x + c) + b"

collapse_matrix = f"{MATRIX} = W2*W1*x + W2*b1 + b2 = (W2*W1)*x + (W2*b1 + b2)"
collapse_sum = f"""
{SUM}
= sum_j(sum_i(w2[j]*w1[j,i]*x[i])) + sum_j(w2[j]*b1[j])
= sum_i(sum_j(w2[j]*w1[j,i])*x[i]) + sum_j(w2[j]*b1[j])
"""
collapse_induction = f"{INDUCTION} = (W*A)*x + (W*c + b)"

alternative("collapse_matrix", "z = W_2 (W_1 x + b_1) + b_2 = b_2 + W_2 b_1 + (W_2 W_1) x")
alternative(
    "collapse_matrix", f"let V = W2*W1\n{MATRIX} = W2*(W1*x) + W2*b1 + b2 = V*x + W2*b1 + b2"
)
alternative("collapse_sum", f"{SUM} = sum_k(b1[k]*w2[k]) + sum_i(x[i]*sum_k(w1[k,i]*w2[k]))")
alternative("collapse_induction", "W @ (A @ x + c) + b = W @ A @ x + W @ c + b")

NOT_DISTRIBUTED = {
    "en": "The outer weights multiply everything inside the bracket, the bias included.",
    "hu": "A külső súlyok a zárójelben mindent megszoroznak, az eltolást is.",
    "ru": "Внешние веса умножаются на всё, что стоит в скобках, включая смещение.",
}
BIAS_DROPPED = {
    "en": "The inner bias has vanished. Every term in the bracket must appear after the step.",
    "hu": "A belső eltolás eltűnt. A zárójel minden tagjának meg kell jelennie a lépés után is.",
    "ru": "Пропало внутреннее смещение. Каждое слагаемое из скобок должно остаться и после "
    "перехода.",
}
ORDER = {
    "en": "Matrix products do not commute. Write the size under each factor, and see which fit.",
    "hu": "A mátrixszorzás nem kommutatív. Írd oda minden tényező alá a méretét, és nézd meg, "
    "melyek illenek össze.",
    "ru": "Матрицы нельзя переставлять при умножении. Подпишите размеры множителей и проверьте, "
    "согласуются ли они.",
}
for part, start, (outer, inner, first, last) in [
    ("collapse_matrix", MATRIX, ("W2", "W1", "b1", "b2")),
    ("collapse_induction", INDUCTION, ("W", "A", "c", "b")),
]:
    linear = f"{start} = {outer}*{inner}*x"
    mistake(part, f"{linear} + {first} + {last}", id="bias_not_multiplied", hint=NOT_DISTRIBUTED)
    mistake(part, f"{linear} + {last}", id="bias_dropped", hint=BIAS_DROPPED)
    swapped = f"{start} = {inner}*{outer}*x + {outer}*{first} + {last}"
    mistake(part, swapped, id="factors_swapped", hint=ORDER)

linear = f"{SUM} = sum_i(sum_j(w2[j]*w1[j,i])*x[i])"
mistake("collapse_sum", f"{linear} + sum_j(b1[j])", id="bias_not_multiplied", hint=NOT_DISTRIBUTED)
mistake("collapse_sum", linear, id="bias_dropped", hint=BIAS_DROPPED)
mistake(
    "collapse_sum",
    f"{SUM} = sum_i(sum_j(w2[j]*w1[j,i])*x[i] + sum_j(w2[j]*b1[j]))",
    id="bias_inside_input_sum",
    hint={
        "en": "The bias has slipped inside the sum over the inputs, where it is counted once per "
        "input.",
        "hu": "Az eltolás becsúszott a bemenetekre vett összegbe, így bemenetenként egyszer "
        "beszámítódik.",
        "ru": "Смещение попало под знак суммы по входам и теперь учитывается по разу на каждый "
        "вход.",
    },
)
mistake(
    "collapse_sum",
    f"{SUM} = sum_i(sum_j(w2[j])*sum_j(w1[j,i])*x[i]) + sum_j(w2[j]*b1[j])",
    id="sum_of_products_split",
    hint={
        "en": "A sum of products is not the product of the sums. Write it out for two units.",
        "hu": "A szorzatok összege nem egyenlő az összegek szorzatával. Írd ki két neuronra.",
        "ru": "Сумма произведений не равна произведению сумм. Распишите её для двух нейронов.",
    },
)

collapse_implies = "C"

mistake(
    "collapse_implies",
    "A",
    id="width_helps",
    hint={
        "en": "Did your proof with sums depend on how large $J$ is?",
        "hu": "Függött az összegekkel írt bizonyításod attól, mekkora $J$?",
        "ru": "Зависело ли ваше доказательство с суммами от того, насколько велико $J$?",
    },
)
mistake(
    "collapse_implies",
    "B",
    id="depth_helps",
    hint={
        "en": "Look at the induction step again. What does one more layer change?",
        "hu": "Nézd meg újra az indukciós lépést. Mit változtat egy újabb réteg?",
        "ru": "Посмотрите ещё раз на шаг индукции. Что меняет ещё один слой?",
    },
)
mistake(
    "collapse_implies",
    "D",
    id="output_non_linearity",
    hint={
        "en": "An activation at the very end would still act on one affine function of the inputs.",
        "hu": "A háló legvégére tett aktiváció továbbra is a bemenetek egyetlen affin függvényére "
        "hatna.",
        "ru": "Активация в самом конце по-прежнему действовала бы на одну аффинную функцию входов.",
    },
)
