"""The terminal report's words as plain text, for the formats that embed them."""

import io
import re
from collections.abc import Iterable

from rich.console import Console

from grader.model.result import CheckResult, Result
from grader.report.terminal import MAX_WIDTH, details, print_report

_CUT = "\n… (the rest is cut)"
# GitHub's runner obeys `::name::` after leading space, and `##[name]` anywhere in a line.
_COMMAND = re.compile(r"^[^\S\n]*:(?=:)|##(?=\[)", re.MULTILINE)


def report(result: Result) -> str:
    page = _Page()
    print_report(result, page)
    return page.text()


def explanation(check: CheckResult, max_bytes: int, dependants: Iterable[CheckResult] = ()) -> str:
    """Why the check failed, under its title. Empty if it passed."""
    if check.status == "passed":
        return ""
    page = _Page()
    if check.hooks and check.cause and check.cause not in check.hooks:
        page.print(
            f"Fix {check.cause} first: this depends on it, and may hide a fault of its own.\n"
        )
    for part in details(check, list(dependants)):
        page.print(part)
    return clip(page.text(), max_bytes)


def notices(result: Result, max_bytes: int) -> str:
    lines = [
        f"{notice.location}: {notice.message}" if notice.location else notice.message
        for notice in result.own_notices()
    ]
    return clip(inert("\n".join(lines)), max_bytes)


def inert(text: str) -> str:
    """With a space put into whatever a CI log would take for a command."""
    return _COMMAND.sub(r"\g<0> ", text)


def clip(text: str, max_bytes: int) -> str:
    data = text.encode()
    if len(data) <= max_bytes:
        return text
    return data[: max(0, max_bytes - len(_CUT.encode()))].decode(errors="ignore") + _CUT


class _Page(Console):
    """A console that writes the same text on every machine, with no colour."""

    def __init__(self) -> None:
        self._written = io.StringIO()
        super().__init__(
            file=self._written,
            width=MAX_WIDTH,
            color_system=None,
            force_terminal=False,
            force_jupyter=False,
            legacy_windows=False,
            highlight=False,
            markup=False,
            emoji=False,
        )

    def text(self) -> str:
        return inert("\n".join(line.rstrip() for line in self._written.getvalue().splitlines()))
