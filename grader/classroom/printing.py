"""What `grade` shows while it runs and when it ends. Names are printed as text, never as markup."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from grader.classroom.pages.terminal import print_summary
from grader.classroom.run import Progress, Report
from grader.model.result import Points
from grader.model.text import printable

_REFRESH_SECONDS = 0.1
_NAMES_SHOWN = 10
_STAGES = {"drawing": "Drawing cases", "grading": "Grading", "reports": "Writing reports"}
_NEEDING_A_PERSON = {
    "unreadable": ("Not graded until you have looked", "yellow"),
    "fault": ("The grader failed, so there is no grade; the same command tries again", "red"),
}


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


def print_run(report: Report, out: Path, terminal: Console) -> None:
    print_summary(report.summary, report.pairs, terminal)
    moved = [f"{key}: {_shown(old)} → {_shown(new)}" for key, (old, new) in report.moved.items()]
    _section(terminal, "Scores that moved", "", moved)
    _section(terminal, "No longer in the class", "", _by_remark({"": report.removed}))
    noted: dict[str, list[str]] = {}
    for key, notes in report.notes.items():
        for note in notes:
            noted.setdefault(note, []).append(key)
    _section(terminal, "To check", "yellow", _by_remark(noted))
    for status, (heading, colour) in _NEEDING_A_PERSON.items():
        reasons: dict[str, list[str]] = {}
        for row in report.summary.rows.values():
            if row.status == status:
                reasons.setdefault(row.reason, []).append(row.student)
        _section(terminal, heading, colour, _by_remark(reasons))
    written = f"\nIn {out}: {', '.join(report.files)}, feedback/, results/"
    terminal.print(Text(printable(written)), soft_wrap=True)
    for advice in report.advice:
        terminal.print(Text(printable(advice)))
    times = ", ".join(f"{stage} {seconds:.2f} s" for stage, seconds in report.seconds.items())
    counts = f"{report.counts['graded']:,} graded now, {report.counts['unchanged']:,} unchanged"
    terminal.print(Text(f"{counts}; {times}.", "dim"), soft_wrap=True)


def _section(terminal: Console, heading: str, colour: str, lines: list[str]) -> None:
    if lines:
        terminal.print(Text(f"\n{heading}", f"bold {colour}"))
        text = Text("\n".join(printable(line, 2000) for line in lines))
        terminal.print(Padding(text, (0, 0, 0, 2), expand=False))


def _by_remark(students: dict[str, list[str]]) -> list[str]:
    lines = []
    for remark, keys in students.items():
        rest = len(keys) - _NAMES_SHOWN
        names = ", ".join(keys[:_NAMES_SHOWN]) + f" and {rest:,} more" * (rest > 0)
        lines += [": ".join(filter(None, [names, remark]))] * bool(keys)
    return lines


def _shown(score: Points | None) -> str:
    return "none" if score is None else str(score)
