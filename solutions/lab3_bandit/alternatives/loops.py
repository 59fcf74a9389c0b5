"""Plain loops and lists, with no numpy at all."""

import math
from typing import Any

from grader import hookimpl


@hookimpl
def rastrigin(x: Any) -> Any:
    total = 0
    for value in x:
        total += value**2 - 10 * math.cos(2 * math.pi * value) + 10
    return total


@hookimpl
def ucb_choose(t: int, counts: Any, gains: Any, c: float) -> Any:
    best, best_bound = None, -math.inf
    for arm in range(len(counts)):
        if counts[arm] == 0:
            return arm
        bound = gains[arm] / counts[arm] + c * (math.log(t + 1) / counts[arm]) ** 0.5
        if bound > best_bound:
            best, best_bound = arm, bound
    return best


@hookimpl
def search_step(x: Any, step: float, noise: Any) -> Any:
    candidate = [max(-5.12, min(5.12, x[i] + step * noise[i])) for i in range(len(x))]
    if rastrigin(candidate) < rastrigin(x):
        return candidate, rastrigin(x) - rastrigin(candidate)
    return list(x), 0


@hookimpl
def bandit_search(x0: Any, steps: Any, noise: Any, c: float) -> Any:
    rewards: list[list[float]] = [[] for _ in steps]
    x, values, arms = x0, [], []
    for t in range(len(noise)):
        arm = ucb_choose(t, [len(each) for each in rewards], [sum(each) for each in rewards], c)
        x, reward = search_step(x, steps[arm], noise[t])
        rewards[arm].append(reward)
        values.append(rastrigin(x))
        arms.append(arm)
    return values, arms
