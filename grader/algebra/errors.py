"""What can go wrong with typed mathematics, and the counter that bounds all work."""

from collections.abc import Hashable

from grader.messages import Message, Words


class AlgebraError(ValueError):
    """The text could not be read. `words_of` gives what a student is told."""

    def __init__(self, reason: Words, at: int | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.at = at  # offset in the cleaned text; `Source.place` adds it to the message
        self._anchored = False

    def anchor(self, start: int) -> None:
        """Counts `at` from the start of the text, if it still counts from that of an excerpt."""
        if self.at is not None and not self._anchored:
            self.at += start
        self._anchored = True


class AmbiguousError(AlgebraError):
    """The text has two readings, so a person must decide."""


class UnsupportedError(AmbiguousError):
    """The text may be sound mathematics, but of a kind that only a person can check."""


class UnknownNameError(AlgebraError):
    """A name is neither given nor defined."""


class UnknownWordError(UnknownNameError, UnsupportedError):
    """An unknown name that may be a function or a notation, such as `erf`."""


class ShapeError(AlgebraError):
    """The text was read, and its sizes do not fit together."""

    def __init__(self, reason: Words, at: int, clash: Hashable = None) -> None:
        super().__init__(reason, at)
        self.clash = clash or reason  # equal for errors that are the same mistake


class TooLargeError(AlgebraError):
    """A stated limit was passed."""


class Budget:
    """Counts work instead of timing it, so that load cannot change a verdict."""

    __slots__ = ("left",)

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooLargeError(Message("This is too large to work out."))
