"""Inputs for Lab 1. `n`, `degree` and the like are the ranges that sizes are drawn from."""

import numpy as np

from grader.authoring import Draw, Inputs, Range


def curve(
    draw: Draw,
    degree: Range = (1, 5),
    spare: Range = (1, 20),
    repeats: int = 1,
    x_unit: float = 1.0,
    y_unit: float | None = None,
) -> Inputs:
    """Unsorted noisy points, `spare` more than the polynomial needs, each x `repeats` times.

    `basis` has a column for each coefficient. `rtol` allows for the normal equations, which lose
    twice as many digits as other right methods do.
    """
    highest = draw.size(*degree)
    n = highest + 1 + draw.size(*spare)
    if draw.small:
        x, y = draw.rng.permutation(np.arange(-3.0, 4))[:n], draw.normal(n)
    else:
        spread_out = 2 * (np.arange(n) + draw.rng.uniform(0.2, 0.8, n)) / n - 1
        centre = draw.rng.uniform(-1, 1) / (1 + highest)
        x = centre + draw.rng.permutation(spread_out.repeat(repeats))
        y = (np.sin(3 * x + draw.normal(1)) + draw.normal(len(x)) / 2) * (y_unit or draw.scale(2))
        x *= x_unit * draw.rng.uniform(0.9, 1.2)
    columns = draw.reference.poly_predict.many((coefs, x) for coefs in np.eye(highest + 1))
    basis = np.column_stack(columns)
    condition = float(np.linalg.cond(basis))
    draw.assume(condition < 1e5 and y.any())
    return {"x": x, "y": y, "degree": highest, "basis": basis, "rtol": 1e-6 + 1e-14 * condition**2}


def polynomial(draw: Draw, p: Range = (2, 7), n: Range = (2, 12)) -> Inputs:
    coefs = draw.normal(draw.size(*p)) * draw.scale(4)
    return {"coefs": coefs, "x": draw.normal(draw.size(*n)) * draw.scale(0.5)}


def predictions(draw: Draw, n: Range = (2, 20), unit: float | None = None) -> Inputs:
    y_true, y_pred = draw.normal(2, draw.size(*n)) * (unit or draw.scale(2))
    return {"y_true": y_true, "y_pred": y_pred}


def descent(
    draw: Draw,
    n: Range = (2, 20),
    n_steps: Range = (2, 12),
    pace: tuple[float, float] = (0.1, 1),
    unit: float | None = None,
) -> Inputs:
    """Points near a line. A `pace` below 2 gives a step that is safe on them."""
    x = draw.normal(draw.size(*n))
    y = draw.normal(len(x))
    lr = 0.1
    if not draw.small:
        x = (x + draw.rng.uniform(0.5, 1.5)) * draw.scale(0.5)
        y = (y + draw.normal(1) * x + draw.normal(1)) * (unit or draw.scale(2))
        lr = draw.positive(*pace) / (1 + float(x @ x) / len(x))
    draw.assume(x @ y != 0 and y.sum() != 0)
    return {"x": x, "y": y, "lr": lr, "n_steps": draw.size(*n_steps)}
