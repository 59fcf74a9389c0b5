"""Plain loops and lists, as a beginner writes them."""

from typing import Any

import numpy as np

from grader import hookimpl
from grader.authoring import Floats, Ints


@hookimpl
def pmf_objective(
    users: Ints, objects: Ints, ratings: Floats, U: Floats, V: Floats, lam: float, sigma2: float
) -> Any:
    total = 0.0
    for t in range(len(ratings)):
        total -= (ratings[t] - np.dot(U[users[t]], V[objects[t]])) ** 2 / (2 * sigma2)
    for vector in list(U) + list(V):
        total -= lam / 2 * np.linalg.norm(vector) ** 2
    return total


@hookimpl
def pmf_update(
    users: Ints, objects: Ints, ratings: Floats, V: Floats, n_users: int, lam: float, sigma2: float
) -> Any:
    d = V.shape[1]
    rows = []
    for i in range(n_users):
        matrix, vector = lam * sigma2 * np.identity(d), np.zeros(d)
        for t in range(len(ratings)):
            if users[t] == i:
                matrix += np.outer(V[objects[t]], V[objects[t]])
                vector += ratings[t] * V[objects[t]]
        rows.append(np.linalg.inv(matrix).dot(vector))
    return np.array(rows)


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
) -> Any:
    values: list[float] = []
    while len(values) < n_iter:
        U = pmf_update(users, objects, ratings, V, n_users, lam, sigma2)
        V = pmf_update(objects, users, ratings, U, V.shape[0], lam, sigma2)
        values.append(pmf_objective(users, objects, ratings, U, V, lam, sigma2))
    return U, V, values


@hookimpl
class Recommender:
    def __init__(self, n_users: int, n_objects: int, d: int, lam: float, sigma2: float) -> None:
        self.settings = n_users, n_objects, d, lam, sigma2

    def fit(
        self, users: Ints, objects: Ints, ratings: Floats, n_iter: int, rng: np.random.Generator
    ) -> Any:
        n_users, n_objects, d, lam, sigma2 = self.settings
        self.mean = sum(ratings) / len(ratings)
        self.rated = set(zip(users, objects, strict=True))
        start = np.array([[rng.uniform(0, 0.01) for _ in range(d)] for _ in range(n_objects)])
        left = ratings - self.mean
        self.U, self.V, _ = pmf(users, objects, left, start, n_users, lam, sigma2, n_iter)

    def predict(self, users: Any, objects: Any) -> Any:
        return [self.mean + self.U[i] @ self.V[j] for i, j in zip(users, objects, strict=True)]

    def recommend(self, user: int, k: int) -> Any:
        new = [j for j in range(len(self.V)) if (user, j) not in self.rated]
        return sorted(new, key=lambda j: self.predict([user], [j])[0], reverse=True)[:k]
