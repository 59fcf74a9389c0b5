"""All that an assignment's hookspecs, checks and mistakes import. See docs/authors.md."""

from grader.authoring.checks import cases, check
from grader.authoring.draw import Draw, Inputs, Range
from grader.authoring.expect import diagnosing, expect, expect_close, expect_equal
from grader.authoring.hooks import Hooks, hookspec
from grader.authoring.mistakes import Mistake, mistake
from grader.authoring.questions import question
from grader.values.arrays import Floats, Ints
from grader.values.wire import Seed

__all__ = [
    "Draw",
    "Floats",
    "Hooks",
    "Inputs",
    "Ints",
    "Mistake",
    "Range",
    "Seed",
    "cases",
    "check",
    "diagnosing",
    "expect",
    "expect_close",
    "expect_equal",
    "hookspec",
    "mistake",
    "question",
]
