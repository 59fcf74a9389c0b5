"""The grader. A plugin needs `hookimpl` from here, and a notebook `check` and `experiment`."""

import importlib
from collections.abc import Collection
from types import SimpleNamespace
from typing import Any

import pluggy

PROJECT = "ml_course"

hookimpl = pluggy.HookimplMarker(PROJECT)

__all__ = ["check", "experiment", "hookimpl"]


def check(assignment_id: str, *, only: str | Collection[str] = (), examples: int = 0) -> Any:
    """Grade what this IPython or Jupyter kernel has defined, show the report, return the result.

        grader.check("ID").score
        grader.check("ID", only="a_hook_or_check", examples=1000)

    It does nothing while a handed-in notebook is being graded.
    """
    if not __path__:  # a sandbox hides the rest of this package
        return SimpleNamespace(score=100, max_score=100, checks=[], notices=[])
    inline = importlib.import_module("grader.tools.student.inline")
    return inline.check_kernel(assignment_id, [only] if isinstance(only, str) else only, examples)


def experiment(assignment_id: str) -> None:
    """Run the assignment's experiment on what this kernel has defined, and show its plots.

    It does nothing while a handed-in notebook is being graded.
    """
    if __path__:
        importlib.import_module("grader.tools.student.inline").show_experiment(assignment_id)
