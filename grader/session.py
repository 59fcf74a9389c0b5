"""The way in for anything that grades: `with Session() as session: session.grade(...)`.

It imports the judge only on use, so that the sandbox warms up while the caller's imports run.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Self

from grader.model.errors import GraderFaultError
from grader.sandbox.launcher import Launcher
from grader.sandbox.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from grader.course.assignment import Assignment
    from grader.engine.cases import Book
    from grader.model.result import Result
    from grader.submissions.files import Submission
    from grader.submissions.script.libraries import Launchers


class Session:
    """Grades any number of submissions, one after another. Give each worker its own."""

    def __init__(self) -> None:
        self.launcher = Launcher()
        self._script_launchers: Launchers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.launcher.close()
        if self._script_launchers:
            self._script_launchers.close()

    def grade(
        self,
        submission: "Submission",
        assignment: "Assignment",
        book: "Book",
        *,
        seed: int | None = None,
        limits: Limits = DEFAULT_LIMITS,
        only: Collection[str] = (),
    ) -> "Result":
        """Grades a plugin or a script. Of a folder that holds both, the better one counts.

        `seed` is only written into the result; leave it out if it is private.

        Raises SubmissionError if the files cannot be graded, and another GraderError if the fault
        is ours or the author's. Neither is a score.
        """
        from grader.engine.grading import grade
        from grader.submissions.script.finding import find_script, holds_plugin

        options: dict[str, Any] = {"seed": seed, "limits": limits, "only": only}
        entry = find_script(submission, assignment)
        if entry is None:
            return grade(submission, assignment, book, self.launcher, **options)

        from grader.submissions.script.grading import better, can_grade, grade_script

        plugin = None
        if holds_plugin(submission, assignment):
            plugin = grade(submission, assignment, book, self.launcher, **options)
            if only or plugin.score == plugin.max_score or not can_grade(assignment):
                return plugin
        launcher = self.script_launcher(submission, entry)
        script = grade_script(submission, entry, assignment, book, launcher, **options)
        return better(plugin, script, entry) if plugin else script

    def script_launcher(self, submission: "Submission", entry: str) -> Launcher:
        """Confined as `launcher` is, so what was required of that holds for scripts too."""
        from grader.submissions.script.finding import script_code
        from grader.submissions.script.libraries import Launchers, runtime_for

        self._script_launchers = self._script_launchers or Launchers()
        launcher = self._script_launchers.get(runtime_for(script_code(submission, entry).values()))
        if self.launcher.confinement not in (launcher.confinement, "none"):
            raise GraderFaultError("This machine cannot confine scripts as it does plugins.")
        return launcher
