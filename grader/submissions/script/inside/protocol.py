"""The messages between the judge and a script's sandbox.

Job → an errno, or 0 once the files are written. Then an empty message → Ending.
"""

from msgspec import Struct

from grader.sandbox.channel import RawFrame

PRELOAD_VARIABLE = "GRADER_PRELOAD"
"""Names the modules that the warm process imports, separated by spaces."""


class Job(Struct, frozen=True):
    files: dict[str, bytes]
    """The script, its helpers and its data."""
    argv: list[str]
    seed: int


class Ending(Struct, frozen=True):
    """It only explains a verdict: the files decide."""

    output: str = ""
    seconds: float = 0.0
    kind: str = ""
    """The name of the exception that ended the script, if one did."""
    text: str = ""
    frames: list[RawFrame] = []
