"""Layers that take a few steps to make, and guards for answers that could not be drawn."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from grader.authoring.expect import expect
from grader.demo.items import Line, Points, Range, Regions
from grader.values.arrays import Floats, Ints

_GRID = 140


def expect_indices(values: Ints, count: int, hook: str) -> Ints:
    """The values, if they are all among 0 … count − 1. If not, the demo ends and says so."""
    strays = values[(values < 0) | (values >= count)]
    if strays.size:
        expect(False, f"{hook} returned {strays[0]}, where only 0 to {count - 1} make sense.")
    return values


def curve(x: ArrayLike, y: ArrayLike, label: str = "", series: int | None = None) -> Line:
    return Line(np.column_stack([x, y]).astype(float), label, series)


def groups(xy: Floats, members: Ints, names: Sequence[str]) -> list[Points]:
    """One series of points per name. `members` gives each point's series."""
    return [Points(xy[members == n], name, n) for n, name in enumerate(names)]


def ellipse(
    centre: Floats, matrix: Floats, hook: str, label: str = "", series: int | None = None
) -> Line:
    """The points with (p − centre)ᵀ matrix⁻¹ (p − centre) = 4. `hook` is where it came from."""
    squares, axes = np.linalg.eigh(matrix)
    expect(
        np.allclose(matrix, matrix.T, atol=1e-6 * abs(matrix).max()) and squares.min() > 0,
        f"{hook} returned {matrix.tolist()}, which is not symmetric and positive definite.",
    )
    angles = np.linspace(0, 2 * np.pi, 80)
    circle = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    return Line(centre + circle * np.sqrt(squares) @ axes.T, label, series)


def regions(
    series_of: Callable[[Floats], Ints], x_range: Range, y_range: Range, names: Sequence[str]
) -> Regions:
    """The plane, coloured by one call of `series_of` on the (x, y) rows of a fine grid."""
    x, y = np.meshgrid(np.linspace(*x_range, _GRID), np.linspace(*y_range, _GRID))
    grid = series_of(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
    return Regions(grid, x_range, y_range, names)
