"""Prepare the warm process, so that each run of a script has less to do."""

import contextlib
import importlib
import io
from functools import wraps
from typing import Any

import numpy as np

_USUAL = "numpy.random numpy.ma csv bz2 gzip lzma encodings.latin_1 urllib.parse"
"""Imported on first use by numpy's readers and writers, and by nearly every script."""
_savetxt = np.savetxt


def warm_up() -> None:
    for name in _USUAL.split():
        with contextlib.suppress(ImportError):  # Python can be built without some
            importlib.import_module(name)
    vars(np)["savetxt"] = _savetxt_opening_once
    for _ in range(10):  # Python rewrites code that is run often, which would copy its pages
        table = np.genfromtxt(["2,1", "1,2"], delimiter=",")
        np.savetxt(io.StringIO(), np.linalg.inv(table) @ table * np.linalg.det(table))


@wraps(_savetxt)
def _savetxt_opening_once(fname: Any, *arguments: Any, **options: Any) -> None:
    """numpy creates the file and then opens it again. ext4 takes that for the replacing of a file
    and writes it to disk at once, which is half the cost of a script that saves 80 tables."""
    if not (isinstance(fname, str) and fname.endswith(".csv")):  # others may be compressed
        return _savetxt(fname, *arguments, **options)
    with open(fname, "w", encoding=options.get("encoding")) as file:
        return _savetxt(file, *arguments, **options)
