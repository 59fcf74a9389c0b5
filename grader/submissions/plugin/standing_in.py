"""The reference in place of a student's wrong helper, to see whether its caller is right."""

import numpy as np

from grader.course.assignment import Assignment
from grader.diagnosis.slips import line_budget
from grader.engine.local import Reference
from grader.model.failures import WrongAnswer
from grader.sandbox.protocol import Batch, Problem, Reply
from grader.values import wire
from grader.values.hooks import Hook
from grader.values.kind import Scope

_MAX_CALLS = 3000
_MAX_BYTES = 8000
_MAX_COUNT = 1000
_MAX_LINES = 300_000
_REFUSED = Reply(problem=Problem("error", "The reference does not take this call."))


def can_stand_in(hook: Hook) -> bool:
    """One without parameters would simply hand over its answer."""
    return hook.is_stateless and bool(hook.parameters) and not hook.target.updated


class StandIn:
    """The student's code chooses the arguments, so the reference takes only modest ones that fit
    the hookspec, and only so many. It runs in the judge."""

    def __init__(self, assignment: Assignment) -> None:
        self.refusals = 0
        """Calls that were left to the student's own helper. An experiment with one is void."""
        self._hooks = assignment.hooks
        self._reference = Reference(assignment)
        self._calls = iter(range(_MAX_CALLS))
        self._lines = iter(range(_MAX_LINES))

    def answer(self, name: str, call: bytes) -> Reply:
        reply = _REFUSED
        if next(self._calls, None) is not None and (conformed := self._conformed(name, call)):
            with line_budget(self._lines):
                (reply,) = self._reference.run(Batch(self._hooks[name].target, [conformed]))
        self.refusals += reply.problem is not None
        return _REFUSED if reply.problem else reply

    def _conformed(self, name: str, call: bytes) -> bytes | None:
        hook = self._hooks[name]
        try:
            given = wire.decode(call[:_MAX_BYTES])
            scope = Scope(hook.sizes(given))
            arguments = [k.conform(x, "", scope) for k, x in zip(hook.inputs, given, strict=True)]
        except (WrongAnswer, ValueError, TypeError, AttributeError):
            return None
        counts = (x for x in arguments if type(x) is int or getattr(x, "dtype", "") == "int64")
        is_modest = all(np.all(abs(each) <= _MAX_COUNT) for each in counts)
        return wire.encode(arguments) if is_modest else None
