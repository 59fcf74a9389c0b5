"""The recommender's error on ratings that it has not seen."""

import numpy as np

from grader.authoring import Floats, Hooks, Inputs, Ints, Seed, check, examples, expect_metric

USERS, OBJECTS = 40, 30
GIVEN = 600
THRESHOLDS = {0.6: 1, 1.0: 0.5}
"""The noise is 0.3. A right recommender reaches 0.37 to 0.46, and means alone about 1.6."""


def all_ratings() -> Inputs:
    """Of every pair, in a random order. Two tastes decide them."""
    rng = np.random.default_rng(4104)
    table = 6 + rng.standard_normal((USERS, 2)) @ rng.standard_normal((2, OBJECTS))
    users, objects = rng.permutation(np.argwhere(np.ones_like(table))).T
    ratings = rng.normal(table[users, objects], 0.3)
    return {"users": users, "objects": objects, "ratings": ratings}


@check("Recommender", points=8, on=examples(all_ratings))
def held_out(student: Hooks, users: Ints, objects: Ints, ratings: Floats) -> None:
    """The recommender predicts ratings that were held out."""
    model = student.Recommender(USERS, OBJECTS, 3, 10.0, 0.1)
    model.fit(users[:GIVEN], objects[:GIVEN], ratings[:GIVEN], 12, Seed(0))
    errors = model.predict(users[GIVEN:], objects[GIVEN:]) - ratings[GIVEN:]
    expect_metric(float(np.sqrt(np.mean(errors**2))), "the RMSE", at_most=THRESHOLDS)
