"""Time `grader.check()` in a real Jupyter kernel: the first call, and a repeat.

    python benchmarks/notebook.py [--repeats 10]

Needs the `dev` extra. CPU time includes the sandbox's.
"""

import tempfile
import time
from pathlib import Path

import click
import psutil
from jupyter_client.manager import start_new_kernel

from grader.course.discovery import find_assignment
from grader.preparing import public_cases

ROOT = Path(__file__).resolve().parents[1]
WORK = {
    "right": ROOT / "solutions/project1_regression/reference.py",
    "one mistake": ROOT / "docs/examples/project1.py",
}


def time_checks(source: str, repeats: int) -> list[float]:
    """Wall and CPU milliseconds of the first check, then of a repeat."""
    with tempfile.TemporaryDirectory() as folder:
        manager, client = start_new_kernel(cwd=folder)
        kernel = psutil.Process(manager.provisioner.pid)

        def cpu() -> float:
            return sum(sum(each.cpu_times()[:4]) for each in [kernel, *kernel.children(True)])

        def timed(cell: str, times: int = 1) -> list[float]:
            wall, used = time.perf_counter(), cpu()
            for _ in range(times):
                reply = client.execute_interactive(cell, output_hook=lambda _: None)
                assert reply["content"]["status"] == "ok", reply["content"]
            return [1000 * each / times for each in (time.perf_counter() - wall, cpu() - used)]

        try:
            timed(f"{source}\nimport grader")
            return timed("grader.check('project1')") + timed("grader.check('project1')", repeats)
        finally:
            manager.shutdown_kernel()


@click.command(help=__doc__)
@click.option("--repeats", default=10)
def main(repeats: int) -> None:
    public_cases(find_assignment("project1"))  # a kit comes with its cases
    print("| Work | First, wall ms | First, CPU ms | Repeat, wall ms | Repeat, CPU ms |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name, file in WORK.items():
        figures = time_checks(file.read_text("utf-8"), repeats)
        print(f"| {name} | {' | '.join(f'{each:.0f}' for each in figures)} |")


if __name__ == "__main__":
    main()
