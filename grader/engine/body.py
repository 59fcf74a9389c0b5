"""Run a check's body on one case."""

import traceback
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from grader.authoring.blocks import failed_part
from grader.authoring.checks import Check
from grader.authoring.expect import least_scale
from grader.course.assignment import describe_bug
from grader.model.errors import AuthorError, GraderError
from grader.model.failures import CheckFailed, UnusableAnswer, WrongAnswer

F = TypeVar("F")
_SMALL_CASE_SCALE = 1e-3
_FROM_BAD_VALUES = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    MemoryError,
    RuntimeError,
    TypeError,
    ValueError,
)


def run_body(
    check: Check,
    values: Mapping[str, Any],
    describe: Callable[[CheckFailed], F],
    small: bool,
    has_loose_answers: Callable[[], bool] = lambda: False,
) -> list[F]:
    """The failures, each as `describe` puts it at that moment. `values` fill the parameters.

    The check has passed this case with the reference. So an exception such as a KeyError comes
    from the student's answers, if the hookspec leaves their structure open. Any other is the
    author's error.
    """
    failures: list[F] = []

    def fail(error: Exception, part: tuple[str, float] | None = None) -> None:
        if isinstance(error, GraderError) or (part and getattr(error, "ends_case", False)):
            raise error
        if isinstance(error, CheckFailed):
            failure = error
        elif failures and isinstance(error, NameError):  # a failed part would have set the name
            failure = WrongAnswer("The rest depends on a part that failed.")
        elif has_loose_answers() and isinstance(error, _FROM_BAD_VALUES):
            failure = UnusableAnswer(_what_stopped(check, error))
        else:
            raise AuthorError(f"The check {check.id} raised {describe_bug(error)}") from error
        failure.part = part
        failures.append(describe(failure))

    scale = least_scale.set(_SMALL_CASE_SCALE if small else 0.0)
    listener = failed_part.set(fail)
    try:
        with np.errstate(all="ignore"):  # a wrong answer can be large enough to overflow
            check.body(**{name: values[name] for name in check.parameters})
    except Exception as error:
        fail(error)
    finally:
        least_scale.reset(scale)
        failed_part.reset(listener)
    return failures


def _what_stopped(check: Check, error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [each.line for each in frames if each.filename == check.body.__code__.co_filename]
    place = f" at `{own[-1]}`" if own and own[-1] else ""
    reason = traceback.format_exception_only(error)[0].partition("\n")[0][:200].rstrip(".")
    question = f" Does it lack {str(error)[:80]}?" if isinstance(error, KeyError) else ""
    return f"The check cannot use your answer. It stopped{place} with {reason}.{question}"
