"""An experiment's items in a terminal. All text goes in as `Text`, so none is read as markup."""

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
        panels = figure.panels[first : first + per_row]
        grid = rich.table.Table.grid(padding=(0, _GAP, 0, 0))
        for _ in panels:
            grid.add_column(width=width)
        grid.add_row(*(Text("\n").join(panel_lines(panel, width)) for panel in panels))
        terminal.print(Text(), grid)
