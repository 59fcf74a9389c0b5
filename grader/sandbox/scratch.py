"""The one folder that a sandbox may write to."""

import os
import shutil
import stat
import subprocess
from pathlib import Path

from grader.sandbox.limits import SCRATCH_BYTES, SCRATCH_ENTRIES


def overfull(folder: Path) -> bool:
    """Whether the folder is past its limits, or made so that we cannot tell."""
    pending, size, entries = [str(folder)], 0, 0
    while pending:
        try:
            with os.scandir(pending.pop()) as children:
                for child in children:
                    entries += 1
                    size += child.stat(follow_symlinks=False).st_size
                    if size > SCRATCH_BYTES or entries > SCRATCH_ENTRIES:
                        return True
                    if child.is_dir(follow_symlinks=False):
                        pending.append(child.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # deleted while we looked
        except OSError:
            return True
    return False


def empty(folder: Path) -> None:
    """Delete all that is inside, once nothing runs there."""
    for child in list(folder.iterdir()):
        try:
            if stat.S_ISDIR(child.lstat().st_mode):
                shutil.rmtree(child)
            else:
                child.unlink()
        except (OSError, RecursionError):
            # Folders made unreadable, or nested past what Python can walk.
            subprocess.run(["chmod", "-R", "u+rwx", child], check=True)
            subprocess.run(["rm", "-rf", child], check=True)
