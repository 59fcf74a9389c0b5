import numpy as np

from assignments.shared.steady import PRECISE, steady, varied
from grader.authoring import Floats, Hooks, Ints, check, expect, expect_close, part

from .balance import Side
from .groups import EDGES, ORDINARY, UNRATED, exactly
from .strategies import one_taste, rated, staircase


@check("pmf_objective", points=18, on=ORDINARY + EDGES)
def objective(
    student: Hooks,
    reference: Hooks,
    users: Ints,
    objects: Ints,
    ratings: Floats,
    U: Floats,
    V: Floats,
    lam: float,
    sigma2: float,
    rtol: float,
) -> None:
    """pmf_objective adds up the errors and both priors."""
    given = users, objects, ratings, U, V, lam, sigma2
    expected = reference.pmf_objective(*given)
    expect_close(student.pmf_objective(*given), expected, "the objective", rtol=rtol)


@check("pmf_update", points=25, on=ORDINARY + EDGES)
def user_factors(
    student: Hooks,
    reference: Hooks,
    users: Ints,
    objects: Ints,
    ratings: Floats,
    V: Floats,
    n_users: int,
    lam: float,
    sigma2: float,
    rtol: float,
) -> None:
    """pmf_update solves each user's ridge regression."""
    given = users, objects, ratings, V, n_users, lam, sigma2
    expected = reference.pmf_update(*given)
    expect_close(student.pmf_update(*given), expected, "U", rtol=rtol)


@check("pmf_update", points=3, on=ORDINARY + UNRATED)
def gradient_vanishes(
    student: Hooks,
    users: Ints,
    objects: Ints,
    ratings: Floats,
    V: Floats,
    n_users: int,
    lam: float,
    sigma2: float,
    rtol: float,
) -> None:
    """After pmf_update, the gradient in U is zero."""
    U = student.pmf_update(users, objects, ratings, V, n_users, lam, sigma2)
    side = Side(U, V, users, objects, ratings)
    message = "L could be higher with another U. Shown: its gradient, a row for each user."
    gradient = side.imbalance(lam * sigma2) / sigma2
    expect(side.miss(lam * sigma2) <= rtol, message, actual=gradient)


@check(
    "pmf",
    points=16,
    on=ORDINARY
    + EDGES
    + steady(rated, **exactly(staircase, 5, 3, 2, n_iter=1), edge="a single iteration")
    + steady(
        rated,
        **exactly(staircase, 4, 7, 2, n_iter=40),
        rtol=PRECISE,
        edge="forty iterations, to five digits",
    ),
)
def alternation(
    student: Hooks,
    reference: Hooks,
    users: Ints,
    objects: Ints,
    ratings: Floats,
    V: Floats,
    n_users: int,
    lam: float,
    sigma2: float,
    n_iter: int,
    rtol: float,
) -> None:
    """Each iteration of pmf updates U, then V, then records L."""
    given = users, objects, ratings, V, n_users, lam, sigma2, n_iter
    expected, actual = reference.pmf(*given), student.pmf(*given)
    with part("the factors", 0.7):
        expect_close(actual.U, expected.U, "U", rtol=rtol)
        expect_close(actual.V, expected.V, "V", rtol=rtol)
    with part("the objectives", 0.3):
        expect_close(actual.objectives, expected.objectives, "the objectives", rtol=rtol)


@check(
    "pmf",
    points=3,
    on=varied(rated, 2, small=True, d=(2, 2))
    + varied(rated, 1, n_iter=(3, 6))
    + steady(rated, **exactly(staircase, 6, 4, 3, n_iter=6))
    + steady(one_taste),
)
def objective_rises(
    student: Hooks,
    users: Ints,
    objects: Ints,
    ratings: Floats,
    V: Floats,
    n_users: int,
    lam: float,
    sigma2: float,
    n_iter: int,
    rtol: float,
    is_easy: bool,
) -> None:
    """The objective never falls, and a table of rank 1 is fitted."""
    U, V, values = student.pmf(users, objects, ratings, V, n_users, lam, sigma2, n_iter)
    never_falls = (np.diff(values) >= -rtol * abs(values).max()).all()
    expect(never_falls, "The objective fell. Shown: L after each iteration.", actual=values)
    if is_easy:
        fitted = (U @ V.T)[users, objects]
        expect_close(fitted, ratings, "uᵢ·vⱼ, which can match each rating here", rtol=0.1)
