"""Explain the checks that failed: the hook to blame, the mistake, and a small counterexample."""

from typing import Any

from grader.authoring.checks import Check
from grader.course.assignment import Assignment
from grader.diagnosis.examining import Examination
from grader.engine.cases import Book
from grader.engine.replay import PluginFailure
from grader.submissions.plugin.counterexample import counterexample
from grader.submissions.plugin.sandboxed import SandboxedPlugin

_SMALL_ENOUGH_BYTES = 400
_ANSWERED = ("failed", "error")
"""Statuses after which calling the hook again is cheap."""


class Explainer:
    def __init__(
        self,
        assignment: Assignment,
        book: Book,
        plugin: SandboxedPlugin,
        failed: dict[Check, PluginFailure],
    ) -> None:
        self._assignment = assignment
        self._book = book
        self._plugin = plugin
        self._failed = failed
        self._broken = {check.hooks[0] for check in self._failed if len(check.hooks) == 1}
        self._examined: dict[str, Examination] = {}
        self._shown: set[str] = set()

    def explain(self, check: Check) -> dict[str, Any]:
        """The fields of the check's CheckResult that say what went wrong."""
        verdict = self._failed[check]
        problem = verdict.problem
        cause = self._root_cause(self._blamed(check))
        diagnosis = example = behaviour = None
        if problem.status == "timeout":
            diagnosis = check.if_slow
        if verdict.exchanges and problem.status != "missing":
            if problem.status in _ANSWERED and cause in check.hooks:
                examination = self._examination(cause)
                behaviour = examination.behaviour(check, verdict)
                if found := examination.diagnoses(check, verdict):
                    diagnosis, verdict = found[0]
                elif not (diagnosis := examination.guess(check)) and cause not in self._shown:
                    self._shown.add(cause)
                    verdict = smaller(self._assignment, check, verdict, self._plugin)
            problem, example = verdict.problem, counterexample(verdict, self._plugin)
        definition = self._plugin.loaded.definitions.get(cause, ("", 0, ""))
        frames = self._plugin.frames(problem.frames) or self._plugin.frames([definition])
        unusable = [each.message for each in self._plugin.loaded.unusable.values()]
        if unusable.count(problem.message) > 1:  # one fault in the file took several hooks down
            cause = frames[-1].file if frames else "Your file"
        return {
            "status": problem.status,
            "message": self._plugin.text(problem.message),
            "diagnosis": diagnosis,
            "counterexample": example,
            "location": frames[-1] if frames else None,
            "unwritten": problem.unwritten,
            "cause": cause,
            "behaviour": behaviour or problem.status,
        }

    def _blamed(self, check: Check) -> str:
        """Which of the check's own hooks to look at."""
        verdict = self._failed[check]
        if not verdict.exchanges:
            return next(filter(self._plugin.unusable, check.hooks), check.hooks[0])
        last = next(e.hook.name for e in reversed(verdict.exchanges) if e.hook.name in check.hooks)
        if verdict.wrong is None:
            return last
        named = (h for h in check.hooks if self._examination(h).diagnoses(check, verdict))
        return next((hook for hook in check.hooks if hook in self._broken), "") or next(named, last)

    def _examination(self, hook: str) -> Examination:
        if hook not in self._examined:
            self._examined[hook] = Examination(self._assignment, self._book, hook, self._plugin)
        return self._examined[hook]

    def _root_cause(self, hook: str) -> str:
        chain = [hook]
        while helpers := self._broken.intersection(self._plugin.loaded.calls.get(chain[-1], ())) - {
            *chain
        }:
            chain.append(min(helpers))
        return chain[-1]


def smaller(
    assignment: Assignment, check: Check, failure: PluginFailure, plugin: SandboxedPlugin
) -> PluginFailure:
    """Shrink the failure, unless it is small already or trying would be slow."""
    if (
        not failure.case
        or failure.case.small
        or failure.case.size <= _SMALL_ENOUGH_BYTES
        or failure.problem.status not in _ANSWERED
        or failure.problem.kind == "MemoryError"
        or not (assignment.has_solutions or "reference" not in check.parameters)
    ):
        return failure
    from grader.engine.shrinking import shrink  # imports Hypothesis

    return shrink(assignment, check, failure, plugin)
