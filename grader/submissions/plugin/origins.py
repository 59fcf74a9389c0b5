"""Run a failing case again, watched, to see where its symptom first arises."""

import contextlib

import numpy as np

from grader.authoring.checks import Check
from grader.course.assignment import Assignment
from grader.diagnosis.answers import parts
from grader.diagnosis.outcomes import Stopped
from grader.engine.replay import PluginFailure, replay
from grader.engine.transcript import exchanges
from grader.model.failures import WrongAnswer
from grader.model.result import Notice
from grader.sandbox.protocol import Symptom, Trace
from grader.submissions.plugin.varying import Budget, Varied
from grader.values import wire
from grader.values.kind import Scope
from grader.values.scalars import Number

_MAX_LINES = 20_000
_MAX_WATCHED_LINES = 3000
_CALLS = 300
_BROADCAST = "A column meets a vector on this line, so numpy makes a square table of every pair."


def traces_of(
    assignment: Assignment, check: Check, failure: PluginFailure, runner: Varied
) -> list[Trace]:
    """Of the last call if that stands alone, or else of the case. `runner` says what to watch."""
    max_lines = _MAX_LINES if runner.variation.watch == "lines" else _MAX_WATCHED_LINES
    watching, last = runner.but(Budget(_CALLS), max_lines=max_lines), failure.exchanges[-1]
    with contextlib.suppress(Stopped):
        if all(each.hook is last.hook for each in failure.exchanges) and last.hook.is_stateless:
            list(exchanges(watching, last.hook, [last.call], seed=0))
        elif failure.case:
            replay(assignment, check, [failure.case], watching)
    return watching.traces


def origin(
    assignment: Assignment, check: Check, failure: PluginFailure, runner: Varied
) -> Notice | None:
    """For an exception, a wrong shape, NaN, a broadcast, or a timeout."""
    problem, plugin = failure.problem, runner.plugin
    shape, symptoms = _wrong_shape(failure), list[Symptom]()
    if problem.status == "timeout" or problem.kind == "MemoryError":
        symptoms = ["loop"]
    elif problem.status == "error":
        symptoms = ["broadcast", "exception"]
    elif failure.wrong:
        symptoms = ["broadcast"]
        if shape is not None or _is_not_finite(failure):
            symptoms.append("not finite" if shape is None else "shape")
    if not symptoms:
        return None
    watching = runner.but(watch="lines" if symptoms == ["loop"] else "values", shape=shape)
    traces = traces_of(assignment, check, failure, watching)
    seen = {symptom: each for trace in traces[::-1] for symptom, each in trace.origins.items()}
    for symptom in filter(seen.__contains__, symptoms):
        place, words = seen[symptom]
        lead = {
            "broadcast": _BROADCAST,
            "exception": "The exception is raised here.",
            "shape": f"The shape {shape} first arises here.",
        }
        for frame in plugin.frames([place]):
            return Notice(f"{lead.get(symptom, '')} {plugin.text(words, 300)}".strip(), frame)
    for frame in plugin.frames(problem.frames)[-1:] if problem.status == "error" else ():
        return Notice("The exception is raised here.", frame)
    return None


def _answer(failure: PluginFailure) -> list[np.ndarray | None]:
    """The numbers in each part of the last answer."""
    last = failure.exchanges[-1]
    return [part.numbers for part in parts(last.reply.value, len(last.hook.parts)) or []]


def _is_not_finite(failure: PluginFailure) -> bool:
    return any(each is not None and not np.isfinite(each).all() for each in _answer(failure))


def _wrong_shape(failure: PluginFailure) -> tuple[int, ...] | None:
    """Of the first part of the answer that does not have the declared one."""
    hook, call = failure.exchanges[-1].hook, failure.exchanges[-1].call
    for kind, numbers in zip(hook.parts, _answer(failure), strict=False):
        if numbers is not None:
            try:
                kind.require_shape(numbers, numbers.shape, "", Scope(hook.sizes(wire.decode(call))))
            except WrongAnswer:
                return numbers.shape
            if isinstance(kind, Number) and numbers.ndim:
                return numbers.shape
    return None
