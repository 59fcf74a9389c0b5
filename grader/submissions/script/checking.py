"""Run one check on a script's files."""

import warnings
from collections.abc import Callable
from typing import NamedTuple, cast

from grader.authoring.checks import Check
from grader.authoring.draw import Inputs
from grader.authoring.outputs import NoOutput, Unlucky
from grader.authoring.scripts import DataSet
from grader.engine.running import run_body
from grader.model.failures import WrongAnswer
from grader.submissions.script.running import Run, ScriptRunner

Standard = Callable[[Run], Inputs]
"""What a run is held to: the recorded answers and `reference`, right or mistaken."""


class ScriptFailure(NamedTuple):
    """A script's failure on one run."""

    run: Run
    error: WrongAnswer

    @property
    def may_be_luck(self) -> bool:
        raised = self.run.stop is not None and self.run.stop.status == "error"
        return isinstance(self.error, Unlucky) or (isinstance(self.error, NoOutput) and raised)


def failures_on(
    data: DataSet, check: Check, runner: ScriptRunner, standard: Standard
) -> list[ScriptFailure]:
    """Bad luck counts only if it strikes on every retry too."""
    unlucky = []
    for attempt in range(1 + data.retries):
        failures = judge_run(runner.run(data, attempt), check, standard)
        if not any(failure.may_be_luck for failure in failures):
            return failures
        unlucky.append(failures)
    return unlucky[0]


def judge_run(run: Run, check: Check, standard: Standard) -> list[ScriptFailure]:
    values = run.inputs | standard(run) | {"files": run.files}
    with warnings.catch_warnings(action="ignore"):  # a file can hold any number
        return run_body(
            check, values, lambda error: ScriptFailure(run, cast(WrongAnswer, error)), False
        )
