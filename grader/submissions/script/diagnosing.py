"""Recognise a script's mistake: with that mistake made in the reference too, the checks pass."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from grader.authoring.draw import Inputs
from grader.authoring.hooks import Hooks
from grader.authoring.outputs import NoOutput, wants_diagnosis
from grader.authoring.scripts import ScriptCheck
from grader.course.assignment import Assignment
from grader.model.errors import AuthorError
from grader.submissions.script.checking import Failure, Standard, judge_run
from grader.submissions.script.data import mistaken_hooks
from grader.submissions.script.running import Run, Runner
from grader.values import wire

INPUT_IGNORED = (
    "You write the same numbers whatever the data. Read the files that the command line names."
)
Verdicts = dict[ScriptCheck, Failure | None]


def diagnose(assignment: Assignment, runner: Runner, verdicts: Verdicts) -> dict[ScriptCheck, str]:
    """For the checks of one subject: what they say themselves, or else a known mistake."""
    failed = {check: failure for check, failure in verdicts.items() if failure}
    written = {c: f for c, f in failed.items() if not isinstance(f.wrong, NoOutput)}
    found = {check: each.wrong.diagnosis for check, each in failed.items()}
    found |= _known_mistake(assignment, runner, verdicts)
    for check, failure in written.items():
        if not found[check] and _ignores_input(check, failure, runner):
            found[check] = INPUT_IGNORED
    return {check: diagnosis for check, diagnosis in found.items() if diagnosis}


def _known_mistake(
    assignment: Assignment, runner: Runner, verdicts: Verdicts
) -> dict[ScriptCheck, str]:
    failures = {c: f for c, f in verdicts.items() if f and not isinstance(f.wrong, NoOutput)}
    if all(failure.wrong.diagnosis for failure in failures.values()):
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


def _suspects(assignment: Assignment, runner: Runner) -> Iterator[tuple[str, Standard]]:
    if runner.script.needs_reference:
        for number, (diagnosis, hooks) in enumerate(mistaken_hooks(assignment, runner.script)):
            yield diagnosis, partial(_mistaken, number, hooks)
    else:
        for number, diagnosis in enumerate(runner.stored.diagnoses):
            yield diagnosis, partial(_mistaken, number, None)


def _mistaken(number: int, hooks: Hooks | None, run: Run) -> Inputs:
    changed = run.case.mistaken.get(number)
    return run.answers | (wire.decode(changed) if changed else {}) | {"reference": hooks}


def _explained(failures: dict[ScriptCheck, Failure], standard: Standard) -> list[ScriptCheck]:
    """The failures that go away under this standard, unless another stays unexplained.

    A failure that its check has diagnosed may stay: it is a second mistake.
    """
    explained = []
    for check, failure in failures.items():
        if _fits(failure.run, check, standard, failure):
            explained.append(check)
        elif not failure.wrong.diagnosis:
            return []
    return explained


def _misfits(checks: Iterable[ScriptCheck], runner: Runner, standard: Standard) -> int:
    """On how many of all the data sets the script does not behave so."""
    return sum(not _fits(runner.run(d), check, standard) for check in checks for d in check.data)


def _fits(run: Run, check: ScriptCheck, standard: Standard, before: Failure | None = None) -> bool:
    """A mistake often ends in bad luck, so that fits too if it strikes after the first failure."""
    token = wants_diagnosis.set(False)
    try:
        failure = judge_run(run, check, standard)
    except AuthorError:  # a mistaken hook may do anything
        return False
    finally:
        wants_diagnosis.reset(token)
    if failure is None:
        return True
    same_place = before is not None and np.array_equal(failure.wrong.actual, before.wrong.actual)
    return failure.may_be_luck and not same_place


def _ignores_input(check: ScriptCheck, failure: Failure, runner: Runner) -> bool:
    """Whether all that it wrote is the same on another data set, given the same random numbers."""
    if failure.run.stop:
        return False
    others = [data for data in check.data if data is not failure.run.data and not data.harsh]
    runs = (runner.run(data, min(failure.run.attempt, data.spares)) for data in others)
    return any(run.contents == failure.run.contents for run in runs)
