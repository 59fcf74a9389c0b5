"""The grading loop, for plugins and scripts alike: first every verdict, then the explanations."""

import difflib
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from msgspec.structs import replace

from grader.authoring.checks import Check, Portion
from grader.engine.verdicts import F, Verdict, judge
from grader.model.errors import UsageError
from grader.model.failures import UnusableAnswer, WrongAnswer
from grader.model.result import CheckResult, Notice, rounded
from grader.sandbox.sandbox import Sandbox

Explanation = dict[str, Any]
"""The fields of a CheckResult that say what went wrong."""

_HIDDEN = "This fails on cases that are kept hidden."


class Work(Protocol[F]):
    """A submission that is ready to be graded."""

    sandbox: Sandbox
    name: str
    """Of the assignment or its script, for messages."""

    @property
    def checks(self) -> Sequence[Check]: ...

    @property
    def student_seconds(self) -> float: ...

    def in_turn(self, checks: Sequence[Check]) -> Iterator[Check]:
        """Yields each check when it may run. One that was short of time can come again."""

    def attempt(self, check: Check, portion: Portion) -> Iterator[F]:
        """Runs the portion's cases, and yields the failures."""

    def explain(self, verdicts: Mapping[Check, Verdict[F]]) -> Mapping[Check, Explanation]:
        """For each check that has a failure."""

    def notices(self, verdicts: Mapping[Check, Verdict[F]]) -> list[Notice]: ...


def verdicts_on(work: Work[F], checks: Sequence[Check]) -> dict[Check, Verdict[F]]:
    verdicts = {check: judge(check, partial(work.attempt, check)) for check in work.in_turn(checks)}
    if any(verdict.failures for verdict in verdicts.values()):
        work.sandbox.require_room()
    return {check: verdicts[check] for check in checks}


def results_of(
    work: Work[F], verdicts: Mapping[Check, Verdict[F]], hide_all: bool = False
) -> tuple[list[CheckResult], list[Notice]]:
    """With `hide_all`, every check is reported as a hidden one is."""
    shown = {check: each for check, each in verdicts.items() if not (check.hidden or hide_all)}
    notices = work.notices(shown) + [Notice(each, None, True) for each in _doubts(work, verdicts)]
    explanations = work.explain(shown)
    results = []
    for check, verdict in verdicts.items():
        score = rounded(check.points * verdict.share)
        result = CheckResult(check.id, check.title, check.hooks, "passed", score, check.points)
        if verdict.failures:
            words = explanations[check] if check in shown else _without_cases(check, verdict)
            when = {"when": f"only on {' or '.join(verdict.edges)}"} if verdict.edges else {}
            result = replace(result, **when | words)
        results.append(result)
    return results, notices


def _doubts(work: Work[F], verdicts: Mapping[Check, Verdict[F]]) -> Iterator[str]:
    """Where points were lost that may be the grader's or the author's fault."""
    failed = {check: each.failures for check, each in verdicts.items() if each.failures}
    if failed and work.sandbox.has_own_error:
        yield (
            "The grader's own code failed in the sandbox. Unless the work changes Python or the "
            "grader, its score may be too low."
        )
    for check, failures in failed.items():
        if any(isinstance(each.error, UnusableAnswer) for each in failures):
            yield (
                f"The check {check.id} could not use the answer. If the answer follows the "
                "handout, the check is at fault."
            )


def _without_cases(check: Check, verdict: Verdict[F]) -> Explanation:
    """Nothing that the student's code made may be shown, since it has seen the inputs."""
    error = verdict.failures[0].error
    if isinstance(error, WrongAnswer):
        return {"status": "failed", "message": error.message if error.tells_nothing else _HIDDEN}
    if error.unwritten and check.hooks:
        hook = check.hooks[0]
        message = f"{' or '.join(check.hooks)} is not written yet."
        return {"status": "missing", "message": message, "unwritten": True, "cause": hook}
    return {"status": error.status, "message": _HIDDEN}


def with_examples(scored: list[CheckResult], shown: list[CheckResult]) -> list[CheckResult]:
    """The scores of one run, explained by another on cases that students may see."""
    return [
        mine if "passed" in (mine.status, other.status) else replace(other, score=mine.score)
        for mine, other in zip(scored, shown, strict=True)
    ]


def select_checks(checks: Sequence[Check], only: Collection[str], owner: str) -> list[Check]:
    """The checks with one of these ids, or that need no other hooks than these; all for none.

    A hook that is never checked alone brings every check that uses it.
    """
    known = list(dict.fromkeys(name for check in checks for name in [*check.hooks, check.id]))
    for name in only:
        if name not in known:
            guesses = ", ".join(difflib.get_close_matches(name, known) or known)
            raise UsageError(f"{owner} has no hook or check {name!r}. Try: {guesses}.")
    named = set(only)
    chosen = [c for c in checks if c.id in named or (c.hooks and named.issuperset(c.hooks))]
    unchecked = named.difference(hook for check in chosen for hook in check.hooks)
    return [c for c in checks if not only or c in chosen or unchecked.intersection(c.hooks)]
