"""The messages between the judge and a script's sandbox.

Job → an errno, or 0 once the files are written. Then an empty message → Ending.
"""

from msgspec import Struct

from grader.sandbox.channel import RawFrame


def join_cells(cells: dict[int, str]) -> bytes:
    """A notebook's code cells, by number, as one text in which their imports can be found."""
    return "".join(f"\0{n}\n{text.replace(chr(0), ' ')}\n" for n, text in cells.items()).encode()


def split_cells(joined: bytes) -> dict[int, str]:
    cells = (cell.partition("\n") for cell in joined.decode().split("\0")[1:])
    return {int(number): text for number, _, text in cells}


class Job(Struct, frozen=True):
    files: dict[str, bytes]
    """The script, its helpers and its data."""
    argv: list[str]
    seed: int
    until: list[str] = []
    """If any, the outputs after which the run may be ended."""


class Ending(Struct, frozen=True):
    """It only explains a verdict: the files decide."""

    output: str = ""
    seconds: float = 0.0
    kind: str = ""
    """The name of the exception that ended the script, if one did."""
    text: str = ""
    frames: list[RawFrame] = []
    is_sibling_import: bool = False
    shapes: dict[str, str] = {}
    """Of the arrays that the script's failing line names."""
    has_unsplit_input: bool = False
    """Whether a variable holds an input whose lines were not split at their commas."""
