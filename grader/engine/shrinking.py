"""Have Hypothesis shrink a failing case. That never changes a verdict."""

import contextlib
from collections.abc import Iterable

import hypothesis
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.errors import HypothesisException

from grader.authoring.checks import Check
from grader.authoring.declaring import Hooks
from grader.course.assignment import Assignment
from grader.engine.cases import Case
from grader.engine.drawing import SETTINGS, CaseSource, simplicity
from grader.engine.local import Reference
from grader.engine.recording import record
from grader.engine.replay import PluginFailure, replay
from grader.engine.transcript import Runner
from grader.model.errors import AuthorError, GraderError

MAX_TRIES = 150


class _Fails(Exception):
    """Tells Hypothesis that a case fails as the first one did."""


class _OutOfTries(BaseException):
    """Not an Exception, so that Hypothesis lets it through at once."""


class NeedsReference(GraderError):
    """A strategy has asked for the reference where there is none."""


def without_reference(assignment: Assignment) -> Hooks:
    def refuse(*_: object) -> list[object]:
        raise NeedsReference

    return Hooks(assignment.hooks, refuse)


class _StartingPoint(InMemoryExampleDatabase):
    """Hands Hypothesis one example, as one that is not shrunk yet."""

    def __init__(self, choices: bytes) -> None:
        super().__init__()
        self._choices = choices

    def fetch(self, key: bytes) -> Iterable[bytes]:
        return [self._choices] if key.endswith(b".secondary") else []


def shrink(
    assignment: Assignment, check: Check, failure: PluginFailure, runner: Runner
) -> PluginFailure:
    """The simplest failure of the same sort that a few tries find, starting from this one.

    Without the solutions, only a check that needs no reference can be shrunk.
    """
    start = failure.case
    reference = Reference(assignment) if assignment.has_solutions else None
    if not (start and start.choices) or (not reference and "reference" in check.parameters):
        return failure
    found = {simplicity(start): failure}
    tried = {tuple(start.inputs.values()): True}

    def fails(case: Case) -> bool:
        if (inputs := tuple(case.inputs.values())) not in tried:
            if len(tried) > MAX_TRIES:
                raise _OutOfTries
            tried[inputs] = fails_alike(case)
        return tried[inputs]

    def fails_alike(case: Case) -> bool:
        if reference:
            case = record(assignment, check, case, reference).case
        again = replay(assignment, check, [case], runner)
        if again and again.error.ends_case:
            raise _OutOfTries
        is_alike = again is not None and _sort(again) == _sort(failure)
        if again and is_alike:
            found.setdefault(simplicity(case), again)
        return is_alike

    group = check.groups[start.group]
    source = CaseSource.of(
        check, start.group, reference.hooks if reference else lambda: without_reference(assignment)
    )
    may_be_small = not group.edge and any(
        each.small and each.strategy == group.strategy for each in check.groups
    )
    phases = [hypothesis.Phase.reuse, hypothesis.Phase.generate, hypothesis.Phase.shrink]
    database = _StartingPoint(source.unshrunk() + start.choices)

    # In this order, since `seed` turns the database off.
    @hypothesis.settings(
        SETTINGS, database=database, phases=phases, max_examples=10, report_multiple_bugs=False
    )
    @hypothesis.seed(0)
    @hypothesis.given(source.strategy(start.entropy, shrinking=True, may_be_small=may_be_small))
    def passes(case: Case) -> None:
        if fails(case):
            raise _Fails

    with contextlib.suppress(_Fails, _OutOfTries, HypothesisException, AuthorError, NeedsReference):
        passes()
    return found[min(found)]


def _sort(failure: PluginFailure) -> tuple[object, ...]:
    return failure.problem.kind, failure.error.part
