"""A right plugin for lab3, in a student's style. lab3.toml edits it."""

import numpy as np

from grader import hookimpl


@hookimpl
def rastrigin(x):
    total = 10 * len(x)
    for xi in x:
        total += xi**2 - 10 * np.cos(2 * np.pi * xi)
    return total


@hookimpl
def ucb_choose(t, counts, gains, c):
    for arm in range(len(counts)):
        if counts[arm] == 0:
            return arm
    average = gains / counts
    bonus = c * np.sqrt(np.log(t + 1) / counts)
    return int(np.argmax(average + bonus))


@hookimpl
def search_step(x, step, noise):
    candidate = np.clip(x + step * noise, -5.12, 5.12)
    old = rastrigin(x)
    new = rastrigin(candidate)
    if new < old:
        return candidate, old - new
    return x, 0.0


@hookimpl
def bandit_search(x0, steps, noise, c):
    x = x0.copy()
    counts = np.zeros(len(steps), dtype=int)
    gains = np.zeros(len(steps))
    values, arms = [], []
    for t in range(len(noise)):
        arm = ucb_choose(t, counts, gains, c)
        x, reward = search_step(x, steps[arm], noise[t])
        counts[arm] += 1
        gains[arm] += reward
        values.append(rastrigin(x))
        arms.append(arm)
    return values, arms
