import math

import numpy as np

from grader import hookimpl


def clip_to_box(point):
    inside = point.copy()
    for i in range(len(inside)):
        if inside[i] > 5.12:
            inside[i] = 5.12
        elif inside[i] < -5.12:
            inside[i] = -5.12
    return inside


@hookimpl
def rastrigin(x):
    d = len(x)
    total = 10 * d
    for i in range(d):
        ripple = 10 * math.cos(2 * math.pi * x[i])
        total += x[i] ** 2 - ripple
    return float(total)


@hookimpl
def ucb_choose(t, counts, gains, c):
    for arm in range(len(counts)):
        if counts[arm] == 0:
            return arm
    best_arm = 0
    best_bound = -math.inf
    for arm in range(len(counts)):
        average = gains[arm] / counts[arm]
        bonus = c * math.sqrt(math.log(t + 1) / counts[arm])
        bound = average + bonus
        if bound > best_bound:
            best_bound = bound
            best_arm = arm
    return best_arm


@hookimpl
def search_step(x, step, noise):
    trial = x + step * noise
    candidate = clip_to_box(trial)
    old_value = rastrigin(x)
    new_value = rastrigin(candidate)
    if new_value < old_value:
        return candidate, old_value - new_value
    return x.copy(), 0.0


@hookimpl
def bandit_search(x0, steps, noise, c):
    counts = np.zeros(len(steps), dtype=int)
    gains = np.zeros(len(steps))
    x = x0.copy()
    values = []
    arms = []
    for t in range(len(noise)):
        arm = ucb_choose(t, counts, gains, c)
        x, reward = search_step(x, steps[arm], noise[t])
        counts[arm] += 1
        gains[arm] += reward
        values.append(rastrigin(x))
        arms.append(arm)
    return np.array(values), np.array(arms)
