"""Whole-array formulas, with infinite bounds for untried arms and single-precision answers."""

from typing import Any

import numpy as np

from grader import hookimpl


def value(x: Any) -> Any:
    return 10 * x.size + np.sum(x**2 - 10 * np.cos(2 * np.pi * x))


def step_from(x: Any, step: float, noise: Any) -> Any:
    candidate = np.clip(x + step * noise, -5.12, 5.12)
    reward = max(value(x) - value(candidate), 0)
    return np.where(reward > 0, candidate, x), reward


@hookimpl
def rastrigin(x: Any) -> Any:
    return np.float32(value(x))


@hookimpl
def ucb_choose(t: int, counts: Any, gains: Any, c: float) -> Any:
    pulls = np.maximum(counts, 1)
    return np.where(counts, gains / pulls + c * np.sqrt(np.log1p(t) / pulls), np.inf).argmax()


@hookimpl
def search_step(x: Any, step: float, noise: Any) -> Any:
    return [np.float32(part) for part in step_from(x, step, noise)]


@hookimpl
def bandit_search(x0: Any, steps: Any, noise: Any, c: float) -> Any:
    x, (counts, gains), (rewards, arms) = x0, np.zeros((2, len(steps))), np.zeros((2, len(noise)))
    for t, row in enumerate(noise):
        arms[t] = arm = ucb_choose(t, counts, gains, c)
        x, rewards[t] = step_from(x, steps[arm], row)
        counts[arm] += 1
        gains[arm] += rewards[t]
    return np.array([value(x0) - rewards.cumsum(), arms], np.float32)
