import numpy as np

from grader.authoring import Floats, Hooks, Ints, cases, check, expect, expect_close, expect_equal

from .strategies import (
    BOUND,
    arms,
    close_call,
    close_run,
    leap,
    mirror_move,
    move,
    overshoot,
    point,
    search,
    search_at_wall,
    tied_arms,
    tiny_move,
)

SMALL_RUNS = cases(search, 3, small=True, T=(3, 5), k=(2, 2))
CLOSE_CALLS = [
    group
    for factor in (0.9999, 1.0001, 0.95, 1.05, 0.8, 1.3, 0.5, 1.6, -0.2)
    for group in cases(close_call, 2, factor=factor)
]


@check(
    "rastrigin",
    points=10,
    on=cases(point, 4, small=True)
    + cases(point, 8, d=(2, 6))
    + cases(point, 2, d=(1, 1))
    + cases(point, 1, d=(3, 6), reach=50)
    + cases(point, 1, large=True, d=(2, 200)),
)
def rastrigin_value(student: Hooks, reference: Hooks, x: Floats) -> None:
    """rastrigin gives the function's value."""
    expected = reference.rastrigin(x)
    expect_close(student.rastrigin(x), expected, "the function", scale=expected + 10 * len(x))


@check(
    "ucb_choose",
    points=8,
    on=cases(arms, 3, small=True, k=(2, 4), untried=1)
    + cases(arms, 2, small=True, k=(3, 4), untried=2)
    + cases(arms, 4, k=(4, 6), untried=1)
    + cases(arms, 4, k=(4, 6), untried=2)
    + cases(arms, 1, k=(3, 3), untried=3),
)
def untried_arm_first(
    student: Hooks, reference: Hooks, t: int, counts: Ints, gains: Floats, c: float
) -> None:
    """ucb_choose takes the first untried arm."""
    expected = reference.ucb_choose(t, counts, gains, c)
    arm = student.ucb_choose(t, counts, gains, c)
    message = f"You choose arm {arm}. The first untried arm is arm {expected}."
    expect(arm == expected, message, expected=expected, actual=arm)


@check(
    "ucb_choose",
    points=18,
    on=cases(arms, 5, small=True, k=(2, 3))
    + CLOSE_CALLS
    + cases(close_call, 1, factor=0.98, late=True)
    + cases(arms, 10, k=(3, 6))
    + cases(arms, 3, k=(4, 6), greedy=True)
    + cases(arms, 2, k=(3, 5), barren=True)
    + cases(arms, 1, k=(1, 1))
    + cases(tied_arms, 3),
)
def largest_bound(
    student: Hooks, reference: Hooks, t: int, counts: Ints, gains: Floats, c: float
) -> None:
    """Each choice maximises the upper confidence bound."""
    expected = reference.ucb_choose(t, counts, gains, c)
    arm = student.ucb_choose(t, counts, gains, c)
    message = f"You choose arm {arm}. The first arm with the largest bound is arm {expected}."
    expect(arm == expected, message, expected=expected, actual=arm)


@check(
    "search_step",
    points=16,
    on=cases(move, 3, small=True, d=(1, 2), better=True)
    + cases(move, 2, small=True, d=(1, 2), better=False)
    + cases(move, 5, d=(2, 6), better=True)
    + cases(move, 4, d=(2, 6), better=False)
    + cases(move, 1, d=(1, 1), better=True)
    + cases(leap, 1)
    + cases(tiny_move, 2)
    + cases(mirror_move, 2)
    + cases(overshoot, 1, d=(2, 4), sign=1)
    + cases(overshoot, 1, d=(2, 4), sign=-1),
)
def one_step(student: Hooks, reference: Hooks, x: Floats, step: float, noise: Floats) -> None:
    """search_step keeps only a strictly better point."""
    expected, value = reference.search_step(x, step, noise), reference.rastrigin(x)
    actual = student.search_step(x, step, noise)
    expect_close(actual.x, expected.x, "the point")
    # The reward is a difference of two values, and inherits their rounding.
    rounding = 1e-7 * (value + 10 * len(x))
    expect_close(actual.reward, expected.reward, "the reward", scale=expected.reward + rounding)


