"""Recognise a script's mistake: with that mistake made in the reference too, the checks pass."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from grader.authoring.checks import Check
from grader.authoring.draw import Inputs
from grader.authoring.hooks import Hooks
from grader.authoring.outputs import NoOutput, wants_diagnosis
from grader.authoring.scripts import data_sets
from grader.course.assignment import Assignment
from grader.model.errors import AuthorError
from grader.submissions.script.checking import ScriptFailure, Standard, judge_run
from grader.submissions.script.data import mistaken_hooks
from grader.submissions.script.running import Run, ScriptRunner
from grader.values import wire

INPUT_IGNORED = (
    "You write the same numbers whatever the data. Read the files that the command line names."
)
FirstFailures = dict[Check, ScriptFailure | None]


def diagnose(
    assignment: Assignment, runner: ScriptRunner, verdicts: FirstFailures
) -> dict[Check, str]:
    """For the checks of one subject: what they say themselves, or else a known mistake."""
    failed = {check: failure for check, failure in verdicts.items() if failure}
    written = {c: f for c, f in failed.items() if not isinstance(f.error, NoOutput)}
    found = {check: each.error.diagnosis for check, each in failed.items()}
    found |= _known_mistake(assignment, runner, verdicts)
    for check, failure in written.items():
        if not found[check] and _ignores_input(check, failure, runner):
            found[check] = INPUT_IGNORED
    return {check: diagnosis for check, diagnosis in found.items() if diagnosis}


def _known_mistake(
    assignment: Assignment, runner: ScriptRunner, verdicts: FirstFailures
) -> dict[Check, str]:
    failures = {c: f for c, f in verdicts.items() if f and not isinstance(f.error, NoOutput)}
    if all(failure.error.diagnosis for failure in failures.values()):
        return {}
    matches = [
        (diagnosis, standard, explained)
        for diagnosis, standard in _suspects(assignment, runner)
        if (explained := _explained(failures, standard))
    ]
    if len({diagnosis for diagnosis, _, _ in matches}) > 1:
        # Those that the other data sets cannot tell apart are one mistake, made in different hooks.
        matches.sort(key=lambda match: _misfits(verdicts, runner, match[1]))
    return dict.fromkeys(matches[0][2], matches[0][0]) if matches else {}


def _suspects(assignment: Assignment, runner: ScriptRunner) -> Iterator[tuple[str, Standard]]:
    if runner.script.needs_reference:
        for number, (diagnosis, hooks) in enumerate(mistaken_hooks(assignment, runner.script)):
            yield diagnosis, partial(_mistaken, number, hooks)
    else:
        for number, diagnosis in enumerate(runner.stored.diagnoses):
            yield diagnosis, partial(_mistaken, number, None)


def _mistaken(number: int, hooks: Hooks | None, run: Run) -> Inputs:
    changed = run.case.mistaken.get(number)
    return run.answers | (wire.decode(changed) if changed else {}) | {"reference": hooks}


def _explained(failures: dict[Check, ScriptFailure], standard: Standard) -> list[Check]:
    """The failures that go away under this standard, unless another stays unexplained.

    A failure that its check has diagnosed may stay: it is a second mistake.
    """
    explained = []
    for check, failure in failures.items():
        if _fits(failure.run, check, standard, failure):
            explained.append(check)
        elif not failure.error.diagnosis:
            return []
    return explained


def _misfits(checks: Iterable[Check], runner: ScriptRunner, standard: Standard) -> int:
    """On how many of all the data sets the script does not behave so."""
    return sum(
        not _fits(runner.run(d), check, standard) for check in checks for d in data_sets(check)
    )


def _fits(run: Run, check: Check, standard: Standard, before: ScriptFailure | None = None) -> bool:
    """A mistake often ends in bad luck, so that fits too if it strikes after the first failure."""
    token = wants_diagnosis.set(False)
    try:
        failure = next(iter(judge_run(run, check, standard)), None)
    except AuthorError:  # a mistaken hook may do anything
        return False
    finally:
        wants_diagnosis.reset(token)
    if failure is None:
        return True
    same_place = before is not None and np.array_equal(failure.error.actual, before.error.actual)
    return failure.may_be_luck and not same_place


def _ignores_input(check: Check, failure: ScriptFailure, runner: ScriptRunner) -> bool:
    """Whether all that it wrote is the same on another data set, given the same random numbers."""
    if failure.run.stop:
        return False
    others = [
        data for data in data_sets(check) if data is not failure.run.data and not data.extreme
    ]
    runs = (runner.run(data, min(failure.run.attempt, data.retries)) for data in others)
    return any(run.contents == failure.run.contents for run in runs)
