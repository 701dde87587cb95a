"""Reads the free-form answers that rules judge. Nothing here raises, whatever it is given."""

import re
from numbers import Real

import numpy as np


def word(value):
    """`Leaky ReLU` and `leaky_relu` are one word. What is not text is no word."""
    return re.sub(r"[\W_]", "", value.casefold()) if isinstance(value, str) else ""


def fields(value):
    """A mapping with its keys as words. Anything else has no fields."""
    return {word(key): item for key, item in value.items()} if isinstance(value, dict) else {}


def numbers(value, *shape):
    """Finite floats in this shape, or None. A size of -1 is free; axes of size 1 are optional."""
    try:
        array = np.array(value, dtype=None if isinstance(value, np.ndarray) else object)
        if array.dtype.kind not in "iuf" and not all(map(_is_number, array.flat)):
            return None
        fitted = array.astype(float).reshape(shape)
    except ValueError, OverflowError, RuntimeError:
        return None
    fits = fitted.squeeze().shape == array.squeeze().shape
    return fitted if fits and fitted.size and np.isfinite(fitted).all() else None


def _is_number(value):
    return isinstance(value, Real) and not isinstance(value, bool)


def complete(*arrays):
    """The arrays, or None if any of them could not be read."""
    return None if any(array is None for array in arrays) else arrays