@check(
    "search_step",
    points=8,
    on=cases(overshoot, 1, small=True, sign=1, d=(1, 2))
    + cases(overshoot, 1, small=True, sign=-1, d=(1, 2))
    + cases(overshoot, 2, sign=1)
    + cases(overshoot, 2, sign=-1),
)
def stays_in_bounds(student: Hooks, x: Floats, step: float, noise: Floats) -> None:
    """A step past a wall ends on the wall."""
    farthest = abs(student.search_step(x, step, noise).x).max()
    expect(farthest <= BOUND * (1 + 1e-6), f"Your point has a coordinate beyond ±{BOUND}.")
    message = f"This step passes the wall at ±{BOUND}, and is an improvement if it stops there."
    expect(farthest >= BOUND * (1 - 1e-6), f"{message} Your point is not on the wall.")


@check("bandit_search", points=8, on=SMALL_RUNS + cases(search, 4, T=(15, 30)))
def best_never_worsens(
    student: Hooks, reference: Hooks, x0: Floats, steps: Floats, noise: Floats, c: float
) -> None:
    """The best value improves, and never worsens."""
    start = reference.rastrigin(x0)
    values, _ = student.bandit_search(x0, steps, noise, c)
    slack = 1e-6 * (start + 10 * len(x0))
    before = np.append(start, values[:-1])
    t = (values - before).argmax()
    message = f"The best value rises from {before[t]:.6g} to {values[t]:.6g} at t = {t}."
    expect(values[t] <= before[t] + slack, message, actual=values)
    expect(values[-1] >= -slack, "A value is negative, which rastrigin never is.", actual=values)
    message = f"The search never improves on the value at x0, {start:.6g}. With this noise it does."
    expect(values[-1] < start - slack, message, actual=values)


@check(
    "bandit_search",
    points=6,
    on=cases(search, 3, small=True, T=(3, 4), k=(2, 3))
    + cases(search, 3, T=(6, 10), k=(3, 6), c=(0.01, 0.1))
    + cases(search, 1, T=(2, 3), k=(4, 5)),
)
def every_arm_tried(student: Hooks, x0: Floats, steps: Floats, noise: Floats, c: float) -> None:
    """The search begins by trying every arm in turn."""
    first = student.bandit_search(x0, steps, noise, c).arms[: len(steps)]
    expect_equal(first, np.arange(len(first)), "the first arms pulled")


@check(
    "bandit_search",
    points=26,
    on=SMALL_RUNS
    + cases(search, 7)
    + cases(close_run, 2, factor=0.998)
    + cases(close_run, 1, factor=1.003)
    + cases(search, 2, c=(0.1, 1))
    + cases(search, 1, T=(10, 20), k=(1, 1), d=(1, 1))
    + cases(search, 1, T=(1, 1))
    + cases(search_at_wall, 1)
    + cases(search, 1, large=True, T=(2, 400), k=(4, 4), d=(3, 3), c=(5, 20)),
)
def whole_search(
    student: Hooks, reference: Hooks, x0: Floats, steps: Floats, noise: Floats, c: float
) -> None:
    """bandit_search pulls the right arm at every step."""
    expected = reference.bandit_search(x0, steps, noise, c)
    actual = student.bandit_search(x0, steps, noise, c)
    # Everything after one wrong arm differs, so compare only as far as that arm.
    t = int(np.append(actual.arms != expected.arms, True).argmax())
    scale = expected.values[0] + 10 * len(x0)
    expect_close(actual.values[:t], expected.values[:t], "the best values", scale=scale)
    if t < len(noise):
        message = f"At t = {t} you pull arm {actual.arms[t]}. It should be arm {expected.arms[t]}."
        expect(False, message, expected=expected.arms, actual=actual.arms)
