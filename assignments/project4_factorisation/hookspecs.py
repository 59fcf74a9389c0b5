from typing import Annotated, Protocol

import numpy as np

from grader.authoring import Floats, Ints, hookspec

Indices = Annotated[Ints, "(r,)"]
Ratings = Annotated[Floats, "(r,)"]
UserFactors = Annotated[Floats, "U (n_users, d)"]
ObjectFactors = Annotated[Floats, "V (n_objects, d)"]


@hookspec
def pmf_objective(
    users: Indices,
    objects: Indices,
    ratings: Ratings,
    U: UserFactors,
    V: ObjectFactors,
    lam: float,
    sigma2: float,
) -> float:
    """The objective L of these factors.

    User users[t] gave object objects[t] the rating ratings[t]. Indices count
    from 0, the ratings come in any order, and no pair is rated twice.
    """


@hookspec
def pmf_update(
    users: Indices,
    objects: Indices,
    ratings: Ratings,
    V: ObjectFactors,
    n_users: int,
    lam: float,
    sigma2: float,
) -> UserFactors:
    """The U that maximises L while V is fixed.

    It has a row for every user, also for one who has rated nothing.
    """


@hookspec
def pmf(
    users: Indices,
    objects: Indices,
    ratings: Ratings,
    V: ObjectFactors,
    n_users: int,
    lam: float,
    sigma2: float,
    n_iter: int,
) -> tuple[UserFactors, ObjectFactors, Annotated[Floats, "objectives (n_iter,)"]]:
    """The factors after exactly n_iter ≥ 1 iterations from V, and L after each one.

    An iteration updates U, and then V from the new U.
    """


@hookspec
class Recommender(Protocol):
    """Learns from ratings, predicts others, and suggests what to try next."""

    mean: float
    U: UserFactors
    V: ObjectFactors

    def __init__(self, n_users: int, n_objects: int, d: int, lam: float, sigma2: float) -> None:
        """Keeps the settings."""

    def fit(
        self,
        users: Indices,
        objects: Indices,
        ratings: Ratings,
        n_iter: int,
        rng: np.random.Generator,
    ) -> None:
        """Sets mean to the mean rating, and U and V to the factors of what is left.

        It makes n_iter iterations from a random start, and forgets any earlier fit.
        """

    def predict(self, users: Indices, objects: Indices) -> Ratings:
        """The rating expected for each pair users[t], objects[t], neither rounded nor clipped."""

    def recommend(self, user: int, k: int) -> list[int]:
        """The k ≥ 1 objects with the highest predictions that the user has not rated, best first.

        If fewer are left, it gives them all. Where predictions tie, any order is right.
        """
