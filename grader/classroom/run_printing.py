"""What `grade` shows while it runs and when it ends. Names are printed as text, never as markup."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from grader.classroom.class_run import Progress
from grader.classroom.needs_you import HEADINGS
from grader.classroom.output_files import edited_copies
from grader.classroom.pages.summary import ClassSummary
from grader.classroom.pages.terminal_summary import print_summary
from grader.classroom.run_report import RunReport
from grader.model.doubts import Topic
from grader.model.result import Points
from grader.model.text import printable
from grader.model.wording import counted

_REFRESH_SECONDS = 0.1
_NAMES_SHOWN = 100
_STAGES = {"drawing": "Drawing cases", "grading": "Grading", "reports": "Writing reports"}


@contextlib.contextmanager
def progress_bar(terminal: Console) -> Iterator[Progress]:
    if not terminal.is_terminal:
        yield lambda stage, done, total: None
        return
    import rich.progress

    columns = [*rich.progress.Progress.get_default_columns(), rich.progress.MofNCompleteColumn()]
    # It has no thread of its own, since workers are forked while it shows.
    bar = rich.progress.Progress(*columns, console=terminal, auto_refresh=False, transient=True)
    task = bar.add_task("Reading", total=None)
    last_stage, last_time = "", 0.0

    def show(stage: str, done: int, total: int) -> None:
        nonlocal last_stage, last_time
        due = stage != last_stage or time.monotonic() - last_time > _REFRESH_SECONDS
        bar.update(task, description=_STAGES[stage], completed=done, total=total, refresh=due)
        if due:
            last_stage, last_time = stage, time.monotonic()

    with bar:
        yield show


def print_run(report: RunReport, out: Path, terminal: Console) -> None:
    print_summary(report.summary, report.pairs, terminal)
    moved = [f"{key}: {_shown(old)} → {_shown(new)}" for key, (old, new) in report.moved.items()]
    print_section(terminal, "Scores that moved", moved)
    print_section(terminal, "Removed to history/", report.removed)
    print_edited(out, terminal)
    _print_needs(report.summary, terminal)
    written = f"\nIn {out}: {', '.join(report.files)}, feedback/, results/"
    terminal.print(Text(printable(written)), soft_wrap=True)
    for advice in report.advice:
        terminal.print(Text(printable(advice)))
    times = ", ".join(f"{stage} {seconds:.2f} s" for stage, seconds in report.seconds.items())
    counts = f"{report.graded:,} graded now, {report.unchanged:,} unchanged"
    terminal.print(Text(f"{counts}; {times}.", "dim"), soft_wrap=True)


def print_edited(out: Path, terminal: Console) -> None:
    heading = "Files that you changed were replaced. Delete these copies once you have seen to them"
    print_section(terminal, heading, list(map(str, edited_copies(out))))


def _print_needs(summary: ClassSummary, terminal: Console) -> None:
    if summary.doubts:
        heading = f"\nNeeds you: {counted(len(summary.doubts), 'student')}"
        terminal.print(Text(heading, "bold yellow"))
    for topic, needs in summary.needs().items():
        terminal.print(Text(f"  {HEADINGS[topic]}", "red" if topic is Topic.FAULT else "yellow"))
        lines = [
            Text.assemble((listed_names(keys), "bold"), f": {message}") for message, keys in needs
        ]
        terminal.print(Padding(Text("\n").join(lines), (0, 0, 0, 4), expand=False))


def print_section(terminal: Console, heading: str, lines: list[str]) -> None:
    if lines:
        terminal.print(Text(f"\n{heading}", "bold"))
        text = Text("\n".join(printable(line, 2000) for line in lines))
        terminal.print(Padding(text, (0, 0, 0, 2), expand=False))


def listed_names(keys: list[str]) -> str:
    rest = len(keys) - _NAMES_SHOWN
    return ", ".join(keys[:_NAMES_SHOWN]) + f" and {rest:,} more in index.html" * (rest > 0)


def _shown(score: Points | None) -> str:
    return "none" if score is None else str(score)
