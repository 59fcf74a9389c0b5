"""Grade one submission: first every verdict, then the explanations."""

import difflib
from collections.abc import Collection

from msgspec.structs import replace

from grader.authoring.checks import Check
from grader.course.assignment import Assignment
from grader.engine.cases import Book
from grader.engine.replay import Failure, replay
from grader.model.errors import UsageError
from grader.model.result import CheckResult, Notice, Result
from grader.model.text import printable
from grader.sandbox.launcher import Launcher
from grader.sandbox.limits import DEFAULT_LIMITS, Limits
from grader.sandbox.protocol import Problem
from grader.submissions.files import Submission
from grader.submissions.plugin.explaining import Explainer
from grader.submissions.plugin.loading import load_notices
from grader.submissions.plugin.sandboxed import SandboxedPlugin


def grade(
    submission: Submission,
    assignment: Assignment,
    book: Book,
    launcher: Launcher,
    *,
    seed: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    only: Collection[str] = (),
) -> Result:
    plugin = SandboxedPlugin(submission, assignment, launcher, limits)
    try:
        notices = load_notices(plugin.loaded, plugin.frames, plugin.text)
        checks = select_checks(assignment, only)
        verdicts = {check: verdict(assignment, check, book, plugin) for check in checks}
        seconds = plugin.seconds
        plugin.reset_time()
        explainer = Explainer(assignment, book, plugin, verdicts)
        results = [
            replace(_passed(check), score=0, **explainer.explain(check))
            if verdicts[check]
            else _passed(check)
            for check in checks
        ]
    finally:
        plugin.close()
    return summed(submission, assignment, results, notices, seed, launcher, seconds)


def summed(
    submission: Submission,
    assignment: Assignment,
    results: list[CheckResult],
    notices: list[Notice],
    seed: int | None,
    launcher: Launcher,
    seconds: float,
) -> Result:
    return Result(
        assignment=assignment.id,
        title=assignment.title,
        submission=printable(submission.name),
        score=sum(result.score for result in results),
        max_score=sum(result.max_score for result in results),
        seed=seed,
        checks=results,
        notices=notices,
        confinement=launcher.confinement,
        student_seconds=round(seconds, 6),
    )


def verdict(
    assignment: Assignment, check: Check, book: Book, plugin: SandboxedPlugin
) -> Failure | Problem | None:
    """None if the check passes; a bare Problem if one of its hooks could not be called at all."""
    if problem := next(filter(None, map(plugin.unusable, check.hooks)), None):
        return problem
    plugin.reset_time()
    return replay(assignment, check, book.cases[check.id], plugin)


def select_checks(assignment: Assignment, only: Collection[str]) -> list[Check]:
    """The checks with one of these ids, or that use one of these hooks; all if none is given."""
    known = [*assignment.hooks, *(check.id for check in assignment.checks)]
    require_known(only, known, assignment.id)
    return [c for c in assignment.checks if not only or {c.id, *c.hooks} & set(only)]


def require_known(names: Collection[str], known: list[str], owner: str) -> None:
    for name in names:
        if name not in known:
            guesses = ", ".join(difflib.get_close_matches(name, known) or known)
            raise UsageError(f"{owner} has no hook or check {name!r}. Try: {guesses}.")


def _passed(check: Check) -> CheckResult:
    return CheckResult(check.id, check.title, check.hooks, "passed", check.points, check.points)
