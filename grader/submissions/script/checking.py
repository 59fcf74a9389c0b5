"""Run one check on a script's files. The verdict comes from here and nowhere else."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

from grader.authoring.draw import Inputs
from grader.authoring.expect import WrongAnswer
from grader.authoring.outputs import NoOutput, Unlucky
from grader.authoring.scripts import DataSet, ScriptCheck
from grader.course.assignment import describe_bug
from grader.model.errors import AuthorError
from grader.submissions.script.running import Run, Runner

Standard = Callable[[Run], Inputs]
"""What a run is held to: the recorded answers and `reference`, right or mistaken."""


class Failure(NamedTuple):
    run: Run
    wrong: WrongAnswer

    @property
    def may_be_luck(self) -> bool:
        raised = self.run.stop is not None and self.run.stop.status == "error"
        return isinstance(self.wrong, Unlucky) or (isinstance(self.wrong, NoOutput) and raised)


def verdict(check: ScriptCheck, runner: Runner, standard: Standard) -> Failure | None:
    """The failure on the first data set that has one."""
    return next(
        filter(None, (verdict_on(data, check, runner, standard) for data in check.data)), None
    )


def verdict_on(
    data: DataSet, check: ScriptCheck, runner: Runner, standard: Standard
) -> Failure | None:
    unlucky = []
    for attempt in range(1 + data.spares):
        failure = judge_run(runner.run(data, attempt), check, standard)
        if failure is None or not failure.may_be_luck:
            return failure
        unlucky.append(failure)
    return unlucky[0]


def judge_run(run: Run, check: ScriptCheck, standard: Standard) -> Failure | None:
    values = run.inputs | standard(run) | {"files": run.files}
    try:
        with warnings.catch_warnings(action="ignore"):  # a file can hold any number
            check.body(**{name: values[name] for name in check.parameters})
    except WrongAnswer as wrong:
        return Failure(run, wrong)
    except Exception as error:
        raise AuthorError(f"The check {check.id} raised {describe_bug(error)}") from error
    return None
