"""An experiment's items in a terminal. All text goes in as `Text`, so none is read as markup."""

from itertools import zip_longest

import rich.box
import rich.table
from rich.console import Console
from rich.text import Text

from grader.demo.items import Figure, Item, Table
from grader.demo.textplots import panel_lines

_NARROWEST_PANEL = 36
_GAP = 3


def print_item(item: Item, terminal: Console) -> None:
    if isinstance(item, Table):
        terminal.print(Text(), Text(item.title, "bold"), _table(item), sep="\n")
    elif isinstance(item, Figure):
        _print_figure(item, terminal)
    else:
        terminal.print(Text(), Text(item), sep="\n")


def _table(table: Table) -> rich.table.Table:
    shown = rich.table.Table(box=rich.box.SIMPLE_HEAD, show_edge=False, header_style="")
    for heading, spec in table.columns.items():
        shown.add_column(Text(heading), justify="right" if spec else "left", overflow="fold")
    for cells in table.cells():
        shown.add_row(*map(Text, cells))
    return shown


def _print_figure(figure: Figure, terminal: Console) -> None:
    """Two panels to a row, where they fit."""
    half = (terminal.width - _GAP) // 2
    paired = len(figure.panels) > 1 and not figure.detailed and half >= _NARROWEST_PANEL
    per_row = 2 if paired else 1
    width = half if paired else max(terminal.width, _NARROWEST_PANEL)
    for first in range(0, len(figure.panels), per_row):
        blocks = [
            [part for line in panel_lines(panel, width) for part in _wrap(line, terminal, width)]
            for panel in figure.panels[first : first + per_row]
        ]
        lines = [
            Text(" " * _GAP).join(row) for row in zip_longest(*blocks, fillvalue=_blank(width))
        ]
        for line in lines:
            line.rstrip()
        terminal.print(Text("\n").join([Text(), *lines]), no_wrap=True, overflow="crop")


def _blank(width: int) -> Text:
    return Text(" " * width)


def _wrap(line: Text, terminal: Console, width: int) -> list[Text]:
    """Lines of exactly this width."""
    parts = list(line.wrap(terminal, width)) if line.cell_len > width else [line]
    return [Text.assemble(part, _blank(width - part.cell_len)) for part in parts]
