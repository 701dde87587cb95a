"""An automated exercise grader. These names are what a course's references import."""

from grader.authoring import alternative, cases, data, examples, follows, mistake, plot, rule

__all__ = ["alternative", "cases", "data", "examples", "follows", "mistake", "plot", "rule"]
