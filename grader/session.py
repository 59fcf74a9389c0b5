"""The way in for anything that grades: `with Session() as session: session.grade(...)`.

It imports the judge only on use, so that the sandbox warms up while the caller's imports run.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Self

from grader.sandbox.limits import Limits
from grader.sandbox.pool import LauncherPool

if TYPE_CHECKING:
    from grader.course.assignment import Assignment
    from grader.engine.cases import CaseSet
    from grader.model.result import Result
    from grader.submissions.files import Submission


class Session:
    """Grades any number of submissions, one after another. Give each worker its own."""

    def __init__(self) -> None:
        self.launchers = LauncherPool()
        self.launcher = self.launchers.plain

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.launchers.close()

    def grade(
        self,
        submission: "Submission",
        assignment: "Assignment",
        case_set: "CaseSet",
        *,
        seed: int | None = None,
        limits: Limits | None = None,
        only: Collection[str] = (),
        shown: "CaseSet | None" = None,
        examples: int = 0,
        explained: bool = True,
    ) -> "Result":
        """Grades a plugin or a script. Of a folder that holds both, the better one counts.

        `seed` is only written into the result; leave it out if it is private. `limits` default to
        the assignment's. With `shown`, the score comes from `case_set`, and every example in the
        report from `shown`. `examples` is how many fresh ones to try on each property, for no
        points. Unless `explained`, the result has only scores.

        Raises SubmissionError if the files cannot be graded, and another GraderError if the fault
        is ours or the author's. Neither is a score.
        """
        from grader.submissions.grading import Grading

        limits = limits or assignment.limits
        grading = Grading(submission, assignment, self.launchers, limits, only, seed)
        return grading.result(case_set, shown, examples) if explained else grading.scores(case_set)
