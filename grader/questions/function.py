"""`type: function`: the student's function is called on cases, in the sandbox."""

import ast

from grader.questions import comparison
from grader.questions.base import Question
from grader.questions.tolerance import Tolerance
from grader.spec import Part


class FunctionQuestion(Question):
    OPTIONS = comparison.TABLE_OPTIONS | {
        "atol": {"description": "Absolute tolerance.", "type": "number", "minimum": 0},
        "rtol": {"description": "Relative tolerance.", "type": "number", "minimum": 0},
        "shape_points": {
            "description": "The part of `points` that the right shape earns by itself.",
            "type": "number",
            "minimum": 0,
        },
        "inputs_unchanged": {
            "description": "Changing an argument costs the values' points, or this many points.",
            "type": ["boolean", "number"],
            "exclusiveMinimum": 0,
        },
        "exact_types": {
            "description": "Nothing stands for another type, as a tuple or a generator for a list.",
            "type": "boolean",
        },
        "starter": {"description": "The code that the handout gives.", "type": "string"},
    }

    def __init__(self, part: Part) -> None:
        super().__init__(part)
        tolerance = Tolerance(self.options.get("atol"), self.options.get("rtol"))
        self.comparison = comparison.Comparison(tolerance, self.options)
        shape_points = self.options.get("shape_points", 0)
        if shape_points and shape_points >= part.points:
            raise ValueError("shape_points must be less than points, of which it is a part.")
        self.shape_share = shape_points / part.points if shape_points else 0.0
        unchanged = self.options.get("inputs_unchanged", False)
        self.watches_inputs = bool(unchanged)
        lost = 1 if unchanged is True or not part.points else unchanged / part.points
        self.share_if_inputs_change = max(self.shape_share, 1 - lost)
        try:
            self.starter = ast.parse(self.options.get("starter", "")).body
        except SyntaxError as error:
            raise ValueError(f"Line {error.lineno} of the starter: {error.msg}.") from None
