"""Project 4's known mistakes, in one file for each hook. Here is what several of them share."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Ints

ZERO_AS_BLANK = "You take a rating of 0 for a blank. A rating may be any number."
POSITIVE_ONLY = "You use only the ratings above 0. A rating may be any number."
MINUS_ONE_AS_BLANK = "You take a rating of −1 for a blank. A rating may be any number."


def blanks_as_zeros(users: Ints, objects: Ints, ratings: Floats, n: int, m: int) -> Any:
    """The three arrays, with a rating of 0 for every pair that has none."""
    table = np.zeros((n, m))
    table[users, objects] = ratings
    return *np.indices((n, m)).reshape(2, -1), table.ravel()


def only(kept: Any, users: Ints, objects: Ints, ratings: Floats) -> Any:
    return users[kept], objects[kept], ratings[kept]
