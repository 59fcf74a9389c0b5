"""The Python text in a submission's files and notebooks."""

import io
import re

import msgspec

from grader.model.errors import SubmissionError
from grader.submissions.plugin.protocol import Source

MAX_SOURCE_CHARACTERS = 1_000_000
_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_PYTHON_CELL_MAGICS = {"time", "timeit", "capture", "prun", "writefile", "file"}
_WRITES_MODULE = re.compile(r"\s*%%(?:write)?file +(\w+\.py) *\n")


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def read_sources(path: str, content: bytes) -> list[Source]:
    """One Source for a Python file; one per code cell for a notebook, counting every cell."""
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", "replace").read()
    if "\0" in text:
        raise SubmissionError(f"{path} is not UTF-8 text. Save it with the UTF-8 encoding.")
    sources = _cells(path, text) if path.lower().endswith(".ipynb") else [Source(path, text)]
    if sum(len(source.text) for source in sources) > MAX_SOURCE_CHARACTERS:
        raise SubmissionError(f"{path} has more than {MAX_SOURCE_CHARACTERS:,} characters of code.")
    return sources


def written_modules(sources: list[Source]) -> dict[str, bytes]:
    """What a notebook's `%%writefile` cells would leave for its later cells to import."""
    headers = (_WRITES_MODULE.match(source.text) for source in sources if source.cell)
    return {match[1]: match.string[match.end() :].encode() for match in headers if match}


def _cells(path: str, text: str) -> list[Source]:
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except (msgspec.DecodeError, RecursionError) as error:
        message = f"{path} is not a notebook that Jupyter saves today ({error}). Save it again."
        raise SubmissionError(message) from error
    sources = []
    for number, cell in enumerate(notebook.cells, start=1):
        code = re.sub(r"\r\n?", "\n", "".join(cell.source))
        magic = _CELL_MAGIC.match(code)
        if cell.cell_type == "code" and (not magic or magic[1] in _PYTHON_CELL_MAGICS):
            sources.append(Source(path, code, number))
    return sources
