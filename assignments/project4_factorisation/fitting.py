"""Cases for a recommender, and how a check fits one."""

from typing import Any, NamedTuple

import numpy as np

from assignments.shared.steady import Strategy
from grader.authoring import Draw, Floats, Hooks, Inputs, Ints, Seed, expect

from .strategies import rated
from .symptoms import ZERO_START


class Task(NamedTuple):
    """What a recommender is made with and fitted to. A case holds it as the dict `task`."""

    n_users: int
    n_objects: int
    d: int
    lam: float
    sigma2: float
    users: Ints
    objects: Ints
    ratings: Floats
    n_iter: int
    seed: int

    def new_model(self, student: Hooks) -> Any:
        return student.Recommender(self.n_users, self.n_objects, self.d, self.lam, self.sigma2)

    def fit(self, model: Any) -> Any:
        model.fit(self.users, self.objects, self.ratings, self.n_iter, Seed(self.seed))
        return model

    def fitted(self, student: Hooks) -> Any:
        return self.fit(self.new_model(student))


def to_fit(draw: Draw, source: Strategy = rated, **options: Any) -> Inputs:
    case = source(draw, **options)
    case["n_objects"], case["d"] = case["V"].shape
    case["seed"] = draw.seed()
    return {"task": {name: case[name] for name in Task._fields}}


def learnt_factors(model: Any) -> tuple[Floats, Floats]:
    """U and V. A recommender that has learnt nothing passes no check."""
    U, V = model.U, model.V
    diagnosis = None if U.any() or V.any() else ZERO_START
    message = "After fit, uᵢ·vⱼ is the same for every object, though the ratings differ."
    expect(np.ptp(U @ V.T, axis=1).any(), message, actual=U @ V.T, diagnosis=diagnosis)
    return U, V
