"""The messages that carry calls to a sandbox, and its replies.

Batch → Replies. In between, each Callback from the sandbox is answered by a Reply from the judge.
"""

from typing import Literal

from msgspec import Struct

from grader.sandbox.channel import RawFrame
from grader.values.hooks import Target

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


class Rules(Struct, frozen=True, array_like=True):
    """What the submission's own code may not do during a call."""

    forbidden: tuple[str, ...] = ()
    """Functions, methods and packages, by their dotted names."""
    max_repeats: int | None = None
    """How often one line may run."""


class Conduct(Struct, frozen=True, array_like=True):
    """What the submission's code did during a call that had Rules."""

    repeats: int
    """How often its busiest line ran."""
    used: str | None
    """The first forbidden name that it used."""
    line: RawFrame | None


class Batch(Struct, frozen=True, array_like=True):
    hook: Target
    calls: list[bytes]
    seed: int | None = None
    """Set at the start of a case: drop the objects so far, and seed the generators with this."""
    rules: Rules | None = None


class Reply(Struct, frozen=True, array_like=True):
    value: bytes = b""
    problem: Problem | None = None
    output: str = ""
    conduct: Conduct | None = None


class Replies(Struct, frozen=True, array_like=True, tag=0):
    """Answers the first calls of a Batch: at least one, and none after a problem."""

    replies: list[Reply]
    seconds: float


class Callback(Struct, frozen=True, array_like=True, tag=1):
    """A hook calls a function that the check has passed to it."""

    function: int
    arguments: bytes
