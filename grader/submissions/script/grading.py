"""Grade one script: first every verdict, then the explanations."""

from collections.abc import Collection, Iterator

import msgspec
from msgspec.structs import replace

from grader.authoring.scripts import Script, ScriptCheck
from grader.course.assignment import Assignment
from grader.engine.cases import Book
from grader.engine.grading import require_known, summed
from grader.model.errors import UsageError
from grader.model.result import CheckResult, Notice, Result
from grader.model.text import printable
from grader.sandbox.launcher import Launcher
from grader.sandbox.limits import Limits
from grader.submissions.files import Submission
from grader.submissions.script.checking import Standard, verdict, verdict_on
from grader.submissions.script.data import ScriptData, right_hooks
from grader.submissions.script.diagnosing import diagnose
from grader.submissions.script.explaining import explain, passed, unreported_stops
from grader.submissions.script.finding import declared_script
from grader.submissions.script.running import Runner


def can_grade(assignment: Assignment) -> bool:
    script = declared_script(assignment)
    return script is not None and (assignment.has_solutions or not script.needs_reference)


def open_runner(
    submission: Submission,
    entry: str,
    assignment: Assignment,
    book: Book,
    launcher: Launcher,
    limits: Limits,
) -> tuple[Runner, Standard]:
    script = declared_script(assignment)
    assert script
    if not can_grade(assignment):
        raise UsageError(
            f"Judging {script.name} takes the solutions of {assignment.id}, which are not "
            "installed here. Ask the course's staff to grade it, or write it as a plugin: "
            f"grader start {assignment.id}"
        )
    if not book.script:
        raise UsageError(f"The stored cases of {assignment.id} hold no data for {script.name}.")
    stored = msgspec.msgpack.decode(book.script, type=ScriptData)
    live = {"reference": right_hooks(assignment)} if script.needs_reference else {}
    runner = Runner(submission, entry, script, stored, launcher, limits)
    return runner, lambda run: run.answers | live


def grade_script(
    submission: Submission,
    entry: str,
    assignment: Assignment,
    book: Book,
    launcher: Launcher,
    *,
    seed: int | None,
    limits: Limits,
    only: Collection[str] = (),
) -> Result:
    """`entry` is the script's path in the submission."""
    runner, standard = open_runner(submission, entry, assignment, book, launcher, limits)
    checks = select_checks(runner.script, only)
    verdicts = {check: verdict(check, runner, standard) for check in checks}
    seconds = runner.seconds
    notices = unreported_stops(verdicts, runner)
    if not any(verdicts.values()) and not only:
        notices += _advice(runner, standard)
    explained: dict[ScriptCheck, CheckResult] = {}
    for subject in dict.fromkeys(check.subject for check in checks):
        related = {check: each for check, each in verdicts.items() if check.subject == subject}
        explained |= explain(related, diagnose(assignment, runner, related), runner)
    results = [explained.get(check) or passed(check) for check in checks]
    return summed(submission, assignment, results, notices, seed, launcher, seconds)


def _advice(runner: Runner, standard: Standard) -> Iterator[Notice]:
    for advice in runner.script.advice:
        failure = verdict_on(advice.data, advice.check, runner, standard)
        # These runs get little time, so running out of it shows nothing.
        if failure and not (failure.run.stop and failure.run.stop.status == "timeout"):
            yield Notice(advice.message)


def select_checks(script: Script, only: Collection[str]) -> list[ScriptCheck]:
    require_known(only, [check.id for check in script.checks], script.name)
    return [check for check in script.checks if not only or check.id in only]


def better(plugin: Result, script: Result, entry: str) -> Result:
    best = max(plugin, script, key=lambda result: result.score)
    message = (
        f"There is both a plugin, which scores {plugin.score}, and the script {printable(entry)}, "
        f"which scores {script.score}. The better one counts."
    )
    return replace(best, notices=[Notice(message), *best.notices])
