"""A script as work for the grading loop."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from grader.authoring.checks import Check, Portion
from grader.authoring.draw import Inputs
from grader.authoring.scripts import data_sets
from grader.course.assignment import Assignment
from grader.engine.cases import Book
from grader.engine.grading import Explanation
from grader.engine.verdicts import Verdict
from grader.model.errors import UsageError
from grader.model.result import Notice
from grader.sandbox.limits import Limits
from grader.sandbox.pool import LauncherPool
from grader.sandbox.sandbox import Sandbox
from grader.submissions.files import Submission
from grader.submissions.script.checking import ScriptFailure, failures_on
from grader.submissions.script.data import ScriptData, right_hooks
from grader.submissions.script.diagnosing import FirstFailures, diagnose
from grader.submissions.script.explaining import explain, unreported_stops
from grader.submissions.script.finding import declared_script, script_code
from grader.submissions.script.libraries import runtime_for
from grader.submissions.script.running import Run, ScriptRunner

Verdicts = Mapping[Check, Verdict[ScriptFailure]]


def can_grade(assignment: Assignment) -> bool:
    script = declared_script(assignment)
    return script is not None and (assignment.has_solutions or not script.needs_reference)


class ScriptWork:
    def __init__(
        self,
        submission: Submission,
        entry: str,
        assignment: Assignment,
        book: Book,
        launchers: LauncherPool,
        limits: Limits,
    ) -> None:
        """`entry` is the script's path in the submission."""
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
        launcher = launchers.get(runtime_for(script_code(submission, entry).values()))
        self.sandbox = Sandbox(launcher, limits)
        self.runner = ScriptRunner(submission, entry, script, stored, self.sandbox)
        self.checks = script.checks
        self.name = script.name
        self._assignment = assignment
        self._live = {"reference": right_hooks(assignment)} if script.needs_reference else {}

    @property
    def student_seconds(self) -> float:
        return self.runner.seconds

    def standard(self, run: Run) -> Inputs:
        """What a run is held to: the recorded answers, and `reference` if a check asks for it."""
        return run.answers | self._live

    def in_turn(self, checks: Sequence[Check]) -> Iterator[Check]:
        """The checks share their runs, so it is the runner that divides the time."""
        return iter(checks)

    def attempt(self, check: Check, portion: Portion) -> Iterator[ScriptFailure]:
        for index in portion.groups:
            yield from failures_on(data_sets(check)[index], check, self.runner, self.standard)

    def explain(self, verdicts: Verdicts) -> dict[Check, Explanation]:
        explained: dict[Check, Explanation] = {}
        for subject in dict.fromkeys(check.subject for check in verdicts):
            related = {c: each for c, each in _first(verdicts).items() if c.subject == subject}
            diagnoses = diagnose(self._assignment, self.runner, related)
            explained |= explain(related, diagnoses, self.runner)
        return explained

    def notices(self, verdicts: Verdicts) -> list[Notice]:
        if not verdicts:
            return []
        first = _first(verdicts)
        has_full_marks = len(first) == len(self.checks) and not any(first.values())
        return unreported_stops(first, self.runner) + list(self._advice() if has_full_marks else ())

    def _advice(self) -> Iterator[Notice]:
        for advice in self.runner.script.advice:
            for failure in failures_on(advice.data, advice.check, self.runner, self.standard)[:1]:
                # These runs get little time, so running out of it shows nothing.
                if not (failure.run.stop and failure.run.stop.status == "timeout"):
                    yield Notice(advice.message)


def _first(verdicts: Verdicts) -> FirstFailures:
    return {check: next(iter(verdict.failures), None) for check, verdict in verdicts.items()}
