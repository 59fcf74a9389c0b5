"""The class page's short version. All text goes in as `Text`, so none of it is read as markup."""

import math

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from grader.classroom.pages.groups import SimilarGroup, grouped
from grader.classroom.pages.summary import ClassSummary, SharedMistake
from grader.classroom.similarity import SimilarPair
from grader.model.wording import counted, percent, points

_SHOWN = 5
_NAMES_SHOWN = 4
_BAR_WIDTH = 30


def print_summary(summary: ClassSummary, pairs: list[SimilarPair], console: Console) -> None:
    console.print(Text(f"{summary.assignment}: {summary.title}", "bold"))
    statuses = ", ".join(f"{count:,} {status}" for status, count in summary.statuses())
    console.print(Text(f"{counted(len(summary.rows), 'student')}: {statuses}"))
    if averages := summary.averages():
        figures = ", ".join(f"{name} {points(value)}" for name, value in averages.items())
        maximum = summary.common_maximum()
        scale = f"out of {points(maximum)}" if maximum else "in percent, since the maxima differ"
        _section(console, f"Scores {scale}: {figures}", _distribution(summary))
    if mistakes := summary.mistakes():
        rows = [_mistake(mistake) for mistake in mistakes[:_SHOWN]]
        _section(console, "Commonest mistakes", rows, len(mistakes))
    if groups := grouped(pairs):
        rows = [_group(group) for group in groups[:_SHOWN]]
        _section(console, "Similar work, for you to judge; no score is changed", rows, len(groups))


def _section(console: Console, heading: str, rows: list[tuple[str, Text]], of: int = 0) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in rows:
        table.add_row(Text(label), text)
    if of > len(rows):
        table.add_row("", Text(f"and {of - len(rows):,} more in index.html", "dim"))
    console.print(Text(f"\n{heading}", "bold"))
    console.print(Padding(table, (0, 0, 0, 2), expand=False))


def _distribution(summary: ClassSummary) -> list[tuple[str, Text]]:
    bins = summary.distribution()
    tallest = max(each.students for each in bins)
    return [
        (
            points(each.lowest) + ("" if each is bins[-1] else "+"),
            Text.assemble(
                ("█" * math.ceil(_BAR_WIDTH * each.students / tallest), "cyan"),
                f" {each.students:,}",
            ),
        )
        for each in reversed(bins)
        if each.students
    ]


def _mistake(mistake: SharedMistake) -> tuple[str, Text]:
    label = ": " if mistake.diagnosis else ": No diagnosis. "
    words = Text.assemble((mistake.cause, "bold"), label, mistake.description)
    return counted(mistake.students, "student"), words


def _group(group: SimilarGroup) -> tuple[str, Text]:
    rest = len(group.students) - _NAMES_SHOWN
    names = ", ".join(group.students[:_NAMES_SHOWN]) + f" and {rest:,} more" * (rest > 0)
    return percent(group.pairs[0].share), Text(names)
