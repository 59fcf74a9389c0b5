"""Probabilistic matrix factorisation by alternating least squares, and a recommender."""

import numpy as np

from grader import hookimpl
from grader.authoring import Floats, Ints


@hookimpl
def pmf_objective(
    users: Ints, objects: Ints, ratings: Floats, U: Floats, V: Floats, lam: float, sigma2: float
) -> float:
    errors = ratings - (U[users] * V[objects]).sum(axis=1)
    return float(-(errors @ errors) / (2 * sigma2) - lam / 2 * ((U**2).sum() + (V**2).sum()))


@hookimpl
def pmf_update(
    users: Ints, objects: Ints, ratings: Floats, V: Floats, n_users: int, lam: float, sigma2: float
) -> Floats:
    def by_user(columns: Floats) -> Floats:
        return np.column_stack([np.bincount(users, column, n_users) for column in columns])

    # One row of every user's d-by-d matrix at a time, so that memory grows as r·d, not as r·d².
    columns = V.T.take(objects, axis=1)
    outer_sums = np.stack([by_user(columns * column) for column in columns], axis=1)
    matrices = outer_sums + lam * sigma2 * np.eye(len(columns))
    return np.linalg.solve(matrices, by_user(columns * ratings)[..., None])[..., 0]


@hookimpl
def pmf(
    users: Ints,
    objects: Ints,
    ratings: Floats,
    V: Floats,
    n_users: int,
    lam: float,
    sigma2: float,
    n_iter: int,
) -> tuple[Floats, Floats, Floats]:
    objectives = []
    for _ in range(n_iter):
        U = pmf_update(users, objects, ratings, V, n_users, lam, sigma2)
        V = pmf_update(objects, users, ratings, U, len(V), lam, sigma2)
        objectives.append(pmf_objective(users, objects, ratings, U, V, lam, sigma2))
    return U, V, np.array(objectives)


@hookimpl
class Recommender:
    def __init__(self, n_users: int, n_objects: int, d: int, lam: float, sigma2: float) -> None:
        self.n_users, self.n_objects, self.d = n_users, n_objects, d
        self.lam, self.sigma2 = lam, sigma2

    def fit(
        self, users: Ints, objects: Ints, ratings: Floats, n_iter: int, rng: np.random.Generator
    ) -> None:
        counts = np.bincount(users, minlength=self.n_users)
        self.rated = np.split(objects[users.argsort()], counts.cumsum())
        self.mean = float(ratings.mean())
        start = rng.standard_normal((self.n_objects, self.d))
        self.U, self.V, _ = pmf(
            users, objects, ratings - self.mean, start, self.n_users, self.lam, self.sigma2, n_iter
        )

    def predict(self, users: Ints, objects: Ints) -> Floats:
        return np.asarray(self.mean + (self.U[users] * self.V[objects]).sum(axis=1))

    def recommend(self, user: int, k: int) -> list[int]:
        unrated = np.delete(np.arange(self.n_objects), self.rated[user])
        best_first = np.argsort(-self.V[unrated] @ self.U[user])
        return [int(j) for j in unrated[best_first[:k]]]
