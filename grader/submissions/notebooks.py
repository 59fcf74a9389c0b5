"""Read the cells of a Jupyter notebook, in format 3 or 4."""

import json
import re
from typing import Any

import msgspec
from msgspec import Struct

from grader.model.errors import SubmissionError

MAX_VALUES = 5_000_000
"""Each takes far more memory than its text. An image is one value."""
# Format 3 names an output's kinds by these words, and not by media type.
_MEDIA_TYPES = {
    "text": "text/plain",
    "png": "image/png",
    "jpeg": "image/jpeg",
    "svg": "image/svg+xml",
}
_Lines = str | list[str] | None


class Cell(Struct, frozen=True):
    number: int
    """From 1, counting cells of every kind."""
    kind: str
    """As Jupyter has it: "code", "markdown" or "raw"."""
    text: str
    outputs: list[dict[str, str]]
    """Each by media type, such as "text/plain" or "image/png" (in base 64). A markdown cell's
    attachments are here too."""


class _SavedCell(Struct):
    cell_type: str
    source: _Lines = None
    input: _Lines = None  # format 3
    outputs: Any = None
    attachments: Any = None


class _Worksheet(Struct):
    cells: list[_SavedCell]


def read_cells(path: str, content: bytes) -> list[Cell]:
    """Raises SubmissionError if it is no notebook."""
    if sum(map(content.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise SubmissionError(f"{path} holds more than {MAX_VALUES:,} values. Clear its outputs.")
    try:
        # As Jupyter reads it: the standard library takes the NaN that outputs may hold.
        saved = json.loads(content.decode("utf-8-sig", "replace"), strict=False)
        sheets = saved.get("worksheets", [saved]) if isinstance(saved, dict) else [saved]
        cells = [c for sheet in msgspec.convert(sheets, list[_Worksheet]) for c in sheet.cells]
    except (ValueError, RecursionError) as error:
        message = f"{path} is not a notebook that Jupyter can open ({error}). Save it again."
        raise SubmissionError(message) from error
    return [
        Cell(
            number,
            "markdown" if cell.cell_type == "heading" else cell.cell_type,
            re.sub(r"\r\n?", "\n", _joined(cell.source or cell.input)),
            _outputs(cell),
        )
        for number, cell in enumerate(cells, start=1)
    ]


def _outputs(cell: _SavedCell) -> list[dict[str, str]]:
    saved = cell.outputs if isinstance(cell.outputs, list) else []
    attached = cell.attachments.values() if isinstance(cell.attachments, dict) else []
    bundles = [each.get("data", each) for each in [*saved, *attached] if isinstance(each, dict)]
    return [
        {
            _MEDIA_TYPES.get(key) or key: _joined(value)
            for key, value in bundle.items()
            if "/" in key or key in _MEDIA_TYPES
        }
        for bundle in bundles
        if isinstance(bundle, dict)
    ]


def _joined(lines: object) -> str:
    """A notebook holds text whole or as a list of lines. JSON allows half a character."""
    parts = lines if isinstance(lines, list) else [lines]
    return "".join(p for p in parts if isinstance(p, str)).encode(errors="replace").decode()
