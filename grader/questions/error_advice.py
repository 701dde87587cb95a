"""Explains Python's common errors to a beginner.

Advice rests on the error's class and on Python's own text, and quotes nothing of the latter.
After a hidden case only the class is known, so the advice is that for the whole class.
"""

import re

from grader.messages import Message, Words
from grader.sandbox.failures import Failure, FailureKind

_USUAL_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "nn": "from torch import nn",
    **{name: f"import {name}" for name in ("numpy", "torch", "math", "random", "itertools", "os")},
    **{name: f"from math import {name}" for name in ("sqrt", "exp", "sin", "cos", "pi")},
}
_NONE = Message(
    "A value is None. That is what a function gives if it has no `return`, and so do methods "
    "such as `sort` and `append`."
)
_INDENTATION = Message(
    "The lines of one block must start with the same spaces, and a line that ends in a colon "
    "needs an indented block under it."
)

# By class: patterns of Python's text, each with its advice. The empty one is for any other text.
_ADVICE: dict[str, dict[str, Message]] = {
    "AttributeError": {
        "^'NoneType' object": _NONE,
        "": Message(
            "A value does not have what is named after the dot. Check the spelling, and that "
            "the value has the type that you expect."
        ),
    },
    "IndexError": {
        "too many indices|invalid index to scalar": Message(
            "The array has fewer dimensions than there are indices. Print its `.shape`."
        ),
        "^$|out of range|out of bounds|from (an )?empty": Message(
            "An index lies outside a sequence. Of n items the first has index 0 and the last "
            "n - 1, and an empty sequence has none."
        ),
    },
    "KeyError": {
        "": Message(
            "A key was looked up that the dictionary or the table does not have. Check its "
            "spelling, or test for it first with `in`."
        )
    },
    "NameError": {
        "": Message(
            "A name is used that has no value. Check its spelling, and that the code you hand in "
            "defines or imports it."
        )
    },
    "NotImplementedError": {
        "^$": Message("Put your code in place of `raise NotImplementedError`.")
    },
    "OverflowError": {"": Message("A number grew too large for its type.")},
    "RecursionError": {
        "": Message(
            "The calls went too deep. Check that the recursion has a base case, and that each "
            "call gets closer to it."
        )
    },
    "TypeError": {
        r"'NoneType'|NoneType\b.*len\(\)": _NONE,
        "object is not callable": Message(
            "Round brackets follow something that is not a function. Look for a missing `*`, "
            "an index that needs square brackets, or a variable with a function's name."
        ),
        "object is not (subscriptable|iterable)|has no len": Message(
            "A single value or a function is used where a collection, such as a list, is needed."
        ),
        "positional argument|unexpected keyword argument": Message(
            "A function is called with other arguments than it takes. Compare the call with its "
            "`def`, and keep the parameters that the exercise asks for."
        ),
        r"for \^:|'bitwise_xor'": Message("In Python a power is written `**`, and not `^`."),
        "indices must be integers.*float|'float' object cannot be interpreted": Message(
            "A whole number is needed here. `/` always gives a float, and `//` keeps whole "
            "numbers whole."
        ),
        "^$|unsupported operand|can only concatenate|not supported between": Message(
            "An operation or a call got values that do not fit it. Check their types and how "
            "many there are."
        ),
    },
    "UnboundLocalError": {
        "": Message(
            "A function reads its own variable before giving it a value. Set it first on every "
            "path, or pass it in as an argument."
        )
    },
    "ValueError": {
        "broadcast|^matmul|shapes .* not aligned|cannot reshape": Message(
            "The shapes of the arrays do not fit together. Print each `.shape`, and check the "
            "order of the factors, any transpose, and `*` against `@`."
        ),
        "truth value of": Message(
            "`if`, `and`, `or` and `max` need a single value, and got a whole array. For each "
            "entry use `np.where`, `&`, `|` or `np.maximum`."
        ),
        "values to unpack": Message(
            "The number of names to assign differs from the number of values."
        ),
        "(argument|arg) is (an )?empty|zero-size array": Message(
            "The collection is empty, so that case needs handling of its own."
        ),
    },
    "ZeroDivisionError": {
        "": Message("Something is divided by zero. Check when the divisor can be 0.")
    },
    "IndentationError": {"": _INDENTATION},
    "TabError": {"": _INDENTATION},
    "SyntaxError": {
        "was never closed|^unmatched|^closing parenthesis": Message(
            "Each opening bracket needs a closing one of the same kind."
        ),
        "^unterminated": Message("A text lacks its closing quotation mark."),
        "^expected ':'": Message(
            "A line that starts with `def`, `if`, `else`, `for` or `while` must end in a colon."
        ),
        "Maybe you meant '=='": Message("`=` gives a name a value. To compare, write `==`."),
        "^'return' outside": Message("`return` must be indented under its `def`."),
        "^invalid syntax": Message(
            "Python cannot read this line. Look in it, and just before it, for a missing "
            "operator, comma or bracket."
        ),
    },
}
_BY_KIND = {
    FailureKind.TIME: Message("Look for a loop that never ends, or for work that is repeated."),
    FailureKind.ASKED_FOR_INPUT: Message("Use a function's arguments, or write the value down."),
    FailureKind.OUTPUT: Message("Take `print` out of the loops."),
    FailureKind.NOT_PLAIN: Message(
        "Give plain data, such as numbers, text, lists, dictionaries, arrays or tables."
    ),
}


def advice_on(failure: Failure) -> Words:
    """Empty where nothing is sure to apply."""
    if failure.kind not in (FailureKind.RAISED, FailureKind.SYNTAX):
        return _BY_KIND.get(failure.kind, "")
    if line := _USUAL_IMPORTS.get(failure.undefined):
        return Message("The code you hand in may lack the line `{line}`.", line=line)
    for pattern, advice in _ADVICE.get(failure.error, {}).items():
        if re.search(pattern, str(failure.detail)):
            return advice
    return ""
