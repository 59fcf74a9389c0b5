"""Slips of one bracket, bound, divisor or variable in Lab 3's loops and formulas."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy import cos, log, pi, sqrt

from grader.authoring import Floats, Ints, Mistake

from . import reference as right
from .mistakes import CHOOSE, STEP
from .mistakes_search import HOOK as SEARCH
from .mistakes_search import search
from .reference import BOUND


def _terms(name: str, words: str, terms: Callable[[Floats], Any]) -> Mistake:
    return Mistake(name, "rastrigin", words, lambda x: 10 * len(x) + np.sum(terms(x)))


def _right_terms(x: Floats) -> Any:
    return x**2 - 10 * cos(2 * pi * x)


def _bounds(name: str, words: str, bounds: Callable[..., Any]) -> Mistake:
    """`bounds` is given t, the counts n, the gains g and c."""

    def choose(t: int, counts: Ints, gains: Floats, c: float) -> Any:
        return np.argmax(bounds(t, counts, gains, c)) if counts.all() else counts.argmin()

    return Mistake(name, CHOOSE, words, choose)


def _trying(name: str, words: str, candidate: Callable[..., Any]) -> Mistake:
    def step(x: Floats, size: float, noise: Floats) -> Any:
        point = np.clip(candidate(x, size, noise), -BOUND, BOUND)
        gain = right.rastrigin(x) - right.rastrigin(point)
        return (point, gain) if gain > 0 else (x, 0.0)

    return Mistake(name, STEP, words, step)


def _paying(name: str, words: str, reward: Callable[[float, float], float]) -> Mistake:
    """`reward` is given the values at x and at the point tried."""

    def step(x: Floats, size: float, noise: Floats) -> Any:
        tried = right.rastrigin(np.clip(x + size * noise, -BOUND, BOUND))
        return right.search_step(x, size, noise)[0], reward(right.rastrigin(x), tried)

    return Mistake(name, STEP, words, step)


def _row_by_arm(x0: Floats, steps: Floats, noise: Floats, c: float) -> Any:
    return search(
        x0,
        steps,
        noise,
        c,
        step=lambda x, size, _: right.search_step(x, size, noise[steps.tolist().index(size)]),
    )


def _first_step_size(x0: Floats, steps: Floats, noise: Floats, c: float) -> Any:
    return right.bandit_search(x0, np.full(len(steps), steps[0]), noise, c)


def _choosing(name: str, words: str, arguments: Callable[..., Any]) -> Mistake:
    """`arguments` turns the right ones for ucb_choose into those that it is given."""
    return Mistake(
        name,
        SEARCH,
        words,
        partial(search, choose=lambda *given: right.ucb_choose(*arguments(*given))),
    )


SLIPS = [
    Mistake(
        "always_two",
        "rastrigin",
        "Your constant is right only for d = 2. Take d from x.",
        lambda x: 20 + _right_terms(x).sum(),
    ),
    _terms(
        "x_outside_cosine",
        "x stands outside your cosine. Its argument is 2πx.",
        lambda x: x**2 - 10 * cos(2 * pi) * x,
    ),
    _terms(
        "sine",
        "You use the sine. The ripples are cosines.",
        lambda x: x**2 - 10 * np.sin(2 * pi * x),
    ),
    _terms("no_amplitude", "Your cosine lacks its factor 10.", lambda x: x**2 - cos(2 * pi * x)),
    _terms(
        "no_pi",
        "Your cosine's argument lacks π: its period should be 1.",
        lambda x: x**2 - 10 * cos(2 * x),
    ),
    _terms("not_squared", "You do not square the coordinates.", lambda x: x - 10 * cos(2 * pi * x)),
    _terms(
        "doubled",
        "You double the coordinates, where you should square them.",
        lambda x: 2 * x - 10 * cos(2 * pi * x),
    ),
    _terms(
        "averaged",
        "You average the coordinates' terms. Add them up.",
        lambda x: _right_terms(x).mean(),
    ),
    _terms(
        "first_term",
        "Only the first coordinate counts. Is your return inside the loop?",
        lambda x: _right_terms(x)[0],
    ),
    _terms(
        "last_term",
        "Only the last coordinate counts. Do you add the terms up?",
        lambda x: _right_terms(x)[-1],
    ),
    _bounds(
        "bonus_count_plus_one",
        "Your bonus divides by count + 1. Untried arms go first, so the count is never 0.",
        lambda t, n, g, c: g / n + c * sqrt(log(t + 1) / (n + 1)),
    ),
    _bounds(
        "mean_count_plus_one",
        "Your mean divides by count + 1. Untried arms go first, so the count is never 0.",
        lambda t, n, g, c: g / (n + 1) + c * sqrt(log(t + 1) / n),
    ),
    _bounds(
        "counts_plus_one",
        "You divide by count + 1. Untried arms go first, so the count is never 0.",
        lambda t, n, g, c: g / (n + 1) + c * sqrt(log(t + 1) / (n + 1)),
    ),
    _bounds(
        "floored_mean",
        "You round each mean down. Look for //.",
        lambda t, n, g, c: g // n + c * sqrt(log(t + 1) / n),
    ),
    _bounds(
        "times_count",
        "Your bonus grows with the count. It should shrink.",
        lambda t, n, g, c: g / n + c * sqrt(log(t + 1) * n),
    ),
    _bounds(
        "one_outside_logarithm",
        "You add 1 after taking the logarithm. It is ln(t + 1).",
        lambda t, n, g, c: g / n + c * sqrt((log(t) + 1) / n),
    ),
    _bounds(
        "log_of_total",
        "You take the logarithm of the counts' total. It is that of t + 1.",
        lambda t, n, g, c: g / n + c * sqrt(log(n.sum()) / n),
    ),
    _bounds(
        "mean_over_time",
        "You divide each gain by the time. Divide it by the arm's own count.",
        lambda t, n, g, c: g / (t + 1) + c * sqrt(log(t + 1) / n),
    ),
    _trying(
        "subtracted",
        "You subtract the move from x. It is added.",
        lambda x, step, noise: x - step * noise,
    ),
    _trying(
        "step_added",
        "You add step to the noise. It multiplies the noise.",
        lambda x, step, noise: x + step + noise,
    ),
    _trying(
        "x_scaled",
        "You multiply x by step too. Only the noise is scaled.",
        lambda x, step, noise: (x + noise) * step,
    ),
    _trying(
        "x_left_out",
        "You try the move itself as the new point. Add it to x.",
        lambda x, step, noise: step * noise,
    ),
    _paying(
        "absolute_change",
        "A failed step earns a reward from you. Its reward is 0.",
        lambda old, new: abs(old - new),
    ),
    _paying(
        "new_value_if_better",
        "A success earns the new value from you. It earns the fall in value.",
        lambda old, new: new * (new < old),
    ),
    _paying(
        "relative_gain",
        "Your reward is a share of the old value. It is the plain difference.",
        lambda old, new: max(old - new, 0) / old,
    ),
    Mistake(
        "row_by_arm",
        SEARCH,
        "You pick the row of noise by the arm's number. Step t uses row t.",
        _row_by_arm,
    ),
    Mistake(
        "first_step_size",
        SEARCH,
        "You use the first step size, whichever arm you pull.",
        _first_step_size,
    ),
    Mistake(
        "gain_subtracted",
        SEARCH,
        "You subtract each reward from the arm's gain. It is added.",
        partial(search, credit=lambda gain, reward: gain - reward),
    ),
    _choosing(
        "time_stays_zero",
        "Your bonus is always 0, as it is at t = 0. Does t advance, and is c passed on?",
        lambda _, n, g, c: (0, n, g, c),
    ),
]
