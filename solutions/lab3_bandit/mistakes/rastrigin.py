"""Known mistakes in `rastrigin`."""

from typing import Any

import numpy as np

from grader.authoring import Floats, mistake

from .. import reference as right
from ..reference import BOUND

HOOK = "rastrigin"


def _right_terms(x: Floats) -> Any:
    return x**2 - 10 * np.cos(2 * np.pi * x)


@mistake(HOOK, "You add the constant 10 once. Each of the d coordinates adds it.")
def constant_once(x: Floats) -> Any:
    return right.rastrigin(x) - 10 * (len(x) - 1)


@mistake(HOOK, "You leave out the constant 10d, which makes the minimum 0.")
def no_constant(x: Floats) -> Any:
    return right.rastrigin(x) - 10 * len(x)


@mistake(HOOK, "You add 10d for every coordinate. It stands outside the sum.")
def constant_inside(x: Floats) -> Any:
    return right.rastrigin(x) + 10 * len(x) * (len(x) - 1)


@mistake(HOOK, "You add the cosine term. It is subtracted.")
def cosine_added(x: Floats) -> Any:
    return (10 + x**2 + 10 * np.cos(2 * np.pi * x)).sum()


@mistake(HOOK, "Your cosine's argument lacks the factor 2: its period should be 1.")
def half_frequency(x: Floats) -> Any:
    return (10 + x**2 - 10 * np.cos(np.pi * x)).sum()


@mistake(HOOK, "Your cosine's argument lacks the factor 2π: its period should be 1.")
def no_frequency(x: Floats) -> Any:
    return (10 + x**2 - 10 * np.cos(x)).sum()


@mistake(HOOK, "You square the sum of the coordinates. Add up their squares.")
def square_of_sum(x: Floats) -> Any:
    return right.rastrigin(x) - x @ x + x.sum() ** 2


@mistake(HOOK, "x stands outside your cosine. Its argument is 2πx.")
def x_outside_cosine(x: Floats) -> Any:
    return 10 * len(x) + (x**2 - 10 * np.cos(2 * np.pi) * x).sum()


@mistake(HOOK, "You use the sine. The ripples are cosines.")
def sine(x: Floats) -> Any:
    return 10 * len(x) + (x**2 - 10 * np.sin(2 * np.pi * x)).sum()


@mistake(HOOK, "Your cosine lacks its factor 10.")
def no_amplitude(x: Floats) -> Any:
    return 10 * len(x) + (x**2 - np.cos(2 * np.pi * x)).sum()


@mistake(HOOK, "Your cosine's argument lacks π: its period should be 1.")
def no_pi(x: Floats) -> Any:
    return 10 * len(x) + (x**2 - 10 * np.cos(2 * x)).sum()


@mistake(HOOK, "You do not square the coordinates.")
def not_squared(x: Floats) -> Any:
    return 10 * len(x) + (x - 10 * np.cos(2 * np.pi * x)).sum()


@mistake(HOOK, "You double the coordinates, where you should square them.")
def doubled(x: Floats) -> Any:
    return 10 * len(x) + (2 * x - 10 * np.cos(2 * np.pi * x)).sum()


@mistake(HOOK, "You average the coordinates' terms. Add them up.")
def averaged(x: Floats) -> Any:
    return 10 * len(x) + _right_terms(x).mean()


@mistake(HOOK, "Only the first coordinate counts. Is your return inside the loop?")
def first_term(x: Floats) -> Any:
    return 10 * len(x) + _right_terms(x)[0]


@mistake(HOOK, "Only the last coordinate counts. Do you add the terms up?")
def last_term(x: Floats) -> Any:
    return 10 * len(x) + _right_terms(x)[-1]


@mistake(
    HOOK, "Your constant is right for only one number of dimensions. Take d from x.", each=[2, 5]
)
def fixed_constant(x: Floats, d: int) -> Any:
    return 10 * d + _right_terms(x).sum()


@mistake(
    HOOK, "You clip x. The function is defined everywhere; only a step is clipped.", kind="edge"
)
def clipped(x: Floats) -> Any:
    return right.rastrigin(x.clip(-BOUND, BOUND))


@mistake(
    HOOK,
    "Your π has too few digits. Use the library's.",
    kind="near",
    each=[3.14, 22 / 7, 3.141, 3.142, 3.1415, 3.1416, 3.14159, 3.141593],
)
def short_pi(x: Floats, pi: float) -> Any:
    return (10 + x**2 - 10 * np.cos(2 * pi * x)).sum()


@mistake(HOOK, "You round the value. Return it as it is.", kind="near", each=[2, 4, 6, 10])
def rounded(x: Floats, decimals: int) -> Any:
    return round(right.rastrigin(x), decimals)


@mistake(HOOK, kind="near")
def single_precision(x: Floats) -> Any:
    return 10 * len(x) + _right_terms(x.astype("f")).sum()


@mistake(HOOK, kind="lazy")
def zero(x: Floats) -> Any:
    return 0.0
