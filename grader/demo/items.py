"""What an experiment yields: plain data, which the terminal and the pictures both draw.

`xy` has one (x, y) row per point. Layers with the same `series` share a colour, and those
without one are grey. A layer with a `label` appears in the legend.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from grader.values.arrays import Floats, Ints

Range = tuple[float, float]

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"]
_GREY = "#888888"
_LARGEST_IN_FULL = 1e9


def colour(series: int | None) -> str:
    return _GREY if series is None else _COLOURS[series % len(_COLOURS)]


def format_value(value: Any, spec: str) -> str:
    """`format`, except that a huge float does not become three hundred digits."""
    is_huge = isinstance(value, float) and abs(value) >= _LARGEST_IN_FULL
    return format(value, ".3g" if is_huge else spec)


@dataclass
class Table:
    """Rows of values under headings."""

    title: str
    columns: Mapping[str, str]
    """Each heading with its format, such as ".3f". An empty format means text."""
    rows: Sequence[Sequence[Any]]

    def cells(self) -> Iterator[list[str]]:
        for row in self.rows:
            yield [format_value(*pair) for pair in zip(row, self.columns.values(), strict=True)]


@dataclass
class Points:
    """A scatter of points."""

    xy: Floats
    label: str = ""
    series: int | None = None


@dataclass
class Line:
    """Points joined in order."""

    xy: Floats
    label: str = ""
    series: int | None = None


@dataclass
class Marks:
    """A few points that stand out, each shown as a character or two."""

    xy: Floats
    texts: Sequence[str]
    label: str = ""

    @property
    def key(self) -> str:
        """What stands for the marks in a legend: "S", or "1…9"."""
        return "…".join(dict.fromkeys([*self.texts[:1], *self.texts[-1:]]))


@dataclass
class Regions:
    """The plane coloured by series. The grid's first row is the lowest."""

    grid: Ints
    x_range: Range
    y_range: Range
    names: Sequence[str]


Layer = Points | Line | Marks | Regions


@dataclass
class Plot:
    """Layers on a pair of axes, drawn in order. An axis with no range fits the data."""

    title: str
    layers: Sequence[Layer]
    x_label: str
    y_label: str
    _: KW_ONLY
    x_range: Range | None = None
    y_range: Range | None = None
    log_x: bool = False
    log_y: bool = False
    to_scale: bool = False
    """A unit is as long on both axes, so circles are round."""

    def __post_init__(self) -> None:
        if self.to_scale and (self.log_x or self.log_y):
            raise ValueError("a plot with a logarithmic axis cannot be to scale")


@dataclass
class Bars:
    """A bar chart. The first bar has the colour of series 0, and so on."""

    title: str
    values: Mapping[str, float]
    value_label: str
    format: str = "g"


@dataclass
class Surface:
    """Heights over a grid, with some points around them."""

    title: str
    mesh: Floats
    """Shape (rows, columns, 3): x, y and the height."""
    mesh_label: str
    points: Floats
    """Shape (n, 3)."""
    points_label: str
    axis_labels: tuple[str, str, str]


Panel = Plot | Bars | Surface


@dataclass
class Figure:
    """Panels that belong together. `--save` writes them as one picture, ID-name.png."""

    name: str
    panels: Sequence[Panel]
    _: KW_ONLY
    detailed: bool = False
    """Give each panel more room: in a terminal, the whole width rather than half."""


Item = str | Table | Figure
