"""A script's data sets with their recorded answers, as they are stored with the other cases."""

import hashlib
from collections.abc import Iterator
from typing import Any, NoReturn, TypeVar

import msgspec
import numpy as np
from msgspec import Struct

from grader.authoring.draw import Draw, Inputs
from grader.authoring.hooks import Hooks
from grader.authoring.scripts import DataSet, Script
from grader.course.assignment import Assignment, describe_bug
from grader.engine.cases import read_only
from grader.model.errors import AuthorError, GraderError
from grader.submissions.script.finding import declared_script
from grader.submissions.script.mistakes import answers_under, hooks_with, script_mistakes
from grader.values import wire

T = TypeVar("T")
_MAX_REJECTED = 1000


class ScriptCase(Struct, frozen=True):
    inputs: bytes
    answers: bytes
    mistaken: dict[int, bytes]
    """The answers that each mistake changes, by its number. One that fails here is left out."""


class ScriptData(Struct, frozen=True):
    cases: dict[str, list[ScriptCase]]
    """By the data set's description. The retries follow the first."""
    diagnoses: list[str]
    """By the mistake's number."""


def draw_script(assignment: Assignment, seed: int, diagnose: bool = True) -> bytes:
    """The encoded ScriptData, or nothing if the assignment takes no script."""
    if not (script := declared_script(assignment)):
        return b""
    reference = hooks_with(assignment)
    mistakes = script_mistakes(assignment, script) if diagnose else []
    suspects = [hooks_with(assignment, mistake) for mistake in mistakes]
    cases: dict[str, list[ScriptCase]] = {}
    for data in dict.fromkeys([*script.graded_data, *(each.data for each in script.advice)]):
        if data.description in cases:
            raise AuthorError(f"Two data sets of {script.name} are {data.description!r}.")
        drawn = _draw(data, reference, f"{seed} {assignment.id} {script.name} {data.description}")
        cases[data.description] = [
            _record(script, inputs, reference, [] if attempt or data.extreme else suspects)
            for attempt, inputs in enumerate(drawn)
        ]
    return msgspec.msgpack.encode(ScriptData(cases, [each.diagnosis for each in mistakes]))


def _draw(data: DataSet, reference: Hooks, key: str) -> list[Inputs]:
    """The inputs of the data set and its retries."""
    from grader.engine.drawing import CaseSource  # imports Hypothesis

    owner = f"the data set {data.description!r}"
    if data.fixed_seed is None:
        cases = CaseSource(data, 0, None, owner, lambda: reference).draw(key)
        drawn = [case.values() for case in cases]
    else:
        drawn = list(_FixedDraw(data, reference, owner).inputs())
    if data.shuffle:
        rng = np.random.default_rng(list(hashlib.sha256(key.encode()).digest()))
        drawn = [data.shuffle(inputs, rng) for inputs in drawn]
    if len(drawn) < data.count:
        raise AuthorError(f"The strategy of {owner} gives too few different cases.")
    return drawn


def _record(script: Script, drawn: Inputs, reference: Hooks, suspects: list[Hooks]) -> ScriptCase:
    encoded = wire.encode(drawn)
    inputs = read_only(wire.decode(encoded))
    try:
        right = script.answers(reference, inputs)
    except Exception as error:
        raise AuthorError(f"The answers of {script.name} failed: {describe_bug(error)}") from error
    mistaken = {}
    for number, hooks in enumerate(suspects if right else []):
        if (answers := answers_under(hooks, script, inputs)) is not None:
            changed = {n: x for n, x in answers.items() if wire.encode(x) != wire.encode(right[n])}
            mistaken[number] = wire.encode(changed)
    return ScriptCase(encoded, wire.encode(right), mistaken)


class _RejectedError(Exception):
    """The strategy's assumption does not hold."""


class _FixedDraw(Draw):
    """Draws from numpy alone. What Hypothesis chooses can change with its release."""

    def __init__(self, data: DataSet, reference: Hooks, owner: str) -> None:
        self._data = data
        self._owner = owner
        self.small = False
        self.reference = reference
        self.rng = np.random.default_rng(data.fixed_seed)

    def inputs(self) -> Iterator[Inputs]:
        assert self._data.strategy
        wanted = self._data.count
        for _ in range(wanted + _MAX_REJECTED):
            try:
                yield self._data.strategy(self, **self._data.options)
            except _RejectedError:
                continue
            except GraderError:
                raise
            except Exception as error:
                message = f"The strategy of {self._owner} failed: {describe_bug(error)}"
                raise AuthorError(message) from error
            if not (wanted := wanted - 1):
                return

    def __call__(self, strategy: Any) -> NoReturn:
        raise AuthorError(f"With a fixed_seed, {self._owner} cannot draw from Hypothesis.")

    def size(self, low: int, high: int) -> int:
        return int(self.rng.integers(low, high + 1))

    def choice(self, *options: T) -> T:
        return options[self.size(0, len(options) - 1)]

    def assume(self, condition: bool | np.bool_) -> None:
        if not condition:
            raise _RejectedError
