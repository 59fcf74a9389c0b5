"""What an instructor should look at before the grades are uploaded."""

from enum import StrEnum

from msgspec import Struct


class Topic(StrEnum):
    """What a doubt is about, in the order of the "needs you" list."""

    FAULT = "fault"
    """The grader or its machine failed."""
    NO_SCORE = "no-score"
    MARKS = "marks"
    """An answer that waits to be marked, or a mark to look at again."""
    ZERO = "zero"
    UPLOAD = "upload"
    """What the upload would do on the platform, such as lower a grade."""
    WORK = "work"
    """Which work was graded."""
    IDENTITY = "identity"
    """Whose work it is, or which line of the roster."""
    TIME = "time"
    """When it was handed in, or was due."""
    POLICY = "policy"
    """An adjustment, or a score given by hand."""


class Doubt(Struct, frozen=True):
    """One remark about one student. It is for the instructor alone, so it may name others."""

    topic: Topic
    message: str
    """Whole sentences. Students with the same message are listed together."""
