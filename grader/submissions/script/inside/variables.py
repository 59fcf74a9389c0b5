"""What a script's variables held when an exception ended it."""

import linecache
import re
import traceback
from pathlib import Path
from typing import Any

import numpy as np

_ARRAYS = (np.ndarray, np.matrix)
_MAX_SHAPES = 6


def inspect_arrays(
    error: BaseException, root: Path, inputs: list[bytes]
) -> tuple[dict[str, str], bool]:
    """The shapes of the arrays that the script's failing line names, and whether some variable is
    one of the `inputs` read with the wrong separator."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [(each, line) for each, line in frames if each.f_code.co_filename.startswith(str(root))]
    if not own:
        return {}, False
    frame, line = own[-1]
    variables = frame.f_globals | dict(frame.f_locals)
    named = re.findall(r"(?<![\w.])\w+", linecache.getline(frame.f_code.co_filename, line or 1))
    arrays = [name for name in dict.fromkeys(named) if type(variables.get(name)) in _ARRAYS]
    values = [*variables.values(), *(value for each, _ in own for value in each.f_locals.values())]
    lengths = {content.count(b"\n") for content in inputs if b"," in content}
    return (
        {name: str(variables[name].shape) for name in arrays[:_MAX_SHAPES]},
        any(_is_unsplit(values, rows) for rows in lengths),
    )


def _is_unsplit(values: list[Any], rows: int) -> bool:
    """np.genfromtxt makes one NaN of each line that it cannot split. A calculation can give such
    a column too, but then the input is there as well, as a table."""
    arrays = [each for each in values if type(each) in _ARRAYS and each.shape[:1] == (rows,)]
    others = [each for each in values if type(each).__name__ in ("list", "DataFrame")]
    if any(each.ndim > 1 for each in arrays) or any(len(each) == rows for each in others):
        return False
    return any(each.dtype == float and np.isnan(each).all() for each in arrays)
