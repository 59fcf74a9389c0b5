"""What `grader term` shows when it ends. Names are printed as text, never as markup."""

from pathlib import Path

from rich.console import Console
from rich.text import Text

from grader.classroom.run_printing import listed_names, print_edited, print_section
from grader.classroom.term.reporting import TermReport
from grader.model.text import printable
from grader.model.wording import counted, points

_BEHIND_SHOWN = 10


def print_term(report: TermReport, out: Path, terminal: Console) -> None:
    sizes = counted(len(report.students), "student"), counted(len(report.folders), "assignment")
    terminal.print(Text(", ".join(sizes), "bold"))
    median = "" if report.median is None else f", with a median of {points(report.median)}%"
    terminal.print(Text(f"{counted(len(report.totals), 'total')}{median}"))
    behind = [
        f"{each.person.name} ({points(each.so_far or 0)}%): {' '.join(each.behind)}"
        for each in report.behind
    ]
    if (rest := len(behind) - _BEHIND_SHOWN) > 0:
        behind[_BEHIND_SHOWN:] = [f"and {rest:,} more in index.html"]
    print_section(terminal, "Falling behind", behind)
    print_edited(out, terminal)
    needs = [f"{remark} ({listed_names(names)})" for remark, names in report.needs.items()]
    print_section(terminal, "Needs you", needs)
    terminal.print(Text(printable(f"\nIn {out}: {', '.join(report.files)}")), soft_wrap=True)
    for advice in report.advice:
        terminal.print(Text(printable(advice)))
