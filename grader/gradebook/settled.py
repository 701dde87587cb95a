"""What becomes of a sentence that promises a look by staff, once they have given a mark."""

from grader.messages import Message

_UNREAD = Message("The grader could not read `{text}` by itself.", text="")

# By template: what is still true, or None if nothing is. The arguments are filled in later.
SETTLED: dict[str, Message | None] = {
    "A member of staff will mark this answer.": None,
    "A member of staff will decide whether that matters.": None,
    "A member of staff must decide one requirement: {name}.": None,
    "Points that are lost this way wait for a member of staff.": None,
    "Your files disagree, so staff will look at it.": None,
    "The tests could not judge all of this code, so staff will look at it.": None,
    "The answer may be in {files}, so staff will look at it.": None,
    "{file} may have a later answer, so staff will look at it.": None,
    "The grader could not judge this answer. That is not your fault; staff will see to it.": None,
    "`{text}` cannot be checked as it is written, so staff must read it.": _UNREAD,
    "Staff must read `{text}`. Give one list of numbers.": _UNREAD,
    "Staff must read `{text}`. Write `true` or `false` alone.": _UNREAD,
    "`{text}` is not written as 2030-12-31 or 23:59, so staff must read it.": _UNREAD,
    "`{text}` has more than a number in it, so staff must read it. Give the number alone, "
    "and put remarks after ` #`.": _UNREAD,
    "`{text}` has more than options in it, so staff must read it. Give the options alone, "
    "and put remarks after ` #`.": _UNREAD,
    "In `{text}`, the `/` may be part of the exponent, so staff must read it.": _UNREAD,
    "`{text}` before `=` is more than a name, so staff must read the answer. "
    "Give the result alone.": _UNREAD,
    "`{text}` may be a unit or a factor, so staff must read the answer.": _UNREAD,
    "Staff must decide which option `{text}` means. Choose from {options}.": _UNREAD,
    "The working sets {first} equal to {last}, so staff must read the answer. "
    "Give the result alone.": None,
    "Staff must check the order of {labels}. Give the values alone, in order.": None,
    "Every step holds. Staff must judge whether the equations beside the chain show the way.": None,
    "The answer can be read as {first} or as {second}, so staff must read it.": Message(
        "The answer can be read as {first} or as {second}.", first="", second=""
    ),
    "Your {file} is not the same as the course's, so staff will look at it.": Message(
        "Your {file} is not the same as the course's.", file=""
    ),
    "{file} is not saved as UTF-8, so its letters may have been misread. "
    "Staff will look at it.": Message("{file} is not saved as UTF-8.", file=""),
    "{place} uses `{name}`, so a member of staff must check that the answer keeps to "
    "this exercise's rules.": Message("{place} uses `{name}`.", place="", name=""),
}
