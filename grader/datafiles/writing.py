"""Write a set of CSV files: all of them, or none."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import msgspec
import numpy as np

from grader.model.errors import UsageError
from grader.values.arrays import Floats, Ints

Tables = Mapping[str, Floats | Ints]
"""By file name. A one-dimensional array is a column."""

_BLOCK_VALUES = 2**14


def write_tables(folder: Path, tables: Tables) -> None:
    """After any failure, Ctrl-C included, the folder holds the files that it held before."""
    for name, table in tables.items():
        if not np.isfinite(table).all():
            raise UsageError(f"{name} would hold NaN or infinity, so nothing was written.")
        if (folder / name).is_dir():
            raise UsageError(f"{folder / name} is a folder, so nothing was written.")
    tag = os.urandom(4).hex()
    new, old = (
        {name: folder / f".{name}.{tag}.{end}" for name in tables} for end in ("new", "old")
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as undo:
            for name, table in tables.items():
                undo.callback(new[name].unlink, missing_ok=True)
                _write(new[name], table)
            for name in tables:
                undo.callback(_restore, folder / name, new[name], old[name])
                if os.path.lexists(folder / name):
                    os.replace(folder / name, old[name])
                os.replace(new[name], folder / name)
            undo.pop_all()
    except OSError as error:
        raise UsageError(
            f"Cannot write to {folder.absolute()}: {error.strerror}. Nothing was changed."
        ) from error
    for path in old.values():
        path.unlink(missing_ok=True)


def _restore(path: Path, new: Path, old: Path) -> None:
    """Undo the two renames, however far they got."""
    if os.path.lexists(old):
        os.replace(old, path)
    elif not new.exists():
        path.unlink()


def _write(path: Path, table: Floats | Ints) -> None:
    rows = table.reshape(len(table), -1)
    step = max(1, _BLOCK_VALUES // rows.shape[1])
    with path.open("xb") as file:
        for start in range(0, len(rows), step):
            # JSON has the shortest digits that read back exactly, and msgspec finds them quickly.
            nested = msgspec.json.encode(rows[start : start + step].tolist())
            file.write(nested[2:-2].replace(b"],[", b"\n") + b"\n")
