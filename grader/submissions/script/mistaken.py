"""The known mistakes that a script can make, put into the reference."""

import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

from grader.authoring.declaring import Hooks
from grader.authoring.direct import direct_hooks
from grader.authoring.draw import Inputs
from grader.authoring.mistakes import Mistake
from grader.authoring.scripts import Script
from grader.course.assignment import Assignment
from grader.course.solutions import known_mistakes, reference_functions


def script_mistakes(assignment: Assignment, script: Script) -> list[Mistake]:
    """Those of script_mistakes.py come first, so that their words win over a hook's."""
    return [each for each in _catalogue(assignment) if each.hook in script.hooks]


def hooks_with(assignment: Assignment, *mistakes: Mistake) -> Hooks:
    """The reference's hooks, with these mistakes in their places."""
    functions = _reference(assignment) | {each.hook: each.function for each in mistakes}
    return direct_hooks(assignment.hooks.values(), functions)


def answers_under(hooks: Hooks, script: Script, inputs: Inputs) -> Inputs | None:
    """What would be recorded if these hooks were right. None if they give no answer."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return script.answers(hooks, inputs)
    except Exception:  # a mistake may do anything
        return None


@cache
def _catalogue(assignment: Assignment) -> list[Mistake]:
    found = known_mistakes(assignment, ("script_mistakes.py",)) + known_mistakes(assignment)
    return [each for each in found if each.diagnosis]


@cache
def _reference(assignment: Assignment) -> dict[str, Callable[..., Any]]:
    return reference_functions(assignment)
