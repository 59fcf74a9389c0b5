"""A dense table with NaN for blanks, and a recommender that updates V first."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from grader import hookimpl
from grader.authoring import Floats, Ints


def table(users: Ints, objects: Ints, ratings: Floats, shape: tuple[int, int]) -> Any:
    M = np.full(shape, np.nan)
    M[users, objects] = ratings
    return M


def best_rows(M: Floats, V: Floats, penalty: float) -> Any:
    matrices = np.einsum("ij,ja,jb->iab", ~np.isnan(M), V, V) + penalty * np.eye(V.shape[1])
    return np.einsum("iab,ib->ia", np.linalg.inv(matrices), np.nan_to_num(M) @ V)


@hookimpl
def pmf_objective(
    users: Ints, objects: Ints, ratings: Floats, U: Floats, V: Floats, lam: float, sigma2: float
) -> Any:
    M = table(users, objects, ratings, (len(U), len(V)))
    return -0.5 * (np.nansum((M - U @ V.T) ** 2) / sigma2 + lam * np.trace(U.T @ U + V.T @ V))


@hookimpl
def pmf_update(
    users: Ints, objects: Ints, ratings: Floats, V: Floats, n_users: int, lam: float, sigma2: float
) -> Any:
    return best_rows(table(users, objects, ratings, (n_users, len(V))), V, lam * sigma2)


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
    M, L = table(users, objects, ratings, (n_users, len(V))), np.empty(n_iter)
    for t in range(n_iter):
        U = best_rows(M, V, lam * sigma2)
        V = best_rows(M.T, U, lam * sigma2)
        L[t] = pmf_objective(users, objects, ratings, U, V, lam, sigma2)
    return [U, V, L]


@hookimpl
@dataclass
class Recommender:
    n_users: int
    n_objects: int
    d: int
    lam: float
    sigma2: float

    def fit(
        self, users: Ints, objects: Ints, ratings: Floats, n_iter: int, rng: np.random.Generator
    ) -> Any:
        self.M = table(users, objects, ratings, (self.n_users, self.n_objects))
        self.U = rng.normal(0, self.lam**-0.5, (self.n_users, self.d))
        for _ in range(n_iter):
            self.V = best_rows(self.M.T - self.mean, self.U, self.lam * self.sigma2)
            self.U = best_rows(self.M - self.mean, self.V, self.lam * self.sigma2)
        return self

    @property
    def mean(self) -> Any:
        return np.nanmean(self.M)

    def predict(self, users: Ints, objects: Ints) -> Any:
        return (self.mean + self.U @ self.V.T)[users, objects]

    def recommend(self, user: int, k: int) -> Any:
        order = np.argsort(self.V @ self.U[user])[::-1]
        return order[np.isnan(self.M[user, order])][:k]
