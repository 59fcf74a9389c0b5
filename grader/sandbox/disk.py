"""Whether the machine has room for what a submission may write."""

import errno
import os
import sys
import tempfile
from pathlib import Path

from grader.sandbox.limits import FILE_BYTES, MEGABYTE

_FEW_FILES = 200


def is_nearly_full(folder: Path) -> bool:
    if sys.platform == "win32":
        return False
    disk = os.statvfs(folder)
    # A file system with no fixed number of blocks or files reports a total of 0.
    short_of_bytes = disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < FILE_BYTES
    return short_of_bytes or (disk.f_files > 0 and disk.f_favail < _FEW_FILES)


def refuses_a_file(folder: Path) -> bool:
    """A user's quota shows only in an attempt to write."""
    try:
        with tempfile.TemporaryFile(dir=folder.parent, buffering=0) as file:
            return file.write(bytes(MEGABYTE // 2)) < MEGABYTE // 2
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
