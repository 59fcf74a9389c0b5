"""Look for a smaller failing case than the stored one. It never changes a verdict."""

import contextlib
import random

import hypothesis
from hypothesis.errors import HypothesisException

from grader.authoring.checks import Check
from grader.course.assignment import Assignment
from grader.engine.drawing import SETTINGS, Drawn, record, simplicity, strategy
from grader.engine.local import Reference
from grader.engine.replay import Failure, Runner, replay
from grader.model.errors import AuthorError

MAX_TRIES = 40


class _OutOfTries(BaseException):
    """Not an Exception, so that Hypothesis lets it through at once."""


def shrink(assignment: Assignment, check: Check, failure: Failure, runner: Runner) -> Failure:
    reference = Reference(assignment)
    group = failure.case.group
    failures, tries = [failure], 0

    def fails(drawn: Drawn) -> bool:
        nonlocal tries
        tries += 1
        if tries > MAX_TRIES:
            raise _OutOfTries
        case = record(assignment, check, group, drawn, reference).case
        found = replay(assignment, check, [case], runner)
        if found and found.problem.status in ("timeout", "crashed"):
            raise _OutOfTries
        if found and found.problem.kind == failure.problem.kind:
            failures.append(found)
        return found is failures[-1]

    phases = [hypothesis.Phase.generate, hypothesis.Phase.shrink]
    settings = hypothesis.settings(SETTINGS, phases=phases, max_examples=MAX_TRIES)
    # These draws owe nothing to the stored cases' seed, which may be private.
    candidates = strategy(check, group, 0, reference, shrinking=True)
    with contextlib.suppress(_OutOfTries, HypothesisException, AuthorError):
        hypothesis.find(candidates, fails, settings=settings, random=random.Random(0))
    return min(failures, key=lambda each: simplicity(each.case))
