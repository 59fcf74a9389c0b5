"""Watch a fit converge, choose d and λ on held-out ratings, and recommend."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from grader.authoring import (
    Bars,
    Figure,
    Floats,
    Hooks,
    Ints,
    Item,
    Layer,
    Plot,
    Points,
    Seed,
    Table,
    curve,
    expect_indices,
)

USERS, OBJECTS, TASTES = 60, 40, 3
GIVEN = 900
NOISE = 0.3
SIGMA2 = 0.1
ITERATIONS = 15
FACTORS = [1, 2, 3, 4, 6, 8]
WEAK, STRONG = 0.5, 15.0


class RatedPairs(NamedTuple):
    users: Ints
    objects: Ints
    values: Floats

    def rmse(self, predictions: Floats | float) -> float:
        return float(np.sqrt(np.mean((predictions - self.values) ** 2)))

    def error_of(self, model: Any) -> float:
        return self.rmse(model.predict(self.users, self.objects))


def demo(hooks: Hooks) -> Iterator[Item]:
    rng = np.random.default_rng(0)
    truth = 3 + rng.normal(0, 0.5, (USERS, TASTES)) @ rng.standard_normal((TASTES, OBJECTS))
    users, objects = rng.permutation(np.argwhere(np.ones_like(truth))).T
    values = rng.normal(truth[users, objects], NOISE)
    given = RatedPairs(users[:GIVEN], objects[:GIVEN], values[:GIVEN])
    held_out = RatedPairs(users[GIVEN:], objects[GIVEN:], values[GIVEN:])
    yield (
        f"{USERS} users rate {OBJECTS} objects by {TASTES} hidden tastes, with noise of standard "
        f"deviation {NOISE}. You get {GIVEN} of the ratings, and the other {len(users) - GIVEN} "
        f"are held out. σ² is {SIGMA2}."
    )
    yield from converge(hooks, given, rng)
    models = {(lam, d): fitted(hooks, given, d, lam) for lam in (WEAK, STRONG) for d in FACTORS}
    yield from compare_settings(models, given, held_out)
    yield from recommend(models[STRONG, TASTES], given, held_out, truth)


def converge(hooks: Hooks, given: RatedPairs, rng: np.random.Generator) -> Iterator[Item]:
    shape = OBJECTS, TASTES
    starts = {
        "entries about 1": rng.standard_normal(shape),
        "entries about 0.01": rng.normal(0, 0.01, shape),
        "zeros": np.zeros(shape),
    }
    centred = given._replace(values=given.values - given.values.mean())
    lines = []
    for series, (name, V) in enumerate(starts.items()):
        values = hooks.pmf(*centred, V, USERS, STRONG, SIGMA2, ITERATIONS).objectives
        lines.append(curve(range(1, ITERATIONS + 1), values, name, series))
    title = f"L from three starts, with d = {TASTES} and λ = {STRONG:g}"
    yield Figure("objective", [Plot(title, lines, "iteration", "L")])


def fitted(hooks: Hooks, given: RatedPairs, d: int, lam: float) -> Any:
    model = hooks.Recommender(USERS, OBJECTS, d, lam, SIGMA2)
    model.fit(*given, ITERATIONS, Seed(0))
    return model


def compare_settings(
    models: dict[tuple[float, int], Any], given: RatedPairs, held_out: RatedPairs
) -> Iterator[Item]:
    errors = {
        f"{name}, λ = {lam:g}": [ratings.error_of(models[lam, d]) for d in FACTORS]
        for lam in (WEAK, STRONG)
        for name, ratings in {"given": given, "held out": held_out}.items()
    }
    rows = list(zip(FACTORS, *errors.values(), strict=True))
    yield Table("The RMSE with d factors", {"d": "d"} | dict.fromkeys(errors, ".3f"), rows)
    lines = [curve(FACTORS, errors[name], name, series) for series, name in enumerate(errors)]
    yield Figure("errors", [Plot("Given and held-out ratings", lines, "factors d", "RMSE")])


def recommend(model: Any, given: RatedPairs, held_out: RatedPairs, truth: Floats) -> Iterator[Item]:
    def means(rows: Ints) -> Floats:
        return np.asarray(np.bincount(rows, given.values) / np.bincount(rows))

    predictions = model.predict(held_out.users, held_out.objects)
    errors = {
        "the mean rating": held_out.rmse(given.values.mean()),
        "each user's mean": held_out.rmse(means(given.users)[held_out.users]),
        "each object's mean": held_out.rmse(means(given.objects)[held_out.objects]),
        "your recommender": held_out.rmse(predictions),
    }
    errors = {name: round(error, 3) for name, error in errors.items()}
    title = f"d = {TASTES} and λ = {STRONG:g}"
    yield Figure("baselines", [Bars(f"Against means, with {title}", errors, "held-out RMSE")])
    dots = Points(np.column_stack([held_out.values, predictions])[:300], "a rating", 0)
    layers: list[Layer] = [dots, curve([0, 6], [0, 6], "exact", 1)]
    plot = Plot(f"300 held-out ratings, with {title}", layers, "rating", "prediction")
    yield Figure("predictions", [plot], detailed=True)

    rows = []
    for user in range(4):
        listed = model.recommend(user, 3)
        expect_indices(np.array(listed, int), OBJECTS, "Recommender.recommend")
        unrated = np.delete(truth[user], given.objects[given.users == user])
        ranks = [1 + (unrated > truth[user, j]).sum() for j in listed]
        rows.append((user, ", ".join(map(str, listed)), ", ".join(map(str, ranks)), len(unrated)))
    columns = {"user": "d", "objects": "", "their true ranks": "", "among": "d"}
    yield Table("Three recommendations each", columns, rows)
