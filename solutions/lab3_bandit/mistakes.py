"""Known mistakes in the function, the choice of an arm and a single step."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, mistake

from . import reference as right
from .reference import BOUND

CHOOSE, STEP = "ucb_choose", "search_step"


@mistake("rastrigin", "You add the constant 10 once. Each of the d coordinates adds it.")
def constant_once(x: Floats) -> Any:
    return right.rastrigin(x) - 10 * (len(x) - 1)


@mistake("rastrigin", "You leave out the constant 10d, which makes the minimum 0.")
def no_constant(x: Floats) -> Any:
    return right.rastrigin(x) - 10 * len(x)


@mistake("rastrigin", "Your constant is right only for d = 5. Take d from x.")
def always_five(x: Floats) -> Any:
    return right.rastrigin(x) - 10 * (len(x) - 5)


@mistake("rastrigin", "You add 10d for every coordinate. It stands outside the sum.")
def constant_inside(x: Floats) -> Any:
    return right.rastrigin(x) + 10 * len(x) * (len(x) - 1)


@mistake("rastrigin", "You add the cosine term. It is subtracted.")
def cosine_added(x: Floats) -> Any:
    return (10 + x**2 + 10 * np.cos(2 * np.pi * x)).sum()


@mistake("rastrigin", "Your cosine's argument lacks the factor 2: its period should be 1.")
def half_frequency(x: Floats) -> Any:
    return (10 + x**2 - 10 * np.cos(np.pi * x)).sum()


@mistake("rastrigin", "Your cosine's argument lacks the factor 2π: its period should be 1.")
def no_frequency(x: Floats) -> Any:
    return (10 + x**2 - 10 * np.cos(x)).sum()


@mistake("rastrigin", "Your π has too few digits. Use the library's.")
def short_pi(x: Floats) -> Any:
    return (10 + x**2 - 10 * np.cos(2 * 3.14 * x)).sum()


@mistake("rastrigin", "You square the sum of the coordinates. Add up their squares.")
def square_of_sum(x: Floats) -> Any:
    return right.rastrigin(x) - x @ x + x.sum() ** 2


@mistake("rastrigin", "You clip x. The function is defined everywhere; only a step is clipped.")
def clipped(x: Floats) -> Any:
    return right.rastrigin(x.clip(-BOUND, BOUND))


def _best(counts: Ints, bounds: Any) -> Any:
    return np.where(counts == 0, np.inf, bounds).argmax()


@mistake(CHOOSE, "You take the best mean reward, with no bonus for arms that were seldom tried.")
def greedy(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t, counts, gains, 0)


@mistake(CHOOSE, "You use each arm's total reward. The bound starts from its mean reward.")
def total_gain(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t, counts, gains * counts, c)


@mistake(CHOOSE, "Your bonus is very slightly too small. Do you take ln t? It is ln(t + 1).")
def log_t(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(max(t - 1, 0), counts, gains, c)


@mistake(CHOOSE, "Your bonus is very slightly too large. The logarithm is that of t + 1, no more.")
def log_t_plus_two(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t + 1, counts, gains, c)


TOO_LARGE = (
    "Your bonus is too large. Look for a factor that the formula does not have, such as the "
    "textbook's 2 under the root, or a logarithm that is not the natural one."
)


@mistake(CHOOSE, TOO_LARGE)
def textbook_two(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t, counts, gains, c * 2**0.5)


@mistake(CHOOSE, TOO_LARGE)
def base_two(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t, counts, gains, c / np.log(2) ** 0.5)


@mistake(CHOOSE, "Your bonus is too small. Is your logarithm the natural one?")
def base_ten(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t, counts, gains, c / np.log(10) ** 0.5)


@mistake(CHOOSE, "Your bonus has no square root.")
def no_root(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return _best(counts, (gains + c * np.log(t + 1)) / counts)


@mistake(CHOOSE, "You divide by the count after taking the root. It belongs under the root.")
def count_outside_root(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return _best(counts, (gains + c * np.log(t + 1) ** 0.5) / counts)


@mistake(CHOOSE, "Your bonus has no logarithm, so it grows far too fast with t.")
def no_logarithm(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return _best(counts, gains / counts + c * np.sqrt((t + 1) / counts))


@mistake(CHOOSE, "You divide by the count inside the logarithm. Take the logarithm first.")
def count_inside_logarithm(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return _best(counts, gains / counts + c * np.sqrt(np.log((t + 1) / counts)))


@mistake(CHOOSE, "You subtract the bonus. The bound is optimistic, so it is added.")
def pessimist(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t, counts, gains, -c)


@mistake(CHOOSE, "You take the smallest bound. The search minimises, but rewards are maximised.")
def smallest_bound(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t, counts, -gains, -c)


@mistake(CHOOSE, "You work out the time from counts. Use the t that you are given.")
def time_from_counts(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(int(counts.sum()), counts, gains, c)


@mistake(CHOOSE, "Of arms that tie, you take the last. Ties go to the lowest index.")
def last_of_tied(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    if not counts.all():
        return counts.argmin()
    return len(counts) - 1 - right.ucb_choose(t, counts[::-1], gains[::-1], c)


@mistake(CHOOSE, "Of the untried arms, you take the last. Take the first.")
def last_untried(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    untried = np.flatnonzero(counts == 0)
    return untried[-1] if untried.size else right.ucb_choose(t, counts, gains, c)


@mistake(CHOOSE, "An untried arm competes as if it had been pulled once. It always comes first.")
def untried_competes(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t, np.maximum(counts, 1), gains, c)


@mistake(CHOOSE, "You take an arm with no gain to be untried. It is the count that tells.")
def no_gain_is_untried(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return right.ucb_choose(t, counts * (gains != 0), gains, c)


@mistake(CHOOSE, "You take the least pulled arm, whatever its rewards.")
def round_robin(t: int, counts: Ints, gains: Floats, c: float) -> Any:
    return counts.argmin()


def _keep_better(x: Floats, candidate: Floats, least_gain: float = 0.0) -> Any:
    gain = right.rastrigin(x) - right.rastrigin(candidate)
    return (candidate, gain) if gain > least_gain else (x, 0.0)


def _candidate(x: Floats, step: float, noise: Floats) -> Any:
    return np.clip(x + step * noise, -BOUND, BOUND)


@mistake(STEP, f"You do not clip the new point to ±{BOUND}.")
def not_clipped(x: Floats, step: float, noise: Floats) -> Any:
    return _keep_better(x, x + step * noise)


@mistake(STEP, "You clip the move, not the point that it leads to.")
def move_clipped(x: Floats, step: float, noise: Floats) -> Any:
    return _keep_better(x, x + _candidate(0 * x, step, noise))


@mistake(STEP, f"You clip at {BOUND}, but not at −{BOUND}.")
def upper_wall_only(x: Floats, step: float, noise: Floats) -> Any:
    return _keep_better(x, np.minimum(x + step * noise, BOUND))


@mistake(STEP, f"You clip at ±5. The walls are at ±{BOUND}.")
def wall_at_five(x: Floats, step: float, noise: Floats) -> Any:
    return _keep_better(x, np.clip(x + step * noise, -5, 5))


@mistake(STEP, "You judge the point before clipping it. Clip first, then compare.")
def clipped_last(x: Floats, step: float, noise: Floats) -> Any:
    point, reward = _keep_better(x, x + step * noise)
    return point.clip(-BOUND, BOUND), reward


@mistake(STEP, "You refuse a step that passes a wall. Clip it, and then judge it.")
def outside_refused(x: Floats, step: float, noise: Floats) -> Any:
    return right.search_step(x, step * (abs(x + step * noise) <= BOUND).all(), noise)


@mistake(STEP, "You also move to a point that is only just as good. It must be strictly better.")
def equal_accepted(x: Floats, step: float, noise: Floats) -> Any:
    return _keep_better(x, _candidate(x, step, noise), -1e-300)


@mistake(STEP, "You ignore very small improvements. Any improvement counts.")
def small_gain_refused(x: Floats, step: float, noise: Floats) -> Any:
    return _keep_better(x, _candidate(x, step, noise), 1e-6)


@mistake(STEP, "You move even when the new point is worse.")
def always_moves(x: Floats, step: float, noise: Floats) -> Any:
    return _candidate(x, step, noise), right.search_step(x, step, noise)[1]


@mistake(STEP, "You never move: you return x even when the new point is better.")
def never_moves(x: Floats, step: float, noise: Floats) -> Any:
    return x, right.search_step(x, step, noise)[1]


@mistake(STEP, "A failed step gets a negative reward from you. Its reward is 0.")
def negative_reward(x: Floats, step: float, noise: Floats) -> Any:
    _, change = _keep_better(x, _candidate(x, step, noise), -np.inf)
    return right.search_step(x, step, noise)[0], change


@mistake(STEP, "Your reward is 1 for any improvement. It is the improvement's size.")
def reward_of_one(x: Floats, step: float, noise: Floats) -> Any:
    point, reward = right.search_step(x, step, noise)
    return point, float(reward > 0)


@mistake(STEP, "You return the value at the point. The reward is how much the value fell.")
def value_for_reward(x: Floats, step: float, noise: Floats) -> Any:
    point, _ = right.search_step(x, step, noise)
    return point, right.rastrigin(point)


@mistake(STEP, "You keep the point with the higher value. Lower is better here.")
def maximises(x: Floats, step: float, noise: Floats) -> Any:
    candidate, gain = _keep_better(x, _candidate(x, step, noise), -np.inf)
    return (candidate, -gain) if gain < 0 else (x, 0.0)
