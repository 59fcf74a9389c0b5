from typing import Any

from assignments.shared.steady import varied
from grader.authoring import Hooks, Seed, check, expect, expect_close

from .strategies import rated

RATED = varied(rated, 3, small=True) + varied(rated, 5)


@check("pmf_objective", points=15, on=RATED)
def objective(
    student: Hooks,
    reference: Hooks,
    users: Any,
    objects: Any,
    ratings: Any,
    U: Any,
    V: Any,
    lam: float,
    sigma2: float,
) -> None:
    """pmf_objective adds up the errors and both priors."""
    given = users, objects, ratings, U, V, lam, sigma2
    expected = reference.pmf_objective(*given)
    expect_close(student.pmf_objective(*given), expected, "the objective", rtol=0.01)


@check("pmf_update", points=25, on=RATED)
def user_factors(
    student: Hooks,
    reference: Hooks,
    users: Any,
    objects: Any,
    ratings: Any,
    V: Any,
    n_users: int,
    lam: float,
    sigma2: float,
) -> None:
    """pmf_update solves each user's ridge regression."""
    given = users, objects, ratings, V, n_users, lam, sigma2
    expected = reference.pmf_update(*given)
    expect_close(student.pmf_update(*given), expected, "U", rtol=0.01)


@check("pmf", points=25, on=RATED)
def alternation(
    student: Hooks,
    reference: Hooks,
    users: Any,
    objects: Any,
    ratings: Any,
    V: Any,
    n_users: int,
    lam: float,
    sigma2: float,
    n_iter: int,
) -> None:
    """Each iteration of pmf updates U, then V, then records L."""
    given = users, objects, ratings, V, n_users, lam, sigma2, n_iter
    expected = reference.pmf(*given)
    expect_close(student.pmf(*given), expected, "the answer", rtol=0.01)


@check("Recommender", points=35, on=RATED)
def recommender(
    student: Hooks,
    users: Any,
    objects: Any,
    ratings: Any,
    V: Any,
    n_users: int,
    lam: float,
    sigma2: float,
) -> None:
    """The recommender fits the ratings, and suggests only what is new."""
    model = student.Recommender(n_users, *V.shape, lam / 10, sigma2)
    model.fit(users, objects, ratings, 10, Seed(0))
    expect_close(model.mean, ratings.mean(), "the mean", rtol=0.01)
    errors = model.predict(users, objects) - ratings
    expect(errors.std() <= 0.9 * ratings.std() + 1e-6, "The fit is no better than the mean.")
    expect(not set(model.recommend(0, 2)) & set(objects[users == 0]), "An object is already rated.")
