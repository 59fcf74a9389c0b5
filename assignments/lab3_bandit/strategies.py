"""Inputs for Lab 3. `d`, `k` and the like are the ranges that sizes are drawn from.

Small cases use multiples of ½, where the cosine is exactly ±1. They can be worked by hand, and
whatever ties in them ties exactly.
"""

import numpy as np

from grader.authoring import Draw, Floats, Inputs, Range

BOUND = 5.12


def _point(draw: Draw, d: int, reach: float = BOUND) -> Floats:
    if draw.small:
        return draw.rng.integers(-6, 7, d) / 2
    return draw.rng.uniform(-reach, reach, d)


def point(draw: Draw, d: Range = (1, 6), reach: float = BOUND) -> Inputs:
    return {"x": _point(draw, draw.size(*d), reach)}


def arms(
    draw: Draw, k: Range = (2, 6), untried: int = 0, greedy: bool = False, barren: bool = False
) -> Inputs:
    """Arms with different counts. t is at least their total, and sometimes more.

    If `barren`, arm 0 has been pulled often and has never paid.
    """
    size = draw.size(*k)
    counts = draw.rng.permutation(np.arange(1, 5 if draw.small else 25))[:size]
    counts[draw.rng.permutation(size)[:untried]] = 0
    means = draw.rng.integers(0, 4, size) if draw.small else draw.rng.uniform(0, 1, size)
    if barren:
        counts[0], means[0] = 30, 0
    t = int(counts.sum()) * (1 if draw.small else draw.choice(1, 3))
    c = 0.0 if greedy else draw.positive(0.3, 3)
    return {"t": t, "counts": counts, "gains": 1.0 * means * counts, "c": c}


def close_call(draw: Draw, factor: float, late: bool = False) -> Inputs:
    """The most pulled arm would tie with a rival if each bonus were multiplied by `factor`.

    So a bonus that is off by more than that factor changes the choice. If `late`, t is larger
    than the counts' total, and every arm has had several pulls.
    """
    rivals = draw.rng.integers(3 if late else 1, 7, draw.size(1, 3))
    counts = draw.rng.permutation(np.append(rivals, rivals.max() * draw.size(3, 5)))
    favourite, means = counts == counts.max(), draw.rng.uniform(1, 2, len(counts))
    t, c = int(counts.sum()) * (3 if late else 1), draw.positive(0.3, 3)
    low, high = 0.0, 16.0
    while high - low > abs(factor - 1) * c / 20:
        middle = (low + high) / 2
        gains = np.where(favourite, middle, means) * counts
        wins = favourite[draw.reference.ucb_choose(t, counts, gains, factor * c)]
        low, high = (low, middle) if wins else (middle, high)
    gains = np.where(favourite, high if factor > 1 else low, means) * counts
    return {"t": t, "counts": counts, "gains": gains, "c": c}


def tied_arms(draw: Draw) -> Inputs:
    """Every arm has a twin."""
    case = arms(draw, k=(2, 3))
    order = draw.rng.permutation(np.arange(len(case["counts"])).repeat(2))
    return case | {
        "t": 2 * case["t"],
        "counts": case["counts"][order],
        "gains": case["gains"][order],
    }


def move(draw: Draw, better: bool, d: Range = (1, 6), step: float | None = None) -> Inputs:
    """A step that leads to a better point, or one that does not."""
    x = _point(draw, draw.size(*d))
    step = step or (draw.choice(0.5, 2.0) if draw.small else draw.positive(0.05, 2))
    noise = draw.normal(len(x))
    if (draw.reference.search_step(x, step, noise).reward > 0) != better:
        noise = 0 - noise
    draw.assume((draw.reference.search_step(x, step, noise).reward > 0) == better)
    return {"x": x, "step": step, "noise": noise}


def leap(draw: Draw) -> Inputs:
    """A step across most of the box, from a hill to a valley."""
    x = 4.5 + draw.rng.uniform(-0.1, 0.1, draw.size(1, 3))
    return {"x": x, "step": 2.0, "noise": draw.rng.uniform(-3.3, -3.2, len(x))}


def tiny_move(draw: Draw) -> Inputs:
    """A step that improves by about 3e-8: far above rounding, and below a careless tolerance."""
    case = move(draw, better=True, step=1e-6)
    reward = draw.reference.search_step(case["x"], case["step"], case["noise"]).reward
    return case | {"step": case["step"] * 3e-8 / reward}


def mirror_move(draw: Draw) -> Inputs:
    """A step from x to exactly −x, which is just as good."""
    x = draw.rng.integers(1, 20, draw.size(1, 3)) / 4
    return {"x": x, "step": 0.5, "noise": -4 * x}


def overshoot(draw: Draw, sign: int, d: Range = (1, 4)) -> Inputs:
    """From the hills near ±4.5, a step that ends beyond a wall. The wall itself is lower."""
    size = draw.size(*d)
    x, target = np.full(size, 4.5), np.full(size, 4.0)
    target[draw.rng.integers(size)] = 6
    if not draw.small:
        x, target = np.array([x, target]) + draw.rng.uniform(-0.05, 0.05, (2, size))
    return {"x": sign * x, "step": 0.5, "noise": sign * 2 * (target - x)}


def search(
    draw: Draw,
    T: Range = (30, 60),
    k: Range = (2, 4),
    d: Range = (2, 5),
    c: tuple[float, float] = (2, 20),
    largest_step: float = 1.5,
) -> Inputs:
    """A run in which the search improves at least once."""
    x0 = _point(draw, 1 if draw.small else draw.size(*d))
    if draw.small:
        steps = np.array([0.5, 2.0, 1.0])[: draw.size(*k)]
    else:
        steps = largest_step * 30 ** -draw.rng.random(draw.size(*k))
    noise, weight = draw.normal(draw.size(*T), len(x0)), draw.positive(*c)
    values, _ = draw.reference.bandit_search(x0, steps, noise, weight)
    draw.assume(values[-1] < draw.reference.rastrigin(x0) - 0.01)
    return {"x0": x0, "steps": steps, "noise": noise, "c": weight}


def close_run(draw: Draw, factor: float) -> Inputs:
    """A short run whose c is `factor` times one at which some choice of arm changes."""
    case = search(draw, T=(8, 12), k=(2, 3))

    def pulled(c: float) -> list[int]:
        run = draw.reference.bandit_search(case["x0"], case["steps"], case["noise"], c)
        return list(run.arms)

    low, high = 0.01, 1000.0
    in_turn = pulled(high)
    draw.assume(pulled(low) != in_turn)
    while high > 1.001 * low:
        middle = (low * high) ** 0.5
        low, high = (low, middle) if pulled(middle) == in_turn else (middle, high)
    return case | {"c": factor * low}


def search_at_wall(draw: Draw) -> Inputs:
    """A run whose first step ends beyond a wall."""
    first = overshoot(draw, sign=draw.choice(1, -1), d=(2, 3))
    noise = np.vstack([first["noise"], draw.normal(8, len(first["x"]))])
    return {"x0": first["x"], "steps": np.array([first["step"], 0.1]), "noise": noise, "c": 2.0}
