"""Explain the checks that failed: the hook to blame, the mistake, and a small counterexample."""

from typing import Any

from grader.authoring.checks import Check
from grader.cases.answers import as_answer
from grader.cases.book import Book
from grader.course.assignment import Assignment
from grader.diagnosis.matching import Finding, diagnose
from grader.judge.counterexample import counterexample
from grader.judge.plugin import HaltedError, SandboxedPlugin
from grader.judge.replay import Failure, exchanges
from grader.sandbox.plugin.protocol import Problem

_SMALL_ENOUGH_BYTES = 400
_ANSWERED = ("failed", "error")
"""Statuses after which calling the hook again is cheap."""


class Explainer:
    def __init__(
        self,
        assignment: Assignment,
        book: Book,
        plugin: SandboxedPlugin,
        verdicts: dict[Check, Failure | Problem | None],
    ) -> None:
        self._assignment = assignment
        self._book = book
        self._plugin = plugin
        self._failed = {check: verdict for check, verdict in verdicts.items() if verdict}
        self._broken = {check.hooks[0] for check in self._failed if len(check.hooks) == 1}
        self._findings: dict[str, Finding] = {}
        self._shown: set[str] = set()

    def explain(self, check: Check) -> dict[str, Any]:
        """The fields of the check's CheckResult that say what went wrong."""
        verdict = self._failed[check]
        problem = verdict if isinstance(verdict, Problem) else verdict.problem
        cause = self._blamed(check)
        finding = self._finding(cause) if problem.status in _ANSWERED else Finding()
        if helper := self._broken_helper(cause):
            inherited = self._finding(helper) if problem.status in _ANSWERED else Finding()
            if not finding.catalogued or finding.diagnosis == inherited.diagnosis:
                cause, finding = helper, inherited

        diagnosis, example = finding.diagnosis, None
        if isinstance(verdict, Failure) and problem.status != "missing":
            if verdict.wrong and not finding.catalogued:
                diagnosis = verdict.wrong.diagnosis or diagnosis
            if cause in check.hooks and cause not in self._shown:
                self._shown.add(cause)
                verdict = smaller(self._assignment, check, verdict, self._plugin)
            problem, example = verdict.problem, counterexample(verdict, self._plugin)
        definition = self._plugin.loaded.definitions.get(cause, ("", 0, ""))
        frames = self._plugin.frames(problem.frames) or self._plugin.frames([definition])
        return {
            "status": problem.status,
            "message": self._plugin.text(problem.message),
            "diagnosis": diagnosis,
            "counterexample": example,
            "location": frames[-1] if frames else None,
            "cause": cause,
            "behaviour": finding.behaviour or problem.status,
        }

    def _blamed(self, check: Check) -> str:
        """Which of the check's own hooks to look at."""
        verdict = self._failed[check]
        if isinstance(verdict, Problem):
            return next(filter(self._plugin.unusable, check.hooks), check.hooks[0])
        last = verdict.exchanges[-1].hook.name if verdict.exchanges else check.hooks[0]
        if verdict.wrong is None:
            return last
        return next((hook for hook in check.hooks if hook in self._broken), last)

    def _broken_helper(self, hook: str) -> str | None:
        """The deepest failing hook that this one calls."""
        chain = [hook]
        while helpers := self._broken.intersection(
            self._plugin.loaded.calls.get(chain[-1], ())
        ).difference(chain):
            chain.append(min(helpers))
        return chain[-1] if len(chain) > 1 else None

    def _finding(self, name: str) -> Finding:
        if name not in self._findings:
            self._findings[name] = Finding()
            hook, probes = self._assignment.hooks[name], self._book.probes.get(name)
            if probes and probes.calls and not self._plugin.unusable(name):
                try:
                    replies = [each.reply for each in exchanges(self._plugin, hook, probes.calls)]
                except HaltedError:
                    return self._findings[name]
                answers = [as_answer(reply.problem or reply.value) for reply in replies]
                self._findings[name] = diagnose(hook, probes, answers)
        return self._findings[name]


def smaller(
    assignment: Assignment, check: Check, failure: Failure, plugin: SandboxedPlugin
) -> Failure:
    """Shrink the failure, unless it is small already or trying would be slow."""
    if (
        failure.case.small
        or len(failure.case.inputs) <= _SMALL_ENOUGH_BYTES
        or failure.problem.status not in _ANSWERED
        or failure.problem.kind == "MemoryError"
        or not assignment.has_solutions
    ):
        return failure
    from grader.judge.shrinking import shrink  # imports Hypothesis

    return shrink(assignment, check, failure, plugin)
