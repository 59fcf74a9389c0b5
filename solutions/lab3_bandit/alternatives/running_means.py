"""The function written with sines, arms ranked by a key, and each arm's mean kept up to date."""

from typing import Any

import numpy as np

from grader import hookimpl


def first_ranked(t: int, counts: Any, means: Any, c: float) -> Any:
    def rank(arm: int) -> tuple[int, float]:
        if not counts[arm]:
            return 0, 0.0
        return 1, -(means[arm] + c * np.sqrt(np.log(t + 1)) / np.sqrt(counts[arm]))

    return min(range(len(counts)), key=rank)


@hookimpl
def rastrigin(x: Any) -> Any:
    return (x * x + 20 * np.sin(np.pi * x) ** 2).sum()


@hookimpl
def ucb_choose(t: int, counts: Any, gains: Any, c: float) -> Any:
    return float(first_ranked(t, counts, gains / np.maximum(counts, 1), c))


@hookimpl
def search_step(x: Any, step: float, noise: Any) -> Any:
    moved = x + step * noise
    points = [x, np.copysign(np.minimum(abs(moved), 5.12), moved)]
    best = min(points, key=rastrigin)
    return tuple(best), rastrigin(x) - rastrigin(best)


@hookimpl
def bandit_search(x0: Any, steps: Any, noise: Any, c: float) -> Any:
    counts, means = dict.fromkeys(range(len(steps)), 0), [0.0] * len(steps)
    x, history = x0, []
    for t, row in enumerate(noise):
        arm = first_ranked(t, counts, means, c)
        x, reward = search_step(np.array(x), steps[arm], row)
        counts[arm] += 1
        means[arm] += (reward - means[arm]) / counts[arm]
        history.append((rastrigin(np.array(x)), arm))
    return tuple(zip(*history, strict=True))
