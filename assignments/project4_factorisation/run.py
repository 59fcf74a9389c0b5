"""Project 4 on the user's file."""

from pathlib import Path
from typing import Any

import click
import numpy as np

from assignments.shared.real_data import limit_magnitude, limit_size
from grader.authoring import (
    DATA_FILE,
    Hooks,
    Seed,
    Tables,
    UsageError,
    expect_indices,
    say,
    whole_number,
)

from .ratings_file import RatingsFile, load_ratings
from .script_files import LAMBDA, LAST, SAVED, SIGMA2, D

MAX_RECOMMENDATIONS = 5_000_000
_POSITIVE = click.FloatRange(1e-6, 1e6)


@click.command()
@click.argument("ratings", type=DATA_FILE)
@whole_number("-d", "--factors", "d", default=D, help="How many for each user and object.")
@click.option(
    "--lambda", "lam", type=_POSITIVE, default=LAMBDA, show_default=True, help="The prior's λ."
)
@click.option("--sigma2", type=_POSITIVE, default=SIGMA2, show_default=True, help="The noise's σ².")
@whole_number("--iterations", default=LAST, help="How many.")
@whole_number("--seed", default=0, least=0, help="For the start.")
@whole_number("--recommend", default=0, least=0, help="How many objects to suggest to each user.")
def command(
    hooks: Hooks,
    ratings: Path,
    d: int,
    lam: float,
    sigma2: float,
    iterations: int,
    seed: int,
    recommend: int,
) -> Tables:
    """Factorise a file whose rows are user, object, rating.

    Writes L after each iteration to objective.csv, and the factors after iterations 10, 25, 50
    and the last to U-t.csv and V-t.csv. --recommend also fits a Recommender, tells its error on
    held-out ratings, and writes recommendations.csv.
    """
    if seed >= 2**64 or np.isnan(lam * sigma2):
        raise UsageError("The seed must be below 2⁶⁴, and lambda and sigma2 must be numbers.")
    data = load_ratings(ratings)
    n, m = len(data.user_ids), len(data.object_ids)
    limit_magnitude(abs(data.ratings).max(), str(ratings))
    limit_size(len(data.ratings) * d, "The factors of all ratings")
    limit_size(max(n, m) * d**2, "The matrices of a half step")
    limit_size(iterations, "The objectives")
    if (lines := n * min(recommend, m)) > MAX_RECOMMENDATIONS:
        raise UsageError(
            f"That is {lines:,} recommendations. The limit is {MAX_RECOMMENDATIONS:,}."
        )

    tables: dict[str, Any] = {}
    objectives: list[float] = []
    V = np.random.default_rng(seed).normal(0, lam**-0.5, (m, d))
    for t in [*(t for t in SAVED if t < iterations), iterations]:
        given = data.users, data.objects, data.ratings, V, n, lam, sigma2, t - len(objectives)
        U, V, values = hooks.pmf(*given)
        tables |= {f"U-{t}.csv": U, f"V-{t}.csv": V}
        objectives += list(values)
    tables["objective.csv"] = np.array(objectives)
    for name, ids in {"users.csv": data.user_ids, "objects.csv": data.object_ids}.items():
        if ids != [str(row) for row in range(1, len(ids) + 1)]:
            say(f"{name} has the id of each row of the factors.")
            tables[name] = [(each,) for each in ids]
    if recommend:
        model = hooks.Recommender(n, m, d, lam, sigma2)
        _tell_error(model, data, iterations, seed)
        model.fit(data.users, data.objects, data.ratings, iterations, Seed(seed))
        tables["recommendations.csv"] = _recommendations(model, data, min(recommend, m))
    return tables


def _tell_error(model: Any, data: RatingsFile, iterations: int, seed: int) -> None:
    order = np.random.default_rng(seed).permutation(len(data.ratings))
    held, kept = np.split(order, [len(order) // 10])
    if len(held):
        model.fit(data.users[kept], data.objects[kept], data.ratings[kept], iterations, Seed(seed))
        guesses = model.predict(data.users[held], data.objects[held]), data.ratings[kept].mean()
        own, plain = (np.sqrt(np.mean((each - data.ratings[held]) ** 2)) for each in guesses)
        advice = " Try a larger --lambda or --sigma2, or fewer factors." * bool(own > plain)
        say(f"With a tenth held out, the RMSE is {own:.3g}. The mean has {plain:.3g}.{advice}")


def _recommendations(model: Any, data: RatingsFile, k: int) -> list[tuple[str | float, ...]]:
    lists = [model.recommend(user, k) for user in range(len(data.user_ids))]
    users = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    objects = np.array([j for each in lists for j in each], int)
    expect_indices(objects, len(data.object_ids), "Recommender.recommend")
    rows = zip(users, objects, model.predict(users, objects).tolist(), strict=True)
    return [(data.user_ids[i], data.object_ids[j], rating) for i, j, rating in rows]
