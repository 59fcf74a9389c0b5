"""Known mistakes in `poly_predict`."""

from typing import Any

import numpy as np

from grader.authoring import Floats, mistake

from .. import reference as right

HOOK = "poly_predict"


def _powers(coefs: Floats) -> Any:
    return np.arange(len(coefs))[::-1]


@mistake(HOOK, "You read coefs from the constant upward. The highest power comes first.")
def read_backward(coefs: Floats, x: Floats) -> Any:
    return right.poly_predict(coefs[::-1], x)


@mistake(HOOK, "Every power is one too high. The last coefficient is the constant.")
def powers_too_high(coefs: Floats, x: Floats) -> Any:
    return x * right.poly_predict(coefs, x)


@mistake(HOOK, "You leave out the constant term, the last coefficient.")
def constant_dropped(coefs: Floats, x: Floats) -> Any:
    return right.poly_predict(np.append(coefs[:-1], 0), x)


@mistake(HOOK, "You leave out the highest power, the first coefficient.")
def leading_dropped(coefs: Floats, x: Floats) -> Any:
    return right.poly_predict(coefs[1:], x)


@mistake(HOOK, "You raise each coefficient to the power too. Only x is raised to it.")
def coefficient_raised(coefs: Floats, x: Floats) -> Any:
    return ((x[:, None] * coefs) ** _powers(coefs)).sum(axis=1)


@mistake(HOOK, "You multiply x by the exponent, where you should raise it to that power.")
def times_for_power(coefs: Floats, x: Floats) -> Any:
    return x * (coefs @ _powers(coefs))


@mistake(HOOK, "You return only the first term. Is your return inside the loop?")
def leading_term_only(coefs: Floats, x: Floats) -> Any:
    return coefs[0] * x ** _powers(coefs)[0]


@mistake(HOOK, "You average the terms. A polynomial is their sum.")
def terms_averaged(coefs: Floats, x: Floats) -> Any:
    return (coefs * x[:, None] ** _powers(coefs)).mean(axis=1)


@mistake(HOOK, "You add up each term over all x. Add up the terms at each x.")
def wrong_axis(coefs: Floats, x: Floats) -> Any:
    return (coefs * x[:, None] ** _powers(coefs)).sum(axis=0)


@mistake(HOOK, "Every power is one too low. The last coefficient is the constant.")
def powers_too_low(coefs: Floats, x: Floats) -> Any:
    return x[:, None] ** (_powers(coefs) - 1.0) @ coefs


@mistake(HOOK, "Your powers count up from 1. They count down, and end at 0.")
def backward_from_one(coefs: Floats, x: Floats) -> Any:
    return x[:, None] ** (_powers(coefs)[::-1] + 1) @ coefs


@mistake(HOOK, "Every coefficient gets the highest power. The powers count down to 0.")
def one_power(coefs: Floats, x: Floats) -> Any:
    return coefs.sum() * x ** _powers(coefs)[0]


@mistake(HOOK, "For a constant polynomial you return one number. Give one for each x.", kind="edge")
def constant_is_scalar(coefs: Floats, x: Floats) -> Any:
    return coefs[0] if len(coefs) == 1 else right.poly_predict(coefs, x)


@mistake(HOOK, "You round the values. Return them as they are.", kind="near", each=[2, 4, 6, 10])
def rounded(coefs: Floats, x: Floats, decimals: int) -> Any:
    return right.poly_predict(coefs, x).round(decimals)


@mistake(HOOK, kind="near")
def single_precision(coefs: Floats, x: Floats) -> Any:
    return np.polyval(coefs.astype("f"), x.astype("f"))


@mistake(HOOK, "You return only the constant term. Do you add the terms up?", kind="lazy")
def last_term_only(coefs: Floats, x: Floats) -> Any:
    return np.full(len(x), coefs[-1])
