"""End a run once the files that are wanted from it have been written."""

import os
import sys
from typing import Any


def stop_after(names: list[str]) -> None:
    """The script exits when it goes on from those files to open another."""
    wanted = {name.lower() for name in names}
    opened: dict[str, str] = {}
    appends = False

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        nonlocal appends
        if event != "open" or not isinstance(arguments[0], str | os.PathLike):
            return
        path, _, flags = arguments
        appends |= bool(flags & os.O_APPEND)  # then no file is ever sure to be whole
        if (name := os.path.basename(path).lower()) in wanted:
            opened[name] = path
        elif len(opened) == len(wanted) and not appends and all(map(_has_text, opened.values())):
            raise SystemExit

    if wanted:
        sys.addaudithook(on_event)


def _has_text(path: str) -> bool:
    return os.path.exists(path) and os.path.getsize(path) > 0
