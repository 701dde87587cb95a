"""Tells a student why their code gave no value."""

from grader.messages import Message, Words, sentences
from grader.questions.error_advice import advice_on
from grader.sandbox.failures import Failure, FailureKind


def of_statement(failure: Failure) -> Words:
    return Message("{failure}.", failure=clause(failure))


def of_call(name: str, failure: Failure) -> Words:
    """For a call on a shown case, or for reading a variable."""
    said = Message("{failure}.", failure=clause(failure, name))
    where = Message("That happened at {place}.", place=failure.place.words) if failure.place else ""
    return sentences(said, where, advice_on(failure))


def of_hidden_call(name: str, failure: Failure) -> Words:
    told = failure.discreet
    said = Message("On a hidden case, {failure}.", failure=clause(told, name))
    if clause(told, name) == Message("{code} raised {error}", code=name, error=told.error):
        said = Message("On a hidden case, {name} raised {error}.", name=name, error=told.error)
    return sentences(said, advice_on(told))


def before_that(failure: Failure) -> Words:
    said = Message("Before that, {failure}.", failure=clause(failure))
    return sentences(said, advice_on(failure))


def clause(failure: Failure, name: str = "") -> Words:
    """A sentence without its full stop, about the function or variable, or else about the place."""
    code = name or (failure.place.words if failure.place else "")
    return _passed_limit(code, failure) or _ended(code, failure) or _raised(code, failure)


def _raised(code: Words, failure: Failure) -> Words:
    error, detail = failure.error, failure.detail
    if failure.kind is FailureKind.SYNTAX:
        if not isinstance(detail, str):
            return Message("{code} is not valid Python: {reason}", code=code, reason=detail)
        if error == "IndentationError":
            return Message("{code} has an IndentationError: {text}", code=code, text=detail)
        return Message("{code} has a {error}: {text}", code=code, error=error, text=detail)
    if not error:
        return Message("{code} raised an error", code=code)
    if text := str(detail).removesuffix("."):
        return Message("{code} raised {error}: {text}", code=code, error=error, text=text)
    return Message("{code} raised {error}", code=code, error=error)


def _ended(code: Words, failure: Failure) -> Words:
    detail = failure.detail
    match failure.kind:
        case FailureKind.EXITED:
            return Message("{code} called exit() (SystemExit)", code=code)
        case FailureKind.ASKED_FOR_INPUT:
            return Message(
                "{code} called input(), but nobody types during grading (EOFError)", code=code
            )
        case FailureKind.ENDED if detail:
            return Message(
                "{code} ended the Python process (exit status {status})", code=code, status=detail
            )
        case FailureKind.ENDED:
            return Message("{code} ended the Python process", code=code)
        case FailureKind.CRASHED if detail:
            return Message("{code} crashed Python ({signal})", code=code, signal=detail)
        case FailureKind.CRASHED:
            return Message("{code} crashed Python", code=code)
        case FailureKind.GARBLED:
            return Message("{code} wrote to or closed a file that belongs to the grader", code=code)
        case FailureKind.NOT_PLAIN if detail:
            return Message(
                "{code} gave an object of type {type}, which cannot be graded",
                code=code,
                type=detail,
            )
        case FailureKind.NOT_PLAIN:
            return Message("{code} gave a value that cannot be graded", code=code)
    return ""


def _passed_limit(code: Words, failure: Failure) -> Words:
    limit = failure.limit
    match failure.kind:
        case FailureKind.TIME if failure.stuck_at:
            return Message(
                "{code} ran out of time (the limit is {limit} s) at {place}",
                code=code,
                limit=limit,
                place=failure.stuck_at.words,
            )
        case FailureKind.TIME:
            return Message(
                "{code} ran out of time (the limit is {limit} s)", code=code, limit=limit
            )
        case FailureKind.TOTAL_TIME:
            return Message(
                "{code} ran out of time (all the code together may take {limit} s)",
                code=code,
                limit=limit,
            )
        case FailureKind.NO_TIME_LEFT:
            return Message(
                "{code} could not run, as the submission had used up its time ({limit} s)",
                code=code,
                limit=limit,
            )
        case FailureKind.MEMORY:
            return Message("{code} used more than {limit} MB of memory", code=code, limit=limit)
        case FailureKind.OUTPUT:
            return Message("{code} printed more than {limit} MB", code=code, limit=limit)
        case FailureKind.DISK:
            return Message("{code} wrote more than {limit} MB to files", code=code, limit=limit)
        case FailureKind.FILES:
            return Message("{code} made or opened too many files", code=code)
        case FailureKind.THREADS:
            return Message("{code} started more than {limit} threads", code=code, limit=limit)
        case FailureKind.PROCESSES:
            return Message("{code} tried to start another process, which is not allowed", code=code)
        case FailureKind.RESULT:
            return Message(
                "{code} produced a far larger value than the question asks for", code=code
            )
    return ""
