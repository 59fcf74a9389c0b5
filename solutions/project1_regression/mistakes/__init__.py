"""Project 1's known mistakes, in one file for each hook. Here is what several of them share."""

from typing import Any

import numpy as np

from grader.authoring import Floats

INNER_FOR_OUTER = (
    "You use an inner product, which is a number, where the update needs an outer product, which "
    "is a d by d matrix. Transposing a one-dimensional array does nothing."
)
NOISE_AS_DEVIATION = "You square sigma2. It is already the noise's variance, not its deviation."
LAM_EVERYWHERE = "You add lam to every entry of the matrix. The penalty goes on its diagonal only."
ADDED_TO_LAM = (
    "You add a small constant to the diagonal. lam already makes the matrix invertible, and on "
    "data in small units the constant swamps it."
)
GRAM_INVERTED = (
    "You invert XᵀX by itself. With fewer rows than features it has no inverse: add the penalty "
    "first."
)


def through_least_squares(X: Floats, lam: float) -> Any:
    """(lam·I + XᵀX)⁻¹ by way of (XᵀX)⁻¹, which is right only where that exists."""
    inverse = np.linalg.inv(X.T @ X)
    return np.linalg.inv(np.eye(len(inverse)) + lam * inverse) @ inverse
