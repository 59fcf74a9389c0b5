"""Wall and CPU time of commands and of every process that they start."""

import contextlib
import ctypes
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

GRADER = Path(sys.executable).with_name("grader")
IMPORT_NUMPY = [sys.executable, "-c", "import numpy"]
_PR_SET_CHILD_SUBREAPER = 36

# Every tool may cache its bytecode, as it would on a user's machine.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


class Timing(NamedTuple):
    wall: float
    cpu: float
    peak_mb: float
    """Of the largest process."""
    output: str


def measure(*jobs, env=None, ok=(0,)):
    """Run the (command, folder) jobs at once."""
    # Orphans become our children, so that their CPU time is counted too.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    started = time.perf_counter()
    options = {"env": os.environ | (env or {}), "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen(command, cwd=folder, **options) for command, folder in jobs]
    output = "".join(process.stdout.read() for process in processes)
    usages = []
    for process in processes:
        _, status, usage = os.wait4(process.pid, 0)
        usages.append(usage)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in ok:
            sys.exit(f"{process.args} exited with {process.returncode}:\n{output}")
    wall = time.perf_counter() - started
    with contextlib.suppress(ChildProcessError):
        while True:
            usages.append(os.wait4(-1, 0)[2])
    cpu = sum(usage.ru_utime + usage.ru_stime for usage in usages)
    return Timing(wall, cpu, max(usage.ru_maxrss for usage in usages) / 1024, output)
