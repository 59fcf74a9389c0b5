"""The messages that load a plugin into its sandbox.

Load → an errno, or 0 once the files are written. Nil → Loaded. Calls follow.
"""

from typing import Literal

from msgspec import Struct

from grader.sandbox.channel import RawFrame
from grader.sandbox.protocol import Problem


class Source(Struct, frozen=True):
    """A Python file, or one cell of a notebook."""

    path: str
    text: str
    cell: int | None = None

    @property
    def label(self) -> str:
        return self.path if self.cell is None else f"{self.path}, cell {self.cell}"


class Signature(Struct, frozen=True):
    """How a hook is called. Calling a class constructs it, and calling a variable reads it."""

    parameters: list[str]
    sort: Literal["function", "class", "variable"] = "function"


class Load(Struct, frozen=True):
    name: str
    files: dict[str, bytes]
    """Modules that can be imported, and data: the student's and the assignment's."""
    sources: list[Source]
    """What to run."""
    hooks: dict[str, Signature]
    answer_bytes: int
    imports: list[str] = []
    """What the assignment allows beyond numpy and the standard library."""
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
