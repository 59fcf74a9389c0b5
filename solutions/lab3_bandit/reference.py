"""A bandit configures a search.

Each step depends on the one before and has only a few coordinates and arms. At that size a numpy
call costs more than its arithmetic, so the two formulas use plain floats.
"""

from math import cos, log, pi, sqrt

import numpy as np

from grader import hookimpl
from grader.authoring import Floats, Ints

BOUND = 5.12


@hookimpl
def rastrigin(x: Floats) -> float:
    return float(10 * len(x) + sum([v * v - 10 * cos(2 * pi * v) for v in x.tolist()]))


@hookimpl
def ucb_choose(t: int, counts: Ints, gains: Floats, c: float) -> int:
    pulls: list[int] = counts.tolist()
    if 0 in pulls:
        return pulls.index(0)
    arms = zip(gains.tolist(), pulls, strict=True)
    bounds = [gain / count + c * sqrt(log(t + 1) / count) for gain, count in arms]
    return bounds.index(max(bounds))


@hookimpl
def search_step(x: Floats, step: float, noise: Floats) -> tuple[Floats, float]:
    candidate = np.minimum(np.maximum(x + step * noise, -BOUND), BOUND)
    improvement = rastrigin(x) - rastrigin(candidate)
    return (candidate, improvement) if improvement > 0 else (x, 0.0)


@hookimpl
def bandit_search(x0: Floats, steps: Floats, noise: Floats, c: float) -> tuple[Floats, Ints]:
    counts, gains = np.zeros(len(steps), int), np.zeros(len(steps))
    x, best = x0, rastrigin(x0)
    values, arms = [], []
    for t, row in enumerate(noise):
        arm = ucb_choose(t, counts, gains, c)
        x, reward = search_step(x, steps[arm], row)
        counts[arm] += 1
        if reward:
            gains[arm] += reward
            best = rastrigin(x)
        values.append(best)
        arms.append(arm)
    return np.array(values), np.array(arms)
