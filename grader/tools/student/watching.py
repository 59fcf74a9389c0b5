"""`grader check --watch`: grade on every save, and say what changed."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

import watchfiles
from rich.text import Text

from grader.model.errors import UsageError
from grader.model.result import Result
from grader.model.text import printable
from grader.report.terminal import console, print_report
from grader.submissions.files import is_code


def watch_path(path: Path, check: Callable[[], Result]) -> None:
    terminal = console()
    target = path.resolve()
    # Editors save by replacing the file, so it is the folder that has to be watched.
    folder = target if target.is_dir() else target.parent

    def is_watched(_: watchfiles.Change, name: str) -> bool:
        changed = Path(name)
        if target == folder and changed.is_relative_to(folder):
            return is_code(changed.relative_to(folder).as_posix())
        return changed == target

    if not target.exists():
        raise UsageError(f"There is no file or folder at {path}.")
    saves = watchfiles.watch(
        folder,
        watch_filter=is_watched,
        recursive=target == folder,
        rust_timeout=50,
        yield_on_timeout=True,
    )
    previous: Result | None = None
    with contextlib.suppress(KeyboardInterrupt):
        # The first timeout starts the first run, so that a save during that run is seen.
        for round_number, changes in enumerate(saves):
            if round_number and not changes:
                continue
            try:
                result = check()
            except UsageError as error:  # perhaps saved halfway; the next save may mend it
                terminal.print(Text(printable(str(error)), "red"))
            else:
                terminal.clear()
                print_report(result, terminal, str(path))
                if previous:
                    terminal.print(describe_change(previous, result))
                previous = result
            terminal.print(Text(f"{time.strftime('%X')} Watching for saves. Ctrl-C stops.", "dim"))


def describe_change(before: Result, after: Result) -> Text:
    earlier = {check.id: check.status for check in before.checks}
    moved = [check for check in after.checks if earlier.get(check.id) != check.status]
    if not moved:
        return Text("No check changed since the last save.")
    text = Text(f"Since the last save: {after.score - before.score:+} points", "bold")
    for check in moved:
        line = f"\n  {earlier.get(check.id, 'new')} → {check.status}: {check.title}"
        text.append(line, "not bold green" if check.status == "passed" else "not bold red")
    return text
