"""Panels as lines of text. Series differ in their characters too, so colour is optional."""

from collections.abc import Callable, Iterator
from string import ascii_uppercase

import numpy as np
from rich.text import Text

from grader.demo.axes import Axis, bounded, plot_axes
from grader.demo.items import (
    Bars,
    Line,
    Marks,
    Panel,
    Plot,
    Points,
    Regions,
    Surface,
    colour,
    format_value,
)
from grader.demo.text_canvas import TextCanvas
from grader.values.arrays import Floats

Placer = Callable[[Floats], Floats]
"""From the units of the data to positions on the canvas."""

_SYMBOLS = "ox+*#%"
_LINE = "⠒⠒⠒"
_BORDER = "░"
_MARK = "bold reverse"
_CELL_SHAPE = 2  # a character is about twice as tall as it is wide
_MAX_ROWS = 24


def panel_lines(panel: Panel, width: int) -> list[Text]:
    if isinstance(panel, Plot):
        body = _plot(panel, width)
    elif isinstance(panel, Bars):
        body = _bars(panel, width)
    else:
        body = _surface(panel, width)
    return [Text(panel.title, "bold"), *body]


def _plot(plot: Plot, width: int) -> Iterator[Text]:
    x, y = plot_axes(plot)
    y_ticks = y.ticks(6)
    gutter = max(map(len, y_ticks.values())) + 1
    columns, rows = width - gutter - 1, 15 if width > 50 else 13
    if plot.to_scale:
        shape = _CELL_SHAPE * x.span / y.span
        rows = max(1, min(round(columns / shape), _MAX_ROWS))
        columns = min(columns, round(rows * shape))
    canvas = TextCanvas(columns, rows)
    legend = _draw_layers(canvas, plot, x, y)

    beside = {canvas.cell(0, _at(y, place))[0]: text for place, text in y_ticks.items()}
    yield Text(plot.y_label + " (log scale)" * plot.log_y)
    for row, line in enumerate(canvas.lines()):
        yield Text(f"{beside.get(row, ''):>{gutter - 1}} {'┤' if row in beside else '│'}") + line
    ruler, numbers = TextCanvas(columns, 1), TextCanvas(columns, 1)
    ruler.write(0, 0, "─" * columns, "")
    for place, text in x.ticks(max(2, columns // 5 if width < 50 else columns // 8)).items():
        if numbers.is_free(_at(x, place), 0, len(text) + 2):
            ruler.write(_at(x, place), 0, "┬", "")
            numbers.write(_at(x, place), 0, text, "")
    yield Text(" " * gutter + "└") + next(ruler.lines())
    yield Text(" " * (gutter + 1)) + next(numbers.lines())
    yield Text(" " * (gutter + 1) + (plot.x_label + " (log scale)" * plot.log_x).center(columns))
    yield from _legend_lines(legend, width)


def _at(axis: Axis, place: float) -> float:
    return float(axis.fraction(np.array(place)).clip(0, 1))


def _draw_layers(canvas: TextCanvas, plot: Plot, x: Axis, y: Axis) -> list[Text]:
    """Draw the plot's layers, and return the legend's entries."""

    def place(xy: Floats) -> Floats:
        return np.column_stack([x.fraction(x.scale(xy[:, 0])), y.fraction(y.scale(xy[:, 1]))])

    legend: list[Text] = []
    named = [layer for layer in plot.layers if isinstance(layer, Line) and layer.label]
    lettered: list[tuple[Floats, str, str]] = []
    for layer in plot.layers:
        if isinstance(layer, Regions):
            legend.append(_draw_borders(canvas, layer, place))
            continue
        xy = place(layer.xy)
        if isinstance(layer, Points):
            key, style = _symbol(layer.series), colour(layer.series)
            for point in xy.tolist():
                canvas.write(point[0], point[1], key, style)
        elif isinstance(layer, Marks):
            key, style = layer.key, _MARK
            for point, text in reversed(list(zip(xy.tolist(), layer.texts, strict=True))):
                canvas.write(point[0], point[1], text, style)
        else:
            key, style = _LINE, colour(layer.series)
            canvas.draw(xy[:-1], xy[1:], style)
            if layer.label and len(named) > 1:
                letter = ascii_uppercase[len(lettered) % len(ascii_uppercase)]
                lettered.append((xy, letter, style))
                key = f"⠒{letter}⠒"
        if layer.label:
            legend.append(Text.assemble((key, style), f" {layer.label}"))
    for number, (xy, letter, style) in enumerate(lettered):
        _letter_line(canvas, xy, letter, style, (number + 1) / (len(lettered) + 1))
    for layer in plot.layers:
        if isinstance(layer, Regions):
            _name_regions(canvas, layer, place)
    return legend


def _symbol(series: int | None) -> str:
    return "·" if series is None else _SYMBOLS[series % len(_SYMBOLS)]


def _letter_line(canvas: TextCanvas, xy: Floats, letter: str, style: str, offset: float) -> None:
    """Put a line's letter on it three times, staggered so that overlapping lines show theirs."""
    shown = xy[((xy >= 0) & (xy <= 1)).all(axis=1)]
    if not len(shown):
        return
    travelled = np.hypot(*np.diff(shown, axis=0, prepend=shown[:1]).T).cumsum()
    for third in range(3):
        for x, y in shown[travelled >= (third + offset) / 3 * travelled[-1]].tolist():
            if canvas.is_free(x, y):
                canvas.write(x, y, letter, f"bold {style}")
                break


def _grid_points(layer: Regions) -> Floats:
    rows, columns = layer.grid.shape
    xs, ys = np.linspace(*layer.x_range, columns), np.linspace(*layer.y_range, rows)
    return np.stack(np.meshgrid(xs, ys), axis=-1)


def _draw_borders(canvas: TextCanvas, layer: Regions, place: Placer) -> Text:
    grid = layer.grid
    border = np.zeros(grid.shape, bool)
    border[1:] |= grid[1:] != grid[:-1]
    border[:, 1:] |= grid[:, 1:] != grid[:, :-1]
    for x, y in place(_grid_points(layer)[border]).tolist():
        canvas.write(x, y, _BORDER, colour(None))
    return Text.assemble((_BORDER, colour(None)), " border between [regions]")


def _name_regions(canvas: TextCanvas, layer: Regions, place: Placer) -> None:
    """Each name goes where it covers no point, as near to its region's middle as can be."""
    for series, name in enumerate(layer.names):
        inside = place(_grid_points(layer)[layer.grid == series])
        inside = inside[((inside >= 0) & (inside <= 1)).all(axis=1)]
        if not len(inside):
            continue
        distances = np.hypot(*(inside - inside.mean(axis=0)).T)
        for x, y in inside[distances.argsort()].tolist():
            if canvas.is_free(x, y, len(name) + 4):
                canvas.write(x, y, f"[{name}]", f"bold {colour(series)}")
                break


def _legend_lines(entries: list[Text], width: int) -> list[Text]:
    """A legend's lines, with as many entries to each as fit."""
    lines: list[Text] = []
    for entry in entries:
        if lines and len(lines[-1]) + 3 + len(entry) <= width:
            lines[-1] += Text("   ") + entry
        else:
            lines.append(entry)
    return lines


def _bars(bars: Bars, width: int) -> Iterator[Text]:
    numbers = [format_value(value, bars.format) for value in bars.values.values()]
    sizes = np.nan_to_num(abs(bounded(np.array(list(bars.values.values())))))
    name_width, number_width = max(map(len, bars.values)), max(map(len, numbers))
    room = width - name_width - number_width - 3
    yield Text(bars.value_label)
    for series, (name, number) in enumerate(zip(bars.values, numbers, strict=True)):
        bar = "▇" * round(room * sizes[series] / (sizes.max() or 1))
        start = f"{name:<{name_width}}  {number:>{number_width}} "
        yield Text.assemble(start, (bar, colour(series)))


def _surface(surface: Surface, width: int) -> Iterator[Text]:
    everything = np.vstack([surface.mesh.reshape(-1, 3), surface.points])
    axes = [Axis.fit(values) for values in everything.T]

    def project(xyz: Floats) -> Floats:
        """x runs to the right, y into the page and the height upwards."""
        x, y, z = (axis.fraction(axis.scale(xyz[:, n])) for n, axis in enumerate(axes))
        return np.column_stack([0.7 * x + 0.3 * y, 0.3 * y + 0.7 * z])

    canvas = TextCanvas(min(width, 70), 20)
    roots, tips = np.array([[0, 0], [0.7, 0], [0, 0]]), np.array([[0.7, 0], [1, 0.3], [0, 0.7]])
    canvas.draw(roots, tips, colour(None))
    for mesh in surface.mesh, surface.mesh.swapaxes(0, 1):
        starts, ends = mesh[:, :-1].reshape(-1, 3), mesh[:, 1:].reshape(-1, 3)
        canvas.draw(project(starts), project(ends), colour(0))
    for x, y in project(surface.points).tolist():
        canvas.write(x, y, _SYMBOLS[0], colour(1))
    for (x, y), label in zip(((roots + tips) / 2).tolist(), surface.axis_labels, strict=True):
        canvas.write(x, y, label, "bold")
    yield from canvas.lines()
    keys = [
        Text.assemble((_LINE, colour(0)), f" {surface.mesh_label}"),
        Text.assemble((_SYMBOLS[0], colour(1)), f" {surface.points_label}"),
    ]
    for label, axis in zip(surface.axis_labels, axes, strict=True):
        keys.append(Text(f"{label}: {axis.low:.2g} to {axis.high:.2g}"))
    yield from _legend_lines(keys, width)
