"""A recommender's start is its own, so these checks hold it to itself, never to the reference."""

from typing import Any

import numpy as np

from assignments.shared.steady import steady, varied
from grader.authoring import Floats, Hooks, Inputs, check, diagnosing, expect, expect_close, part

from . import symptoms
from .balance import Side
from .fitting import Task, learnt_factors, to_fit
from .groups import NO_RATING, ONE_FACTOR, TALL, exactly
from .strategies import extreme_tastes, staircase, staircase_with_unrated, third_of_pairs

FITS = varied(to_fit, 1, n=(2, 3), m=(2, 3), d=(2, 2)) + varied(to_fit, 1) + steady(to_fit, **TALL)
UNRATED_FIT = steady(to_fit, **exactly(staircase_with_unrated, 6, 7, 2), edge=NO_RATING)
EDGE_FITS = UNRATED_FIT + steady(to_fit, **exactly(staircase, 4, 3, 1), edge=ONE_FACTOR)
SPARSE = steady(to_fit, **exactly(third_of_pairs, 4, 9, 2))


@check("Recommender", points=8, on=FITS + EDGE_FITS)
def fitted_factors(student: Hooks, task: Inputs, rtol: float) -> None:
    """fit finds the mean, and factorises what is left."""
    given = Task(**task)
    model = given.fitted(student)
    mean, penalty = model.mean, given.lam * given.sigma2
    with part("the mean", 0.3):
        expect_close(mean, given.ratings.mean(), "the mean", rtol=rtol)
    U, V = learnt_factors(model)
    side = Side(V, U, given.objects, given.users, given.ratings - mean)
    with part("the factors", 0.7):
        expect(
            min(side.miss(penalty), side.flipped.miss(penalty)) <= rtol,
            "The last half step should leave the gradient in V at zero. Shown: that gradient, for "
            "the ratings less your mean.",
            actual=side.imbalance(penalty) / given.sigma2,
            diagnosis=symptoms.of_factors(side, mean, penalty),
        )


@check("Recommender", points=3, on=steady(to_fit, **exactly(staircase, 4, 7, 2, n_iter=1)))
def random_start(student: Hooks, task: Inputs) -> None:
    """fit starts at random from rng, and goes by n_iter."""
    given = Task(**task)
    U, V = learnt_factors(given.fitted(student))
    differs = not np.allclose(V, V[:, :1], rtol=1e-6, atol=0)
    expect(differs, "All columns of V are equal.", actual=V, diagnosis=symptoms.EQUAL_COLUMNS)
    with diagnosing(symptoms.OWN_GENERATOR):
        expect(_is_same(given.fitted(student).U, U), "Two fits with equal generators differ.")
        other = given._replace(seed=given.seed + 1).fitted(student).U
        expect(not _is_same(other, U), "Two fits with different generators give the same U.")
    longer = given._replace(n_iter=2).fitted(student).U
    message = "U is the same after one iteration and after two."
    expect(not _is_same(longer, U), message, diagnosis=symptoms.FIXED_COUNT)


@check("Recommender", points=6, on=FITS + steady(to_fit, source=extreme_tastes) + EDGE_FITS)
def predictions(student: Hooks, task: Inputs, rtol: float) -> None:
    """predict adds uᵢ·vⱼ to the mean, for each pair."""
    given = Task(**task)
    model = given.fitted(student)
    U, V = learnt_factors(model)
    mean = model.mean
    pairs = np.argwhere(np.ones((len(U), len(V))))
    users, objects = np.random.default_rng(given.seed).permutation(pairs).T
    actual, expected = model.predict(users, objects), (mean + U @ V.T)[users, objects]
    with diagnosing(symptoms.of_predictions(actual, expected, mean)):
        expect_close(actual, expected, "the predictions, given your mean, U and V", rtol=rtol)


@check(
    "Recommender",
    points=8,
    on=SPARSE
    + varied(to_fit, 2, pattern=third_of_pairs, n=(3, 5), m=(9, 14))
    + steady(to_fit, **exactly(staircase, 4, 4, 2), edge="fewer than k objects left, or none")
    + UNRATED_FIT,
)
def recommendations(student: Hooks, task: Inputs) -> None:
    """recommend lists the best objects that are new to the user."""
    given, k = Task(**task), 3
    model = given.fitted(student)
    U, V = learnt_factors(model)
    scores, seen = U @ V.T, np.zeros((len(U), len(V)), bool)
    seen[given.users, given.objects] = True
    lists = [model.recommend(user, k) for user in range(len(U))]
    with diagnosing(symptoms.of_lists(lists, scores, seen, k)):
        for user, listed in enumerate(lists):
            _expect_best(f"recommend({user}, {k})", listed, scores[user], ~seen[user], k)


@check("Recommender", points=2, on=SPARSE)
def own_state(student: Hooks, task: Inputs) -> None:
    """A recommender knows only its own latest fit."""
    given = Task(**task)
    other = given._replace(objects=(given.objects + 1) % given.n_objects, ratings=2 * given.ratings)
    model = given.fitted(student)
    learnt_factors(model)
    first = _state(model, given)
    second = other.fitted(student)
    with diagnosing(symptoms.SHARED):
        expect_close(_state(model, given), first, "a recommender, after another was fitted")
    refitted, fresh = _state(given.fit(second), given), _state(given.fitted(student), given)
    if not _is_same(fresh["U"], first["U"]):  # random_start charges for that
        del refitted["U"], first["U"]
    with diagnosing(symptoms.EARLIER_FIT):
        expect_close(refitted, first, "a recommender that was fitted to other ratings before")


def _is_same(one: Floats, other: Floats) -> bool:
    return bool(abs(one - other).max() <= 1e-9 * abs(one).max())


def _state(model: Any, given: Task) -> dict[str, Any]:
    offered = sorted(model.recommend(0, given.n_objects - int((given.users == 0).sum())))
    return {"mean": model.mean, "U": model.U, "objects offered to user 0": offered}


def _expect_best(call: str, listed: list[int], scores: Floats, is_new: Any, k: int) -> None:
    for j in listed:
        expect(0 <= j < len(scores), f"{call} lists {j}, which is no object.", actual=listed)
        expect(is_new[j], f"{call} lists object {j}, which that user has rated.", actual=listed)
        expect(listed.count(j) == 1, f"{call} lists object {j} twice.", actual=listed)
    best = np.sort(scores[is_new])[::-1][:k]
    message = f"{call} should list {len(best)} of the {is_new.sum()} unrated objects."
    expect(len(listed) == len(best), message, actual=listed)
    expect(
        (abs(scores[listed] - best) <= 1e-4 * max(abs(scores).max(), 1)).all(),
        f"{call} gives {listed}. Shown: their uᵢ·vⱼ, against the highest among the unrated.",
        expected=best,
        actual=scores[listed],
    )
