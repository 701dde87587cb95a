"""For each slip, what was found and what to check. The second must also stand alone."""

from grader.messages import Message

WORDING = {
    "sign": (
        Message("The size is right, but the sign is not."),
        Message("Check the signs, and the order of each subtraction."),
    ),
    "some_signs": (
        Message("The sizes are right, but some signs are not."),
        Message("Check the signs, and any absolute value."),
    ),
    "percent": (
        Message("The result is off by a factor of 100."),
        Message("Check the units, and whether a percentage or a fraction is asked for."),
    ),
    "power_of_ten": (
        Message("The result is off by a power of ten."),
        Message("Check the units, the decimal point, and what you multiply or divide by."),
    ),
    "factor_of_two": (
        Message("The result is off by a factor of 2."),
        Message("Check for a lost or extra 2 or 1/2, and for anything counted twice."),
    ),
    "factor": (
        Message("The numbers are all off by the same factor."),
        Message("Check what you multiply or divide by, such as a count or a total."),
    ),
    "degrees": (
        Message("The result is off by the factor between degrees and radians."),
        Message("Check which unit of angle is asked for."),
    ),
    "angle_mode": (
        Message("The result is what a mix-up of degrees and radians would give."),
        Message("If you used sin, cos or tan, check whether it expects degrees or radians."),
    ),
    "other_angle": (
        Message("The result and the right one add up to 90 or to 180."),
        Message("If it is an angle, check which one is asked for."),
    ),
    "pi": (
        Message("The result is off by a factor of π or 2π."),
        Message("Check the constants in your formula."),
    ),
    "logarithm": (
        Message("The result is off by the factor between logarithms to two bases."),
        Message("Check which base is meant: e, 2 or 10."),
    ),
    "time_unit": (
        Message("The result is off by a factor that converts units of time or speed."),
        Message("Check the units: seconds, minutes or hours."),
    ),
    "reciprocal": (
        Message("The result is the reciprocal of what is asked for."),
        Message("Check whether a fraction is upside down."),
    ),
    "complement": (
        Message("The result is the complement of what is asked for."),
        Message("Check whether the question asks for this share or for the rest."),
    ),
    "square": (
        Message("The result is off by a square or a square root."),
        Message("Check whether a square or a square root is missing or extra."),
    ),
    "off_by_one": (
        Message("The numbers are all off by one."),
        Message("Check where counting starts, whether both ends count, and which way to round."),
    ),
    "offset": (
        Message("The numbers are all off by the same amount."),
        Message("Check for a term that is missing or extra, and the starting value."),
    ),
    "rounded": (
        Message("The result is rounded too much."),
        Message("Check that you give as many digits as are asked for, or an exact value."),
    ),
    "cut_off": (
        Message("The last digits are cut off, and not rounded."),
        Message("Check the rounding, and any division that drops its remainder."),
    ),
    "imprecise": (
        Message("The result is very close, but not precise enough."),
        Message("Check for a rounded constant, an approximation or a step in low precision."),
    ),
    "close": (
        Message("The result is off by less than 2%."),
        Message(
            "Rounding along the way can cause that, but so can a slightly different constant or "
            "method, or a small slip in arithmetic."
        ),
    ),
    "reshaped": (
        Message("The numbers are right, but their shape is not."),
        Message("Check how the numbers should be split into rows and columns."),
    ),
    "transposed": (
        Message("The result is transposed."),
        Message("Check whether rows and columns have changed places."),
    ),
    "reversed": (
        Message("The numbers are right, but in reverse order."),
        Message("Check which end should come first."),
    ),
    "reordered": (
        Message("The numbers are right, but not their order."),
        Message("Check which number belongs where."),
    ),
    "end_missing": (
        Message("One entry is missing at an end, and the others are right."),
        Message("Check whether the first and the last entry are both included."),
    ),
    "end_extra": (
        Message("There is one entry too many at an end, and the others are right."),
        Message("Check where the entries should start and stop."),
    ),
}
