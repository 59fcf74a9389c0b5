"""Time `grader grade` on classes of several sizes, beside `python -c "import numpy"`.

    python benchmarks/class_scale.py                   200, 1,000 and 10,000 right plugins
    python benchmarks/class_scale.py --mixed 300       with wrong, broken and looping work

Every class is a Canvas zip of distinct Project 1 submissions, graded into a new folder, so the
figures include drawing the cases, the pages and similarity. Memory is the peak proportional set
size of all the command's processes together, sandboxes included. It needs Linux and the dev extra.
"""

import argparse
import contextlib
import json
import statistics
import sys
import tempfile
import threading
from pathlib import Path

import psutil
from measure import GRADER, IMPORT_NUMPY, measure

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.classroom.classes import canvas_class, mixed, surprises

COMMAND = [GRADER, "grade", "submissions.zip", "-a", "project1", "--out", "out"]
COMMAND += ["--roster", "roster.csv"]


@contextlib.contextmanager
def memory_samples():
    """Megabytes in all our descendants together, twice a second."""
    samples, done = [0.0], threading.Event()

    def sample():
        while not done.wait(0.5):
            samples.append(0.0)
            for process in psutil.Process().children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    samples[-1] += process.memory_full_info().pss / 2**20

    threading.Thread(target=sample, daemon=True).start()
    yield samples
    done.set()


def student_ms(out):
    """Wall time inside the students' own hooks, on average."""
    records = (json.loads(file.read_bytes()) for file in out.glob("results/*.json"))
    return 1000 * statistics.fmean(record["student_seconds"] for record in records)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sizes", nargs="*", type=int, default=[200, 1000, 10_000])
    parser.add_argument("--mixed", action="store_true")
    arguments = parser.parse_args()
    numpy = statistics.median(measure((IMPORT_NUMPY, None)).wall for _ in range(11))
    print(f"import numpy: {1000 * numpy:.0f} ms")
    print("students  run    wall s  wall ms each  / import  CPU ms each  peak MB")
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            expected = canvas_class(folder, mixed(size) if arguments.mixed else ["right"] * size)
            for run in "first", "again":
                with memory_samples() as samples:
                    wall, cpu, largest_mb, output = measure((COMMAND, folder))
                if wrong := surprises(folder / "out", expected):
                    sys.exit(f"{len(wrong)} grades are not as expected, such as {wrong[0]}")
                print(
                    f"{size:8,}  {run:5} {wall:7.2f} {1000 * wall / size:13.2f} "
                    f"{wall / size / numpy:9.2f} {1000 * cpu / size:12.2f} "
                    f"{max(largest_mb, *samples):8.0f}  {output.splitlines()[-1]}",
                    flush=True,
                )
            print(f"{'':10}in the student's own code: {student_ms(folder / 'out'):.2f} ms each")


if __name__ == "__main__":
    main()
