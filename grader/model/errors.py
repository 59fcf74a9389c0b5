"""Reasons why there is no grade. A student's wrong answer is never one of these."""


class GraderError(Exception):
    """Shown as a plain message, with exit code 2."""


class UsageError(GraderError):
    """The command, or a file given to it, cannot be used as it is."""


class SubmissionError(UsageError):
    """A submission cannot be read, or it is unclear which of its files to grade."""


class EmptySubmissionError(SubmissionError):
    """A submission holds no code."""


class OtherAssignmentError(SubmissionError):
    """A submission is plainly work for another of the course's assignments."""

    def __init__(self, message: str, assignment: str) -> None:
        super().__init__(message, assignment)
        self.assignment = assignment

    def __str__(self) -> str:
        return str(self.args[0])


class AuthorError(GraderError):
    """An assignment is wrongly written."""

    def __str__(self) -> str:
        return f"{super().__str__()}\nThis is for the assignment's author to fix."


class GraderFaultError(GraderError):
    """The grader or its machine failed."""
