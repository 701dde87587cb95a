"""Failures that stop a command. A student's failure is a verdict, never one of these."""


class GraderError(Exception):
    """The command cannot run. The message names the cause; the exit status is 2."""


class CourseError(GraderError):
    """A fault in grader.yaml, a spec or a reference."""


class SandboxError(GraderError):
    """Student code cannot be confined on this host."""
