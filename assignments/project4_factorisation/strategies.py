"""Ratings and factors. `n`, `m` and `d` are ranges: of users, of objects and of factors."""

import numpy as np

from grader.authoring import Draw, Inputs, Range


def rated(draw: Draw, n: Range = (3, 8), m: Range = (3, 8), d: Range = (2, 4)) -> Inputs:
    n_users, n_objects, size = draw.size(*n), draw.size(*m), draw.size(*d)
    seen = draw.rng.random((n_users, n_objects)) < 0.7
    draw.assume(seen.any(axis=0).all() and seen.any(axis=1).all())
    users, objects = draw.rng.permutation(np.argwhere(seen)).T
    return {
        "users": users,
        "objects": objects,
        "ratings": 4 + draw.normal(len(users)),
        "U": draw.normal(n_users, size),
        "V": draw.normal(n_objects, size),
        "n_users": n_users,
        "lam": draw.positive(2, 4),
        "sigma2": draw.positive(0.1, 0.5),
        "n_iter": draw.size(2, 4),
    }
