"""Draw the inputs of a script's data set."""

import hashlib
from collections.abc import Iterator
from typing import Any, NoReturn, TypeVar

import numpy as np

from grader.authoring.declaring import Hooks
from grader.authoring.draw import Draw, Inputs
from grader.authoring.scripts import DataSet
from grader.course.assignment import describe_bug
from grader.model.errors import AuthorError, GraderError

T = TypeVar("T")
_MAX_REJECTED = 1000


def draw_inputs(data: DataSet, reference: Hooks, key: str) -> list[Inputs]:
    """The inputs of the data set and its retries. `key` holds the course's seed."""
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
    if data.on_retry:
        drawn[1:] = [data.on_retry(inputs, n) for n, inputs in enumerate(drawn[1:], start=1)]
    if len(drawn) < data.count:
        raise AuthorError(f"The strategy of {owner} gives too few different cases.")
    return drawn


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
