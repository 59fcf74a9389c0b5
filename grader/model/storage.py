"""Where the grader keeps files, and how it writes them."""

import os
import tempfile
from pathlib import Path


def cache_folder() -> Path:
    """The user's cache. Everything in it can be made again."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("GRADER_CACHE") or user_cache_path("ml-course"))


def write_atomically(path: Path, content: bytes, durable: bool = False) -> None:
    """Replace `path` whole or not at all. Only its owner can read the new file.

    With `durable`, that holds through a power cut too, at the cost of waiting for the disk.
    """
    folder = os.path.dirname(path) or "."
    if not os.path.isdir(folder):
        os.makedirs(folder, exist_ok=True)
    descriptor, partial = tempfile.mkstemp(dir=folder, prefix=".", suffix=".partial")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(descriptor)
        os.replace(partial, path)
    except BaseException:
        Path(partial).unlink(missing_ok=True)
        raise
