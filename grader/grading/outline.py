"""The public side of an assignment, as reading a submission needs it."""

import ast
import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from grader.course.variants import exact
from grader.intake.course_copies import find_copies
from grader.intake.places import GIVEN
from grader.intake.submission import Submission, read_submission
from grader.intake.unpack import WORK_FILE, Unpacked
from grader.questions import question_for
from grader.questions.interface import Layout
from grader.spec import Assignment, Text


class Outline:
    """What finding answers needs to know of an assignment. Build it once for a class."""

    def __init__(self, assignment: Assignment, has_prompts: bool = True) -> None:
        """The self-check's copy of the assignment has no prompts."""
        self.assignment, self.has_prompts = assignment, has_prompts
        self.questions = {name: question_for(part) for name, part in assignment.parts.items()}
        self.modules = {module for q in self.questions.values() for module in q.modules}
        # These are answered by a name in a program, not by whole files.
        self.named_questions = {name: q for name, q in self.questions.items() if not q.modules}
        self.starters = {name: ast.parse(q.starter).body for name, q in self.questions.items()}
        self.nested = {name for name, q in self.questions.items() if q.LAYOUT is Layout.NESTED}
        self.prose = {name for name, q in self.questions.items() if q.LAYOUT is Layout.TEXT}
        given = "\n".join(dict.fromkeys(e.given for e in assignment.exercises if e.given))
        self.given = {GIVEN: given} if given else {}
        # Fixed data is public. With it, a reference runs as a submission just as it stands.
        self.data = {
            exercise.id: {name: exact(value) for name, value in exercise.data.items()}
            for exercise in assignment.exercises
            if not exercise.variants
        }

    @cached_property
    def course_names(self) -> frozenset[str]:
        """The parts, and every word of the code that the course gives."""
        starters = (question.starter for question in self.questions.values())
        code = "\n".join([*self.given.values(), *starters])
        return frozenset([*self.questions, *re.findall(r"\w+", code)])

    @cached_property
    def wording(self) -> str:
        """Every prompt, in every language."""
        prompts: list[Text] = [exercise.prompt for exercise in self.assignment.exercises]
        prompts += (part.prompt for part in self.assignment.parts.values())
        return "\n".join(p if isinstance(p, str) else "\n".join(p.values()) for p in prompts)

    def read(
        self, unpacked: Unpacked, provided: Mapping[str, str], language: str = ""
    ) -> Submission:
        """`provided` fingerprints the course's files. Only an edited copy replaces one.

        `language` is the student's, which suggests the encoding of a file that is not Unicode.
        """
        copies = find_copies(unpacked.files, provided)
        replaced = copies.unchanged | copies.unexplained
        own = {name: content for name, content in unpacked.files.items() if name not in replaced}
        submission = read_submission(
            replace(unpacked, files=own),
            self.questions,
            self.nested,
            self.prose,
            (language, self.assignment.language),
        )
        for name in copies.edited.keys() & provided.keys() & submission.files.keys():
            for program in submission.programs:  # as the course's file lies beside each
                beside = posixpath.join(posixpath.dirname(program.name), name)
                submission.files.setdefault(beside, submission.files[name])
        differing = (*copies.edited.values(), *copies.unexplained.values())
        submission.differing = {name for name in differing if not WORK_FILE.search(name)}
        return submission
