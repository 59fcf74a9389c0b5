"""The way in for anything that grades: `with Session() as session: session.grade(...)`.

It imports the judge only on use, so that the sandbox warms up while the caller's imports run.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Self

from grader.sandbox.launcher import Launcher
from grader.sandbox.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from grader.cases.book import Book
    from grader.course.assignment import Assignment
    from grader.result import Result
    from grader.submission.files import Submission


class Session:
    """Grades any number of submissions, one after another. Give each worker its own."""

    def __init__(self) -> None:
        self.launcher = Launcher()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.launcher.close()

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
        """`seed` is only written into the result; leave it out if it is private.

        Raises SubmissionError if the files cannot be graded, and another GraderError if the fault
        is ours or the author's. Neither is a score.
        """
        from grader.judge.grading import grade

        return grade(
            submission, assignment, book, self.launcher, seed=seed, limits=limits, only=only
        )
