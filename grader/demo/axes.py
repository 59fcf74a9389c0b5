"""Ranges and ticks. A wrong hook can answer with any finite number, and those must fit too."""

import math
from dataclasses import dataclass

import numpy as np

from grader.demo.items import Plot, Range, Regions
from grader.values.arrays import Floats

_FAR = 1e100
_MARGIN = 0.04


def bounded(values: Floats) -> Floats:
    """The values, clipped so that their differences and products stay finite."""
    return np.asarray(np.clip(np.asarray(values, float), -_FAR, _FAR))


@dataclass
class Axis:
    """One axis of a plot. If it is logarithmic, `low`, `high` and the ticks are exponents."""

    low: float
    high: float
    log: bool = False
    whole: bool = False

    @classmethod
    def fit(cls, values: Floats, given: Range | None = None, log: bool = False) -> "Axis":
        scaled = _scale(values if given is None else np.array(given), log)
        scaled = scaled[np.isfinite(scaled)]
        low, high = (float(scaled.min()), float(scaled.max())) if scaled.size else (0.0, 1.0)
        if given is not None:
            return cls(low, high, log)
        flat = high - low <= max(1e-9 * abs(high), 1 / _FAR)
        margin = max(1, abs(high) * _MARGIN) if flat else (high - low) * _MARGIN
        return cls(low - margin, high + margin, log, whole=bool((scaled % 1 == 0).all()))

    @property
    def span(self) -> float:
        return self.high - self.low

    def scale(self, values: Floats) -> Floats:
        return _scale(values, self.log)

    def fraction(self, scaled: Floats) -> Floats:
        """The position along the axis: 0 at the low end and 1 at the high end."""
        return (scaled - self.low) / self.span

    def ticks(self, most: int) -> dict[float, str]:
        """Round positions, with their text."""
        rough = max(self.span / most, 1 if self.whole or self.log else 0)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * n for n in (1, 2, 5, 10, 20) if power * n >= rough)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        places = [n * step for n in counts]
        if len(places) < 2:
            return {end: self._text(end, ".3g") for end in (self.low, self.high)}
        return {place: self._text(place, "g") for place in places}

    def _text(self, place: float, spec: str) -> str:
        return format(10**place if self.log else place, spec)


def _scale(values: Floats, log: bool) -> Floats:
    """The values in the axis's units. Those with no logarithm become NaN, and are not drawn."""
    values = bounded(values)
    return np.log10(np.where(values > 0, np.maximum(values, 1 / _FAR), np.nan)) if log else values


def plot_axes(plot: Plot) -> tuple[Axis, Axis]:
    """The x and y axes. A range is the plot's own, or else its regions', or fits its points."""
    x_range, y_range = plot.x_range, plot.y_range
    points: list[Floats] = [np.empty((0, 2))]
    for layer in plot.layers:
        if isinstance(layer, Regions):
            x_range, y_range = x_range or layer.x_range, y_range or layer.y_range
        else:
            points.append(layer.xy)
    xs, ys = np.vstack(points).T
    x, y = Axis.fit(xs, x_range, plot.log_x), Axis.fit(ys, y_range, plot.log_y)
    if plot.to_scale:  # a sliver would leave no room to draw in
        for axis, other in (x, y), (y, x):
            extra = max(0, other.span / 3 - axis.span) / 2
            axis.low, axis.high = axis.low - extra, axis.high + extra
    return x, y
