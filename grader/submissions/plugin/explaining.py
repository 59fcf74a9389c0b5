"""Explain the checks that failed: the hook to blame, the mistake, and a small counterexample."""

from typing import Any

from grader.authoring.checks import Check
from grader.course.assignment import Assignment
from grader.diagnosis.answers import as_answer
from grader.diagnosis.matching import Finding, diagnose
from grader.engine.cases import Book
from grader.engine.replay import PluginFailure, replay
from grader.engine.transcript import Runner, exchanges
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
        self._findings: dict[str, Finding] = {}
        self._shown: set[str] = set()

    def explain(self, check: Check) -> dict[str, Any]:
        """The fields of the check's CheckResult that say what went wrong."""
        verdict = self._failed[check]
        problem = verdict.problem
        cause, finding = self._root_cause(self._blamed(check), problem.status in _ANSWERED)
        diagnosis, example = finding.diagnosis, None
        if problem.status == "timeout":
            diagnosis = check.if_slow
        if verdict.exchanges and problem.status != "missing":
            if verdict.wrong and not finding.catalogued:
                diagnosis = verdict.wrong.diagnosis or diagnosis
            if not diagnosis and problem.status in _ANSWERED and cause in check.hooks:
                diagnosis = hint(self._assignment, check, self._book, self._plugin)
            if cause in check.hooks and cause not in self._shown:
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
            "behaviour": finding.behaviour or problem.status,
        }

    def _blamed(self, check: Check) -> str:
        """Which of the check's own hooks to look at."""
        verdict = self._failed[check]
        if not verdict.exchanges:
            return next(filter(self._plugin.unusable, check.hooks), check.hooks[0])
        last = next(e.hook.name for e in reversed(verdict.exchanges) if e.hook.name in check.hooks)
        if verdict.wrong is None:
            return last
        return next((hook for hook in check.hooks if hook in self._broken), last)

    def _root_cause(self, hook: str, can_probe: bool) -> tuple[str, Finding]:
        """Follow the hook's calls down through failing hooks that can explain its own failure."""
        probe = self._finding if can_probe else lambda _: Finding()
        chain = [hook]
        while True:
            own = probe(chain[-1])
            called = self._broken.intersection(self._plugin.loaded.calls.get(chain[-1], ()))
            helpers = [
                helper
                for helper in sorted(called.difference(chain))
                # A helper that is right on ordinary inputs does not make its caller wrong there.
                if (probe(helper).behaviour or not own.behaviour or self._plugin.unusable(helper))
                and (not own.catalogued or own.diagnosis == probe(helper).diagnosis)
            ]
            if not helpers:
                return chain[-1], own
            chain.append(max(helpers, key=lambda helper: bool(probe(helper).behaviour)))

    def _finding(self, name: str) -> Finding:
        if name not in self._findings:
            self._findings[name] = Finding()
            hook, probes = self._assignment.hooks[name], self._book.probes.get(name)
            if probes and probes.calls and not self._plugin.unusable(name):
                replies = [each.reply for each in exchanges(self._plugin, hook, probes.calls)]
                last = replies[-1].problem
                if len(replies) == len(probes.calls) and (not last or last.status in _ANSWERED):
                    answers = [as_answer(reply.problem or reply.value) for reply in replies]
                    self._findings[name] = diagnose(hook, probes, answers)
        return self._findings[name]


def hint(assignment: Assignment, check: Check, book: Book, runner: Runner) -> str | None:
    """The hint that all the failing groups share. Small cases are of every kind."""
    if not any(group.hint for group in check.groups):
        return None
    hints, others_pass = set(), False
    for index, group in sorted(enumerate(check.groups), key=lambda each: bool(each[1].hint)):
        cases = [c for c in book.cases[check.id] if c.group == index and not c.small]
        if replay(assignment, check, cases, runner):
            if not group.hint:
                return None
            hints.add(group.hint)
        elif cases and not group.hint:
            others_pass = True
    return hints.pop() if others_pass and len(hints) == 1 else None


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
