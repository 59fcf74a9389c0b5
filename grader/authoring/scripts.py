"""Declare how an assignment's stand-alone script is run and checked. See docs/scripts.md."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from grader.authoring.draw import Inputs
from grader.authoring.hooks import Hooks


class DataSet:
    def __init__(
        self,
        description: str,
        strategy: Callable[..., Inputs],
        *,
        spares: int = 0,
        harsh: bool = False,
        **options: Any,
    ) -> None:
        """One run of the script, on `strategy(draw, **options)`. The description must be unique.

        `spares` more are drawn alike, to stand in when a run is `Unlucky` or raises an exception.
        On `harsh` data a right script may fail, so the run gets little time and no comment.
        """
        self.description = description
        self.strategy = strategy
        self.spares = spares
        self.harsh = harsh
        self.options = options


@dataclass(frozen=True, eq=False)
class ScriptCheck:
    id: str
    title: str
    subject: str
    points: int
    data: Sequence[DataSet]
    body: Callable[..., None]
    parameters: list[str]


def script_check(
    subject: str, *, points: int, on: Sequence[DataSet]
) -> Callable[[Callable[..., None]], ScriptCheck]:
    """The function's name is the check's id, and its docstring's first line the title.

    It is passed, by name, whichever it asks for of `files` (a `Files`), the data set's inputs, its
    recorded answers and `reference`. Asking for `reference` keeps the script from being graded in
    the student kit. Checks with one `subject` are diagnosed and reported together.
    """

    def declare(body: Callable[..., None]) -> ScriptCheck:
        title = (inspect.getdoc(body) or "").partition("\n")[0].removesuffix(".")
        parameters = list(inspect.signature(body).parameters)
        return ScriptCheck(body.__name__, title, subject, points, on, body, parameters)

    return declare


class Advice(NamedTuple):
    """Told to a script with full marks that fails `check` on `data`. It costs nothing."""

    message: str
    check: ScriptCheck
    data: DataSet


class Script(NamedTuple):
    """An assignment's `script.py` defines one of these as `SCRIPT`."""

    command: str
    """As in "fit.py {rate} X.csv": the input `rate` is filled in, and `X` written to X.csv."""
    outputs: Sequence[str]
    """The files that the checks may read, as patterns such as "model-*.csv"."""
    checks: Sequence[ScriptCheck]
    hooks: Sequence[str]
    """The reference's hooks that are used. Their known mistakes diagnose scripts too."""
    answers: Callable[[Hooks, Inputs], Inputs] = lambda reference, inputs: {}
    """What to record from the reference for each data set."""
    advice: Sequence[Advice] = ()

    @property
    def name(self) -> str:
        return self.command.split()[0]

    @property
    def graded_data(self) -> list[DataSet]:
        return list(dict.fromkeys(data for check in self.checks for data in check.data))

    @property
    def needs_reference(self) -> bool:
        return any("reference" in check.parameters for check in self.checks)
