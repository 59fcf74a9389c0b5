"""Figures as PNG files. Only this module needs matplotlib."""

import math
from pathlib import Path
from typing import IO, Any

import matplotlib.figure
import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.transforms import ScaledTranslation

from grader.demo.axes import bounded, plot_axes
from grader.demo.items import (
    Bars,
    Figure,
    Line,
    Marks,
    Plot,
    Points,
    Regions,
    Surface,
    colour,
    format_value,
)

# Each with the size at which it looks as heavy as the others.
_MARKERS = [("o", 4.5), ("^", 5.5), ("s", 4), ("D", 3.8), ("v", 5.5), ("P", 5.5)]
_MOST_DOTS_ON_A_LINE = 25
_STYLE = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "figure.constrained_layout.hspace": 0.06,
    "figure.constrained_layout.wspace": 0.05,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "text.parse_math": False,
}


def save_figure(figure: Figure, file: Path | IO[bytes]) -> None:
    count = len(figure.panels)
    columns = 2 if count == 4 else min(count, 3)
    rows = math.ceil(count / columns)
    size = (7, 5.5) if count == 1 else ((6 if figure.detailed else 4.8) * columns, 4.4 * rows)
    with matplotlib.style.context(["default", _STYLE]):
        picture = matplotlib.figure.Figure(size, dpi=110, layout="constrained")
        for number, panel in enumerate(figure.panels, 1):
            projection = "3d" if isinstance(panel, Surface) else None
            axes = picture.add_subplot(rows, columns, number, projection=projection)
            axes.set_title(panel.title)
            if isinstance(panel, Plot):
                _plot(axes, panel)
            elif isinstance(panel, Bars):
                _bars(axes, panel)
            else:
                _surface(axes, panel)
        picture.savefig(file, bbox_inches="tight", pad_inches=0.2)


def _plot(axes: Axes, plot: Plot) -> None:
    x, y = plot_axes(plot)
    for layer in plot.layers:
        if isinstance(layer, Regions):
            _regions(axes, layer)
            continue
        xs, ys = x.scale(layer.xy[:, 0]), y.scale(layer.xy[:, 1])
        if isinstance(layer, Marks):
            _marks(axes, layer, xs, ys)
        else:
            axes.plot(xs, ys, label=layer.label, color=colour(layer.series), **_look(layer))
    for drawn, axis, label in (axes.xaxis, x, plot.x_label), (axes.yaxis, y, plot.y_label):
        ticks = axis.ticks(8)
        drawn.set_ticks(list(ticks), [text.replace("-", "−") for text in ticks.values()])
        drawn.set_label_text(label + " (log scale)" * axis.log)
    axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
    if plot.to_scale:
        axes.set_box_aspect(y.span / x.span)
    else:
        axes.grid(color="#eeeeee")
    _legend(axes)


def _look(layer: Points | Line) -> dict[str, Any]:
    marker, size = (".", 7) if layer.series is None else _MARKERS[layer.series % len(_MARKERS)]
    look = {"marker": marker, "markersize": size, "markeredgewidth": 0}
    if isinstance(layer, Points):
        return look | {"linestyle": ""}
    if layer.series is None:
        return {"linestyle": "--", "linewidth": 1.2}
    return look if len(layer.xy) <= _MOST_DOTS_ON_A_LINE else {}


def _marks(axes: Axes, marks: Marks, xs: Any, ys: Any) -> None:
    circle = {"boxstyle": "circle, pad=0.2", "facecolor": "white"}
    for x, y, text in reversed(list(zip(xs, ys, marks.texts, strict=True))):
        axes.annotate(text, (x, y), ha="center", va="center", size=8, bbox=circle, in_layout=False)
    if marks.label:
        label = f"{marks.key}: {marks.label}"
        axes.plot([], [], "o", label=label, markersize=10, color="black", markerfacecolor="white")


def _regions(axes: Axes, layer: Regions) -> None:
    count = len(layer.names)
    axes.imshow(
        layer.grid,
        ListedColormap([colour(series) for series in range(count)]),
        vmin=-0.5,
        vmax=count - 0.5,
        extent=(*layer.x_range, *layer.y_range),
        origin="lower",
        aspect="auto",
        alpha=0.16,
        interpolation="bicubic",
        interpolation_stage="rgba",
    )


def _legend(axes: Axes) -> None:
    """Put the legend under the axis label, where it hides no data."""
    if labels := axes.get_legend_handles_labels()[1]:
        below = axes.transAxes + ScaledTranslation(0, -0.45, axes.figure.dpi_scale_trans)
        axes.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=below,
            ncols=len(labels) if len(labels) <= 4 and len("".join(labels)) < 36 else 3,
            columnspacing=1,
            handletextpad=0.4,
        )


def _bars(axes: Axes, bars: Bars) -> None:
    sizes = np.nan_to_num(bounded(np.array(list(bars.values.values()))))
    colours = [colour(series) for series in range(len(sizes))]
    drawn = axes.barh(list(bars.values), sizes, height=0.6, color=colours)
    axes.bar_label(drawn, [format_value(v, bars.format) for v in bars.values.values()], padding=3)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.set_xlabel(bars.value_label)


def _surface(axes: Any, surface: Surface) -> None:
    mesh = bounded(surface.mesh).transpose(2, 0, 1)
    blue = colour(0)
    axes.computed_zorder = False  # keeps the points in front
    axes.plot_surface(*mesh, label=surface.mesh_label, color=f"{blue}30", edgecolor=blue, lw=0.5)
    axes.scatter(*bounded(surface.points).T, label=surface.points_label, color=colour(1), alpha=1)
    axes.set(**dict(zip(["xlabel", "ylabel", "zlabel"], surface.axis_labels, strict=True)))
    axes.view_init(elev=18, azim=-65)
    axes.set_box_aspect(None, zoom=0.92)
    axes.legend(loc="upper left")
