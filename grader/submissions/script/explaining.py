"""Turn a script's verdicts into the result record's checks and notices."""

import hashlib

import numpy as np

from grader.authoring.checks import Check
from grader.authoring.outputs import NoOutput
from grader.engine.grading import Explanation
from grader.model.result import Counterexample, Notice
from grader.model.text import shell_command
from grader.sandbox.channel import MAX_OUTPUT_BYTES
from grader.submissions.plugin.counterexample import shown
from grader.submissions.script.checking import ScriptFailure
from grader.submissions.script.diagnosing import FirstFailures
from grader.submissions.script.hints import HINTS, NOTHING_WRITTEN, Stop
from grader.submissions.script.running import ScriptRunner


def explain(
    verdicts: FirstFailures, diagnoses: dict[Check, str], runner: ScriptRunner
) -> dict[Check, Explanation]:
    """For the failed checks of one subject.

    They share the subject as their cause, unless a second mistake was recognised among them.
    """
    results: dict[Check, Explanation] = {}
    first = next(iter(diagnoses.values()), None)
    causes: dict[str | None, str] = {}
    for check, failure in verdicts.items():
        if failure is None:
            continue
        result = {"counterexample": _counterexample(failure, runner)}
        if stop := _stop_to_blame(failure):
            hint = HINTS.get(stop.reason)
            results[check] = dict(
                result,
                status=stop.status,
                message=runner.sandbox.text(stop.message),
                diagnosis=hint.text if hint else None,
                location=next(reversed(runner.frames(stop.frames)), None),
                cause=runner.script.name,
                behaviour=runner.sandbox.text(stop.reason) or stop.status,
            )
            continue
        diagnosis = diagnoses.get(check)
        results[check] = dict(
            result,
            status="missing" if isinstance(failure.error, NoOutput) else "failed",
            message=runner.sandbox.text(failure.error.message),
            diagnosis=diagnosis,
            cause=causes.setdefault(
                diagnosis, check.subject if diagnosis in (first, None) else check.id
            ),
            behaviour=_behaviour(failure, diagnosis or first),
        )
    return results


def _stop_to_blame(failure: ScriptFailure) -> Stop | None:
    run = failure.run
    if not isinstance(failure.error, NoOutput):
        return None
    if run.stop is None and not run.files.names:
        return Stop("missing", failure.error.message, [], NOTHING_WRITTEN)
    return run.stop


def unreported_stops(verdicts: FirstFailures, runner: ScriptRunner) -> list[Notice]:
    """An error that no check mentions, since it came after the files or on a replaced run."""
    if any(_stop_to_blame(failure) for failure in verdicts.values() if failure):
        return []
    for run in runner.runs.values():
        if run.stop and not run.data.extreme:
            message = (
                f"{runner.sandbox.text(run.stop.message)}\nThat was on {run.data.description}. "
            )
            message += "It costs no points itself, since only the files count."
            return [Notice(message, next(reversed(runner.frames(run.stop.frames)), None))]
    return []


def _counterexample(failure: ScriptFailure, runner: ScriptRunner) -> Counterexample:
    run, stop = failure.run, _stop_to_blame(failure)
    expected, actual = failure.error.expected, failure.error.actual
    digits = 4 if shown(expected) != shown(actual) else 8
    command = runner.command(run.inputs)
    tables = {name: run.inputs[name[:-4]] for name in command[1:] if name.endswith(".csv")}
    sizes = {name: " by ".join(map(str, table.shape)) for name, table in tables.items()}
    return Counterexample(
        call=runner.sandbox.text(shell_command(["python", *command])),
        inputs={"data": run.data.description} | {k: f"{v} numbers" for k, v in sizes.items()},
        expected=None if expected is None else shown(expected, digits),
        actual=None if actual is None else shown(actual, digits),
        traceback=runner.frames(stop.frames) if stop else [],
        output=runner.sandbox.text(run.output, MAX_OUTPUT_BYTES + 30),
    )


def _behaviour(failure: ScriptFailure, diagnosis: str | None) -> str:
    """Scripts with one diagnosis go together, and so do those that wrote the same wrong numbers."""
    actual = failure.error.actual
    if diagnosis is None and isinstance(actual, np.ndarray):
        summary = f"{failure.run.data.description} {shown(actual, 3)}"
    else:
        summary = diagnosis or failure.error.message
    return hashlib.sha256(ascii(summary).encode()).hexdigest()[:12]
