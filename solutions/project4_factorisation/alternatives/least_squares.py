"""The prior as extra rows of a least-squares problem, and a heap for the best k."""

import heapq
from collections import defaultdict
from typing import Any

import numpy as np

from grader import hookimpl
from grader.authoring import Floats, Ints


@hookimpl
def pmf_objective(
    users: Ints, objects: Ints, ratings: Floats, U: Floats, V: Floats, lam: float, sigma2: float
) -> Any:
    errors = (ratings - np.einsum("td,td->t", U[users], V[objects])) / np.sqrt(sigma2)
    residuals = np.concatenate([errors, np.sqrt(lam) * np.vstack([U, V]).ravel()])
    return -residuals.dot(residuals) / 2


@hookimpl
def pmf_update(
    users: Ints, objects: Ints, ratings: Floats, V: Floats, n_users: int, lam: float, sigma2: float
) -> Any:
    d = V.shape[1]
    U, prior = np.zeros((n_users, d)), np.sqrt(lam * sigma2) * np.eye(d)
    for i in np.unique(users):
        mine = users == i
        rows, targets = np.vstack([V[objects[mine]], prior]), np.pad(ratings[mine], (0, d))
        U[i] = np.linalg.lstsq(rows, targets, rcond=None)[0]
    return U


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
    U = pmf_update(users, objects, ratings, V, n_users, lam, sigma2)
    V = pmf_update(objects, users, ratings, U, len(V), lam, sigma2)
    L, later = pmf_objective(users, objects, ratings, U, V, lam, sigma2), ()
    if n_iter > 1:
        U, V, later = pmf(users, objects, ratings, V, n_users, lam, sigma2, n_iter - 1)
    return U, V, (L, *later)


@hookimpl
class Recommender:
    def __init__(self, n_users: int, n_objects: int, d: int, lam: float, sigma2: float) -> None:
        self.U, self.V, self.mean = np.zeros((n_users, d)), np.zeros((n_objects, d)), 0.0
        self.prior = lam, sigma2

    def fit(
        self, users: Ints, objects: Ints, ratings: Floats, n_iter: int, rng: np.random.Generator
    ) -> Any:
        self.mean, self.history = float(np.average(ratings)), defaultdict(set)
        for i, j in zip(users.tolist(), objects.tolist(), strict=True):
            self.history[i].add(j)
        start, left = rng.random(self.V.shape), ratings - self.mean
        self.U[:], self.V[:], _ = pmf(users, objects, left, start, len(self.U), *self.prior, n_iter)

    def predict(self, users: Ints, objects: Ints) -> Any:
        return np.einsum("td,td->t", self.U[users], self.V[objects]) + self.mean

    def recommend(self, user: int, k: int) -> Any:
        new = set(range(len(self.V))) - self.history[user]
        return tuple(heapq.nlargest(k, new, key=(self.V @ self.U[user]).__getitem__))
