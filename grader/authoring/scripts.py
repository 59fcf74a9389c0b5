"""Declare how an assignment's stand-alone script is run and checked. See docs/scripts.md."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.authoring.checks import Check
from grader.authoring.draw import Inputs
from grader.authoring.grouping import Group
from grader.authoring.hooks import Hooks
from grader.model.result import Points


class DataSet(Group):
    """The inputs of one run of the script, from `strategy(draw, **options)`."""

    def __init__(
        self,
        description: str,
        strategy: Callable[..., Inputs],
        *,
        retries: int = 0,
        extreme: bool = False,
        edge: str | None = None,
        share: float | None = None,
        **options: Any,
    ) -> None:
        """The description must be unique. `edge` and `share` are as for `cases`.

        `retries` more are drawn alike, to stand in when a run is `Unlucky` or raises an exception.
        On `extreme` data a right script may fail, so the run gets little time and no comment.
        """
        super().__init__(strategy, 1 + retries, options, edge=edge, share=share)
        self.description = description
        self.retries = retries
        self.extreme = extreme


def script_check(
    subject: str, *, points: Points, on: Sequence[DataSet]
) -> Callable[[Callable[..., None]], Check]:
    """Declares a check of a script's files. Its id and title come as in `check`.

    It is passed, by name, whichever it asks for of `files` (a `Files`), the data set's inputs, its
    recorded answers and `reference`. Asking for `reference` keeps the script from being graded in
    the student kit. Checks with one `subject` are diagnosed and reported together.
    """
    return lambda body: Check(body, points, on, subject=subject)


def data_sets(check: Check) -> list[DataSet]:
    return [group for group in check.groups if isinstance(group, DataSet)]


class Advice(NamedTuple):
    """Told to a script with full marks that fails `check` on `data`. It costs nothing."""

    message: str
    check: Check
    data: DataSet


class Script(NamedTuple):
    """An assignment's `script.py` defines one of these as `SCRIPT`."""

    command: str
    """As in "fit.py {rate} X.csv": the input `rate` is filled in, and `X` written to X.csv."""
    outputs: Sequence[str]
    """The files that the checks may read, as patterns such as "model-*.csv"."""
    checks: Sequence[Check]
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
        return list(dict.fromkeys(data for check in self.checks for data in data_sets(check)))

    @property
    def needs_reference(self) -> bool:
        return any("reference" in check.parameters for check in self.checks)
