"""The messages that carry calls to a sandbox, and its replies: Batch → Replies."""

from typing import Literal

from msgspec import Struct

from grader.sandbox.channel import RawFrame

PACKAGE = "submission"
"""The folder, within the scratch folder, that the submission is written to."""


class Problem(Struct, frozen=True):
    """Why there is no answer."""

    status: Literal["failed", "missing", "error", "timeout", "crashed"]
    message: str
    frames: list[RawFrame] = []
    kind: str = ""
    """The exception's name, if there was one."""
    unwritten: bool = False
    """Whether the hook is simply not begun."""


class Batch(Struct, frozen=True, array_like=True):
    hook: str
    calls: list[bytes]


class Reply(Struct, frozen=True, array_like=True):
    value: bytes = b""
    problem: Problem | None = None
    output: str = ""


class Replies(Struct, frozen=True, array_like=True):
    """Answers the first calls of a Batch: at least one, and none after a problem."""

    replies: list[Reply]
    seconds: float
