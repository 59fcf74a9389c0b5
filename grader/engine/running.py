"""Run a check's body on one case."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from grader.authoring.blocks import failed_part
from grader.authoring.checks import Check
from grader.authoring.expect import least_scale
from grader.course.assignment import describe_bug
from grader.model.errors import AuthorError, GraderError
from grader.model.failures import CheckFailed, WrongAnswer

F = TypeVar("F")
_SMALL_CASE_SCALE = 1e-3


def run_body(
    check: Check, values: Mapping[str, Any], describe: Callable[[CheckFailed], F], small: bool
) -> list[F]:
    """The failures, each as `describe` puts it at that moment. `values` fill the parameters."""
    failures: list[F] = []
    scale = least_scale.set(_SMALL_CASE_SCALE if small else 0.0)
    listener = failed_part.set(lambda error: failures.append(describe(error)))
    try:
        with np.errstate(all="ignore"):  # a wrong answer can be large enough to overflow
            check.body(**{name: values[name] for name in check.parameters})
    except CheckFailed as error:
        failures.append(describe(error))
    except GraderError:
        raise
    except Exception as error:
        if failures:  # it missed what a failed part should have made
            return [*failures, describe(WrongAnswer("The rest depends on a part that failed."))]
        raise AuthorError(f"The check {check.id} raised {describe_bug(error)}") from error
    finally:
        least_scale.reset(scale)
        failed_part.reset(listener)
    return failures
