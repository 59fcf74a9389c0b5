"""Read a table of numbers, a block of lines at a time."""

import io
import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from grader.datafiles.cells import DataFileError, is_missing, number, proven_mark, quoted
from grader.datafiles.layout import FileLine, Layout, find_layout, is_blank, row_cells, split
from grader.values.arrays import Floats

MAX_BYTES = 2**31
MAX_LINE_CHARACTERS = 2**25
MAX_VALUES = 100_000_000
_BLOCK_CHARACTERS = 2**17
HEAD_LINES = 200


class Block(NamedTuple):
    """Consecutive lines of a file."""

    first_row: int
    texts: list[str]

    def lines(self) -> Iterator[FileLine]:
        """The lines that are not blank."""
        numbered = enumerate(self.texts, self.first_row)
        return (FileLine(row, text) for row, text in numbered if not is_blank(text))


class NumberTable(NamedTuple):
    """A file's numbers, and how they were laid out in it."""

    name: str
    values: Floats
    """Two-dimensional, with at least one value."""
    layout: Layout
    decimal_mark: str | None


def read_table(path: Path) -> NumberTable:
    return table_from(read_blocks(path), str(path))


def parse_table(data: bytes, name: str, finite: bool = True) -> NumberTable:
    """A table from a file's content. With `finite` off, NaN and infinity are accepted."""
    return table_from(_blocks(io.BytesIO(data), name), name, finite=finite)


def read_blocks(path: Path) -> Iterator[Block]:
    if path.stat().st_size > MAX_BYTES:
        raise _too_large(str(path))
    with path.open("rb") as file:
        yield from _blocks(file, str(path))


def table_from(
    blocks: Iterable[Block], name: str, finite: bool = True, decimal_commas: bool = False
) -> NumberTable:
    blocks = iter(blocks)
    seen: list[Block] = []
    head: list[FileLine] = []
    for block in blocks:
        if lines := list(islice(block.lines(), HEAD_LINES - len(head))):
            seen.append(block)
            head += lines
        if len(head) == HEAD_LINES:
            break
    parser = _Parser(name, find_layout(head, name, decimal_commas), finite)
    parts, count = [], 0
    for block in chain(seen, blocks):
        parts.append(parser.parse(block))
        if (count := count + parts[-1].size) > MAX_VALUES:
            raise DataFileError(f"{name} has more than {MAX_VALUES:,} values, which is the limit.")
    return NumberTable(name, np.concatenate(parts), parser.layout, parser.mark)


def _blocks(file: IO[bytes], name: str) -> Iterator[Block]:
    row, size = 1, 0
    # A heading in another encoding does no harm, and words stay distinct.
    with io.TextIOWrapper(file, "utf-8-sig", "backslashreplace") as stream:
        while text := stream.read(_BLOCK_CHARACTERS):
            if "\0" in text:
                raise DataFileError(f"{name} is not UTF-8 text. Save it as “CSV UTF-8”.")
            rest = stream.readline(MAX_LINE_CHARACTERS)
            texts = (text + rest).removesuffix("\n").split("\n")
            if len(texts[-1]) >= MAX_LINE_CHARACTERS - 1:
                raise DataFileError(
                    f"{name}, row {row + len(texts) - 1}, reaches the limit of "
                    f"{MAX_LINE_CHARACTERS:,} characters."
                )
            if (size := size + len(text) + len(rest)) > MAX_BYTES:
                raise _too_large(name)
            yield Block(row, texts)
            row += len(texts)


def _too_large(name: str) -> DataFileError:
    return DataFileError(f"{name} is larger than {MAX_BYTES >> 30} GiB, which is the limit.")


class _Parser:
    """Turns one file's blocks into arrays, all with the same decimal mark."""

    def __init__(self, name: str, layout: Layout, finite: bool) -> None:
        self.layout = layout
        self.mark: str | None = None
        """The decimal mark, once a cell has had one."""
        self._name = name
        self._finite = finite

    def parse(self, block: Block) -> Floats:
        skipped = max(0, self.layout.first_row - block.first_row)
        block = Block(block.first_row + skipped, block.texts[skipped:])
        self.mark = self.mark or self._find_mark(block)
        values = self._all_at_once(block.texts)
        if values is None:
            values = np.array([self._cell_by_cell(line) for line in block.lines()], float)
            return values.reshape(-1, self.layout.width - self.layout.has_row_names)
        return values[:, self.layout.has_row_names :]

    def _find_mark(self, block: Block) -> str | None:
        separator, text = self.layout.separator, "".join(block.texts)
        commas = "," in text and (separator != "," or '"' in text)
        if "." not in text and not commas:
            return None

        def marked() -> Iterator[tuple[int, str]]:
            for row, text in block.lines():
                cells = split(text, separator)[self.layout.has_row_names :]
                yield from ((row, cell) for cell in cells if "." in cell or "," in cell)

        if mark := proven_mark(cell for _, cell in marked()):
            return mark
        # All are like 1.234 or 1,234. The point is the default; semicolons go with decimal commas.
        with_comma = [(r, cell) for r, cell in marked() if "," in cell and number(cell, ",")]
        if not with_comma:
            return "." if "." in text else None
        if separator == ";" and "." not in text:
            return ","
        row, cell = with_comma[0]
        raise DataFileError(
            f"{self._name}, row {row}: {quoted(cell)} could have a decimal comma or a thousands "
            "separator. Save the file with decimal points and no thousands separators."
        )

    def _all_at_once(self, texts: list[str]) -> Floats | None:
        """Plain rows, read by numpy. None if any row needs a closer look."""
        separator = self.layout.separator
        rows = [row for text in texts if (row := text.rstrip(f"{separator} "))]
        if self.mark == ",":
            if any("." in row for row in rows):
                return None
            if separator != ",":
                rows = [row.replace(",", ".") for row in rows]
        if not rows:
            return None
        try:
            values = np.loadtxt(rows, delimiter=separator, comments=None, ndmin=2)
        except ValueError:
            return None
        is_whole = values.shape == (len(rows), self.layout.width)
        return values if is_whole and np.isfinite(values).all() else None

    def _cell_by_cell(self, line: FileLine) -> list[float]:
        layout, mark = self.layout, self.mark or "."
        cells = row_cells(line, layout, self._name)
        values = []
        for column in range(layout.has_row_names, layout.width):
            value = number(cells[column], mark)
            if value is None or (self._finite and not math.isfinite(value)):
                raise self._bad_cell(line.row, column, cells[column])
            values.append(value)
        return values

    def _bad_cell(self, row: int, column: int, cell: str) -> DataFileError:
        place = f"{self._name}, row {row}, column {column + 1}"
        if self.layout.names:
            place += f" ({quoted(self.layout.names[column - self.layout.has_row_names])})"
        if is_missing(cell):
            shown = f" ({quoted(cell)})" if cell else ""
            return DataFileError(f"{place}: the value is missing{shown}. Fill it in.")
        if self.mark and proven_mark([cell]) not in (self.mark, None):
            problem = f"does not have the decimal mark of the other numbers, {self.mark!r}"
        else:
            problem = "is not a number" if number(cell, ".") is None else "is not finite"
        return DataFileError(f"{place}: {quoted(cell)} {problem}.")
