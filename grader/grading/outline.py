"""The public side of an assignment, as reading a submission needs it."""

from grader.course.variants import exact
from grader.intake.submission import Submission, read_submission
from grader.intake.unpack import Unpacked
from grader.questions import TYPES
from grader.questions.derivation import DerivationQuestion
from grader.questions.value import DataQuestion
from grader.questions.written import WrittenQuestion
from grader.spec import Assignment

_GIVEN = "the course's own code"


class Outline:
    """What finding answers needs to know of an assignment. Build it once for a class."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.questions = {name: TYPES[part.type](part) for name, part in assignment.parts.items()}
        self.starters = {name: getattr(q, "starter", ()) for name, q in self.questions.items()}
        self.nested = {name for name, q in self.questions.items() if isinstance(q, DataQuestion)}
        self.prose = {
            name
            for name, question in self.questions.items()
            if isinstance(question, DerivationQuestion | WrittenQuestion)
        }
        given = "\n".join(dict.fromkeys(e.given for e in assignment.exercises if e.given))
        self.given = {_GIVEN: given} if given else {}
        # Fixed data is public. With it, a reference runs as a submission just as it stands.
        self.data = {
            exercise.id: {name: exact(value) for name, value in exercise.data.items()}
            for exercise in assignment.exercises
            if not exercise.variants
        }

    def read(self, unpacked: Unpacked) -> Submission:
        return read_submission(unpacked, self.questions, self.nested, self.prose)
