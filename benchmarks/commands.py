"""Time each command beside `python -c "import numpy"`. Linux only.

python benchmarks/commands.py
"""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from measure import GRADER, IMPORT_NUMPY, measure

PLUGINS = Path(__file__).resolve().with_name("fresh_mistakes")  # right ones, in a student's style
EXAMPLE = Path(__file__).resolve().parents[1] / "docs" / "examples" / "project1.py"
REPEATS = 9


def report(label, command, folder, repeats=REPEATS):
    """Medians. The two commands take turns, so that both meet the same machine."""
    pairs = [
        (measure((IMPORT_NUMPY, folder)).wall, measure((command(n), folder), ok=(0, 1)).wall)
        for n in range(repeats)
    ]
    numpy, ours = map(statistics.median, zip(*pairs, strict=True))
    print(f"| {label} | {ours:.2f} s | {ours / numpy:.1f}× |", flush=True)


def seconds_from_save_to_report(folder):
    file = Path(folder, "project1.py")
    file.write_text(EXAMPLE.read_text())
    command = [GRADER, "check", file, "--watch"]
    delays = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:
        for _ in range(REPEATS + 1):
            saved = time.perf_counter()
            next(line for line in watcher.stdout if "Watching" in line)
            delays.append(time.perf_counter() - saved)
            file.write_text(file.read_text() + "\n")
        watcher.terminate()
    return statistics.median(delays[1:])


def main(folder):
    os.environ["GRADER_CACHE"] = f"{folder}/cache"
    print("| Command | Wall time | × `import numpy` |\n| --- | ---: | ---: |")
    report("`--help`", lambda _: [GRADER, "--help"], folder)
    report("`list`", lambda _: [GRADER, "list"], folder)
    report("`show project3`", lambda _: [GRADER, "show", "project3"], folder)
    for name in sorted(file.stem for file in PLUGINS.glob("*.toml")):
        check = [GRADER, "check", PLUGINS / f"{name}.py"]
        report(f"`check` {name}, first", lambda n, c=check: [*c, "--seed", str(n)], folder, 3)
        report(f"`check` {name}, again", lambda _, c=check: c, folder)
        report(f"`demo {name}`", lambda _, a=name: [GRADER, "demo", a], folder, 3)
    report("`check` project1, a wrong one", lambda _: [GRADER, "check", EXAMPLE], folder)
    print(f"| `check --watch`, save to report | {seconds_from_save_to_report(folder):.2f} s | |")
    report("`release`", lambda n: [GRADER, "release", "--out", f"kit{n}"], folder, 3)
    report("`audit --quick`", lambda _: [GRADER, "audit", "--quick"], folder, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
