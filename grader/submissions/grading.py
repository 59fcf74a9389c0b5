"""Tell what sort of work a submission is, and put it through the grading loop."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader.course.assignment import Assignment
from grader.engine.cases import CaseSet
from grader.engine.grading_loop import Work, results_of, select_checks, verdicts_on, with_examples
from grader.model.result import Notice, Result, rounded
from grader.model.text import printable
from grader.sandbox.limits import Limits
from grader.sandbox.pool import LauncherPool
from grader.submissions.files import Submission
from grader.submissions.plugin.plugin_work import PluginWork
from grader.submissions.script.finding import find_script, holds_plugin, rival_scripts

Opener = Callable[[CaseSet, Limits], Work[Any]]


class Grading(NamedTuple):
    """One submission's grading. See `Session.grade`."""

    submission: Submission
    assignment: Assignment
    launchers: LauncherPool
    limits: Limits
    only: Collection[str] = ()
    seed: int | None = None

    def scores(self, case_set: CaseSet) -> Result:
        """With every check reported as a hidden one is."""
        return self._best(
            lambda open_work: self._run(open_work(case_set, self.limits), case_set, hide_all=True)
        )

    def result(self, case_set: CaseSet, shown: CaseSet | None, examples: int) -> Result:
        def graded(open_work: Opener) -> Result:
            if shown is None:
                return self._run(open_work(case_set, self.limits), case_set, examples)
            work = open_work(case_set, self.limits)
            scored = self._run(work, case_set, hide_all=True)
            # The second run only explains, so it makes do with what the first has left.
            left = self.limits.total_seconds - work.sandbox.seconds
            limits = self.limits._replace(total_seconds=max(left, self.limits.check_seconds / 2))
            public = self._run(open_work(shown, limits), shown)
            checks = with_examples(scored.checks, public.checks)
            doubts = [each for each in scored.notices if each.doubtful]
            notices = list(dict.fromkeys([*public.notices, *doubts]))
            return replace(scored, checks=checks, notices=notices)

        return self._best(graded)

    def _best(self, graded: Callable[[Opener], Result]) -> Result:
        entry = find_script(self.submission, self.assignment)
        plugin = None
        if entry is None or holds_plugin(self.submission, self.assignment):
            plugin = graded(self._as_plugin)
            if entry is None or self.only or plugin.score == plugin.max_score:
                return plugin

        script = graded(partial(self._as_script, entry))
        script = replace(
            script,
            notices=[*_other_scripts(self.submission, self.assignment, entry), *script.notices],
        )
        return _better(plugin, script, entry) if plugin else script

    def _as_plugin(self, case_set: CaseSet, limits: Limits) -> PluginWork:
        return PluginWork(self.submission, self.assignment, case_set, self.launchers, limits)

    def _as_script(self, entry: str, case_set: CaseSet, limits: Limits) -> Work[Any]:
        from grader.submissions.script.script_work import ScriptWork

        return ScriptWork(self.submission, entry, self.assignment, case_set, self.launchers, limits)

    def _run(
        self, work: Work[Any], case_set: CaseSet, examples: int = 0, hide_all: bool = False
    ) -> Result:
        try:
            verdicts = verdicts_on(work, select_checks(work.checks, self.only, work.name))
            seconds = work.student_seconds
            checks, notices = results_of(work, verdicts, hide_all)
            if examples and isinstance(work, PluginWork):
                notices += work.search([c for c in verdicts if not verdicts[c].failures], examples)
        finally:
            work.sandbox.stop()
        if case_set.hidden_points and isinstance(work, PluginWork) and not self.only:
            points = f"{case_set.hidden_points:g} point" + "s" * (case_set.hidden_points != 1)
            notices.append(Notice(f"Hidden checks add up to {points} to your grade."))
        return Result(
            assignment=self.assignment.id,
            title=self.assignment.title,
            submission=printable(self.submission.name),
            score=rounded(sum(check.score for check in checks)),
            max_score=rounded(sum(check.max_score for check in checks)),
            seed=self.seed,
            checks=checks,
            notices=notices,
            confinement=work.sandbox.launcher.confinement,
            student_seconds=round(seconds, 6),
        )


def _other_scripts(submission: Submission, assignment: Assignment, entry: str) -> list[Notice]:
    message = "{} was graded, and not {}, which looks like another version of it."
    return [
        Notice(printable(message.format(entry, path)), doubtful=True)
        for path in rival_scripts(submission, assignment, entry)[:3]
    ]


def _better(plugin: Result, script: Result, entry: str) -> Result:
    best = max(plugin, script, key=lambda result: result.score / result.max_score)
    message = (
        f"There is both a plugin, which scores {plugin.score}, and the script {printable(entry)}, "
        f"which scores {script.score}. The better one counts."
    )
    return replace(best, notices=[Notice(message), *best.notices])
