"""Finds whether an answer rests on letters whose encoding was a guess."""

import re

from grader.grading.work import Work

_COMMENT = re.compile(r"""(?m)#[^\n"']*+$|^\s*+#.*""")


def garbled_file(name: str, work: Work) -> str | None:
    """The file, if any, in which a wrong guess could have changed or hidden this part's answer."""
    if not (guessed := work.submission.guessed):
        return None
    answer = work.answers[name]
    if not answer.file:
        return None if name.isascii() else min(guessed)
    if answer.file not in work.session.programs:
        return answer.file if answer.file in guessed and not str(answer.raw).isascii() else None
    files = {label: one.name for one in work.submission.programs for label in one.sources}
    used = work.used_code(answer.file, name)
    # A misread letter may be no letter, and code that does not compile is not among the used.
    names = {name, *used.unbound, *(bound for one in used.statements for bound in one.binds)}
    programs = work.submission.programs
    broken = (one for p in programs for one in p.statements if one.problem and one.binds & names)
    for statement in (*used.statements, *broken):
        file = files.get(statement.label)
        if file in guessed and not _COMMENT.sub("", statement.text).isascii():
            return file
    return None
