"""Time `grader grade` on classes of several sizes, beside `python -c "import numpy"`.

    python benchmarks/class_scale.py                   200, 1,000 and 10,000 right plugins
    python benchmarks/class_scale.py --mixed 300       with wrong, broken and looping work

Every class is a Canvas zip of distinct Project 1 submissions, graded into a new folder, so the
figures include drawing the cases, the pages and similarity. Memory is the peak proportional set
size of all the command's processes together, sandboxes included. It needs Linux and the dev extra.
"""

import argparse
import contextlib
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.classroom.classes import canvas_class, mixed, surprises


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def memory_mb(process: psutil.Process) -> float:
    total = 0
    with contextlib.suppress(psutil.Error):
        for each in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                total += each.memory_full_info().pss
    return total / 2**20


def measure(command: list[str], folder: Path) -> tuple[float, float, float, str]:
    """Wall seconds, CPU seconds, peak megabytes, and the last line printed."""
    cpu, started, peak = cpu_seconds(), time.perf_counter(), 0.0
    with tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(command, cwd=folder, stdout=output)
        process = psutil.Process(child.pid)
        while child.returncode is None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(0.25)
            peak = max(peak, memory_mb(process))
        wall = time.perf_counter() - started
        if child.returncode:
            sys.exit(f"{' '.join(command)} exited with {child.returncode}")
        output.seek(0)
        return wall, cpu_seconds() - cpu, peak, output.read().splitlines()[-1]


def import_seconds() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import numpy"], check=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sizes", nargs="*", type=int, default=[200, 1000, 10_000])
    parser.add_argument("--mixed", action="store_true")
    arguments = parser.parse_args()
    numpy = statistics.median(import_seconds() for _ in range(11))
    print(f"import numpy: {1000 * numpy:.0f} ms")
    print("students  run    wall s  wall ms each  / import  CPU ms each  peak MB")
    command = [sys.executable, "-m", "grader", "grade", "submissions.zip", "-a", "project1"]
    command += ["--out", "out", "--roster", "roster.csv"]
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            expected = canvas_class(folder, mixed(size) if arguments.mixed else ["right"] * size)
            for run in "first", "again":
                wall, cpu, peak, stages = measure(command, folder)
                if wrong := surprises(folder / "out", expected):
                    sys.exit(f"{len(wrong)} grades are not as expected, such as {wrong[0]}")
                print(
                    f"{size:8,}  {run:5} {wall:7.2f} {1000 * wall / size:13.2f} "
                    f"{wall / size / numpy:9.2f} {1000 * cpu / size:12.2f} {peak:8.0f}  {stages}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
