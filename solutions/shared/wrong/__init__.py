"""Wrong mathematics that several hooks can contain.

The modules here hold plain functions, each with its diagnosis as its docstring. A hook's file of
mistakes puts them in their place:

    @mistake(HOOK, diagnosis_for("class"), each=defined_in(fits))
    def wrong_fit(X, y, k, fit): ...
"""

import inspect
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

import numpy as np

from grader.authoring import Floats

Function = Callable[..., Any]

CONSTANTS_ADDED = [1e-12, 1e-10, 1e-9, 1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2]
DENSITY_FLOORS = [1e-12, 1e-10, 1e-8]
DECIMALS = [3, 4, 6]
SHORT_PIS = [3.14, 3.142, 3.1416, 3.14159]

ADDED_TO_COVARIANCE = (
    "You add a small constant to the covariance's diagonal. It is invertible as given, and on data "
    "in small units the constant swamps it."
)
ADDED_TO_DENSITY = (
    "You add a small constant to the density before taking its logarithm. A density can be far "
    "smaller than any constant: work with logarithms throughout."
)
ADDED_TO_TOTAL = (
    "You add a small constant to the total that you divide by. A density can be far smaller than "
    "any constant, and then the row no longer sums to 1."
)
AXES_LOST = "With one feature, your covariance loses its axes. It is still a 1 by 1 matrix."
ROUNDED = "You round your answer. Return it with all its digits."
SHORT_PI = "Your π has too few digits. Use np.pi."
SINGLE = "You compute in single precision, which loses too many digits here."
UNDERFLOW = (
    "On distant rows an exponential is too small for a float and becomes 0. No added constant "
    "brings it back. Keep densities as logarithms, and if you shift them before exponentiating, "
    "give each row its own shift."
)


def defined_in(*modules: ModuleType) -> list[Function]:
    """The modules' own public functions, in the order written."""
    return [
        function
        for module in modules
        for name, function in vars(module).items()
        if inspect.isfunction(function)
        and function.__module__ == module.__name__
        and not name.startswith("_")
    ]


def diagnosis_for(group: str) -> Callable[[Function], str]:
    """Reads a wrong function's docstring, with "class", "cluster" or the like for `{group}`."""
    return lambda function: " ".join(str(function.__doc__).split()).format(group=group)


def rounded(parts: Iterable[Floats], decimals: int) -> list[Floats]:
    return [part.round(decimals) for part in parts]


def in_single_precision(*arrays: Floats) -> list[Any]:
    return [array.astype(np.float32) for array in arrays]
