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
    own = [
        (frame, line) for frame, line in frames if frame.f_code.co_filename.startswith(str(root))
    ]
    if not own:
        return {}, False
    frame, line = own[-1]
    variables = frame.f_globals | dict(frame.f_locals)
    arrays = {name: value for name, value in variables.items() if type(value) in _ARRAYS}
    named = re.findall(r"(?<![\w.])\w+", linecache.getline(frame.f_code.co_filename, line or 1))
    shapes = [(name, str(arrays[name].shape)) for name in dict.fromkeys(named) if name in arrays]
    lengths = {content.count(b"\n") for content in inputs if b"," in content}
    return dict(shapes[:_MAX_SHAPES]), any(_is_unsplit(each, lengths) for each in arrays.values())


def _is_unsplit(array: Any, lengths: set[int]) -> bool:
    """np.genfromtxt makes one NaN of each line that it cannot split."""
    is_column = array.ndim == 1 and array.dtype == float and len(array) in lengths
    return bool(is_column and np.isnan(array).all())
