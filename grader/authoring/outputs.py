"""The files that a script wrote, as its checks see them."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

import numpy as np

from grader.authoring.expect import expect_close
from grader.model.failures import WrongAnswer
from grader.values.arrays import Floats

TOLERANCE = 1e-4
"""Looser than for hooks: scripts write rounded numbers, and some compute in single precision."""

wants_diagnosis: ContextVar[bool] = ContextVar("wants_diagnosis", default=True)
"""Off while the judge tries known mistakes, so that a check can skip a slow diagnosis."""

HEADER = (
    "You lose the first row of each input. The files have no header, so pandas.read_csv needs "
    "header=None."
)
_PANDAS = "You write row or column labels. In pandas, pass header=False and index=False to to_csv."
_MAX_LISTED = 6


class NoOutput(WrongAnswer):
    """A file is absent or empty. If the script stopped early, that is reported instead."""


class Unlucky(WrongAnswer):
    """Chance can do this to a right script, so it counts only if it happens on every spare too."""


class Files:
    def __init__(self, outputs: Mapping[str, Callable[[], Floats]], names: list[str]) -> None:
        """`outputs` reads each output, by its lower-case name. `names` lists every new file."""
        self._outputs = outputs
        self.names = names

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._outputs

    def table(self, name: str, *other_spellings: str) -> Floats:
        """The file's numbers in two dimensions. They may be NaN. Letter case is ignored."""
        for spelling in name, *other_spellings:
            if spelling in self:
                return self._outputs[spelling.lower()]()
        listed = ", ".join(self.names[:_MAX_LISTED]) + ", …" * (len(self.names) > _MAX_LISTED)
        raise NoOutput(f"There is no {name}. Your script wrote {listed or 'no file'}.")

    def table_if_any(self, name: str) -> Floats | None:
        """For a diagnosis, which must not fail over another file."""
        try:
            return self.table(name)
        except WrongAnswer:
            return None

    def vector(self, name: str, *other_spellings: str) -> Floats:
        """The numbers of a file that has one line or one column."""
        table = self.table(name, *other_spellings)
        if 1 not in table.shape:
            message = f"{name} has {_size(table.shape)}. It should be one line or one column."
            raise WrongAnswer(message, actual=table, diagnosis=_labelled(table))
        return table.ravel()


def _labelled(table: Floats) -> str | None:
    edges = table[0], table[:, 0]
    counts_up = any(len(edge) > 2 and (edge == np.arange(len(edge))).all() for edge in edges)
    return _PANDAS if counts_up else None


def _size(shape: tuple[int, ...]) -> str:
    lines = f" in each of {shape[0]} lines" if len(shape) == 2 else ""
    return f"{shape[-1]} number{'s' * (shape[-1] != 1)}{lines}"


def expect_shape(
    table: Floats, shape: tuple[int, ...], name: str, diagnosis: str | None = None
) -> None:
    """`diagnosis` is used unless the table is transposed or carries labels."""
    if table.shape == shape:
        return
    if table.shape == shape[::-1]:
        diagnosis = "Your table is transposed: its rows and columns are swapped."
    elif table.ndim == 2:
        diagnosis = _labelled(table) or diagnosis
    elif table.shape == (shape[0] + 1,) and table[0] == 0:
        diagnosis = _PANDAS
    message = f"{name} has {_size(table.shape)}. It should have {_size(shape)}."
    raise WrongAnswer(message, actual=table, diagnosis=diagnosis)


def agrees(actual: Floats, expected: Any) -> bool:
    """The test that `expect_numbers` makes, for use in a diagnosis."""
    try:
        expect_close(actual, expected, "", rtol=TOLERANCE)
    except (WrongAnswer, ValueError):
        return False
    return bool(actual.shape == np.shape(expected))


def expect_numbers(
    actual: Floats, expected: Floats, what: str, diagnose: Callable[[], str | None] = lambda: None
) -> None:
    """`expect_close` for what was read from a file. `diagnose` is called only on a mismatch."""
    if not np.isfinite(actual).all():
        raise Unlucky(f"There is NaN or infinity in {what}.", expected, actual)
    try:
        expect_close(actual, expected, what, rtol=TOLERANCE)
    except WrongAnswer as wrong:
        if wants_diagnosis.get():
            wrong.diagnosis = _rounded(actual, expected) or diagnose()
        raise


def _rounded(actual: Floats, expected: Floats) -> str | None:
    decimals = next((n for n in range(6) if (actual == actual.round(n)).all()), None)
    if decimals is None or not actual.any() or abs(actual - expected).max() > 10.0**-decimals:
        return None
    kept = f"{decimals} decimals" if decimals else "whole numbers"
    return f"Your values are rounded to {kept}. Write at least ten decimals, as np.savetxt does."
