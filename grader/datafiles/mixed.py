"""Read a table whose columns may hold words as well as numbers, a batch of rows at a time."""

import math
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from grader.datafiles.cells import DataFileError, is_missing, number, proven_mark, quoted
from grader.datafiles.layout import FileLine, find_layout, row_cells
from grader.datafiles.reading import HEAD_LINES, read_blocks
from grader.values.arrays import Floats, Ints

BATCH_ROWS = 10_000


class MixedTable:
    """A file's cells as text. The caller knows which columns are numbers, and which are ids."""

    def __init__(self, path: Path) -> None:
        self._name = str(path)
        lines = (_with_tabs(line) for block in read_blocks(path) for line in block.lines())
        head = list(islice(lines, HEAD_LINES))
        self.layout = find_layout(head, self._name, decimal_commas=False)
        self._data = (line for line in chain(head, lines) if line.row >= self.layout.first_row)
        self._mark: str | None = None

    def batches(self, columns: list[int]) -> Iterator[tuple[Ints, list[list[str]]]]:
        """The next rows' numbers in the file, and their cells in each of these columns."""
        while lines := list(islice(self._data, BATCH_ROWS)):
            records = [row_cells(line, self.layout, self._name) for line in lines]
            rows = np.array([line.row for line in lines])
            yield rows, [[cells[column] for cells in records] for column in columns]

    def numbers(self, cells: list[str], rows: Ints, noun: str) -> Floats:
        """One column of a batch. `noun` is what a message calls such a number."""
        distinct = dict.fromkeys(cells)
        self._mark = self._mark or proven_mark(distinct)
        values = {cell: number(cell, self._mark or ".") for cell in distinct}
        for cell, value in values.items():
            if is_missing(cell):
                problem = f"the {noun} is missing. Delete the row"
            elif value is None or not math.isfinite(value):
                problem = f"the {noun} {quoted(cell)} is not a number like the others"
            elif self._mark is None and "," in cell:
                problem = f"{quoted(cell)} could have a decimal comma or a thousands separator"
            else:
                continue
            raise DataFileError(f"{self._name}, row {rows[cells.index(cell)]}: {problem}.")
        return np.array([values[cell] for cell in cells])


def _with_tabs(line: FileLine) -> FileLine:
    """MovieLens separates its columns by two colons."""
    return FileLine(line.row, line.text.replace("::", "\t")) if line.text.count("::") > 1 else line
