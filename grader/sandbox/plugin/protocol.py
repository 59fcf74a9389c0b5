"""The messages between the judge and a plugin's sandbox.

Load → an errno, or 0 once the files are written. Nil → Loaded. Then any number of Batch → Replies.
"""

from typing import Literal

from msgspec import Struct

from grader.sandbox.channel import RawFrame

PACKAGE = "submission"
"""The folder, within the scratch folder, that the submission is written to."""


class Source(Struct, frozen=True):
    """A Python file, or one cell of a notebook."""

    path: str
    text: str
    cell: int | None = None

    @property
    def label(self) -> str:
        return self.path if self.cell is None else f"{self.path}, cell {self.cell}"


class Problem(Struct, frozen=True):
    """Why there is no answer."""

    status: Literal["failed", "missing", "error", "timeout", "crashed"]
    message: str
    frames: list[RawFrame] = []
    kind: str = ""
    """The exception's name, if there was one."""


class Load(Struct, frozen=True):
    name: str
    files: dict[str, bytes]
    sources: list[Source]
    """What to run; the other files can be imported."""
    hooks: dict[str, list[str]]
    """Each hook's parameters."""
    answer_bytes: int
    skipped: dict[int, Problem] = {}
    """Top-level statements that took an earlier sandbox down, by number, with what they did."""


class Loaded(Struct, frozen=True):
    unusable: dict[str, Problem]
    """The hooks that cannot be called."""
    problems: list[Problem]
    """Top-level code that failed."""
    definitions: dict[str, RawFrame]
    calls: dict[str, list[str]]
    """The other hooks that each hook calls."""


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
