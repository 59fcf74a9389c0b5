"""How hw1_regression.py is run and checked."""

import numpy as np

from assignments.shared.matrices import features
from grader.authoring import Draw, Floats, Hooks, Inputs, Ints, diagnosing, expect
from grader.authoring.outputs import Files, agrees, expect_numbers, expect_shape
from grader.authoring.scripts import DataSet, Script, script_check

PICKS = 10
_ENOUGH_TO_JUDGE = 5
"""This many picks show whether the method is right, so a wrong count costs only its own points."""
_TRAINING_SCORED = "You score the training rows. The candidates are the rows of X_test.csv."
_COUNT = f"The file takes exactly the first {PICKS} picks, however large the data is."


def regression(draw: Draw, n: int, d: int, lam: int, sigma2: float) -> Inputs:
    """lambda is a whole number, since the course's starter reads it with int()."""
    X, pool = (np.c_[features(draw, rows, d - 1), np.ones(rows)] for rows in (n, 40))
    pool[:, :-1] *= draw.rng.uniform(0.7, 1.4, (len(pool), 1))
    y = X @ (draw.normal(d) + 2 * np.eye(d)[-1]) + draw.normal(n)

    def picks(pool: Floats, sigma2: float) -> list[int]:
        return list(draw.reference.active_select(X, pool, lam, sigma2, PICKS))

    # With no pick close to a tie, all right scripts pick the same rows.
    nudge = 1 + 2e-4 * draw.normal(len(pool), 1)
    draw.assume(picks(pool * nudge, sigma2) == picks(pool / nudge, sigma2))
    if n <= d:  # so few rows leave the prior in charge, and a misused sigma2 shows
        draw.assume(picks(pool, sigma2) not in (picks(pool, sigma2**2), picks(pool, 1.0)))
    return {"X_train": X, "y_train": y, "X_test": pool, "lam": lam, "sigma2": sigma2}


def answers(reference: Hooks, data: Inputs) -> Inputs:
    X, y, lam, sigma2 = data["X_train"], data["y_train"], data["lam"], data["sigma2"]
    return {
        "w": reference.ridge_fit(X, y, lam),
        "posterior_mean": reference.ridge_fit(X, y, lam * sigma2),
        "picks": reference.active_select(X, data["X_test"], lam, sigma2, PICKS) + 1,
        "training_pick": reference.active_select(X, X, lam, sigma2, 1)[0] + 1,
    }


PENALISED = [
    DataSet("14 training rows", regression, n=14, d=6, lam=2, sigma2=3),
    DataSet("5 training rows", regression, n=5, d=5, lam=1, sigma2=2.5),
    DataSet("fewer training rows than columns", regression, n=7, d=8, lam=7, sigma2=0.25),
]
UNPENALISED = [DataSet("30 training rows and lambda 0", regression, n=30, d=5, lam=0, sigma2=2)]


def _spellings(number: float) -> list[str]:
    """As typed, as a float, and cut to an integer as the course's starter does."""
    return [str(number), str(float(number)), str(int(number))]


def _expect_weights(files: Files, lam: int, w: Floats, posterior_mean: Floats) -> None:
    names = [f"wRR_{each}.csv" for each in _spellings(lam)]
    mine = files.vector(*names)
    added = "You add a column of ones. X_train.csv already ends in one."
    expect_shape(mine, w.shape, names[0], added if len(mine) == len(w) + 1 else None)
    mixed_up = "You penalise with lambda·sigma2. The ridge weights depend on lambda alone."
    expect_numbers(mine, w, names[0], lambda: mixed_up if agrees(mine, posterior_mean) else None)


@script_check("the weights", points=35, on=PENALISED)
def written_weights(files: Files, lam: int, w: Floats, posterior_mean: Floats) -> None:
    """wRR_<lambda>.csv holds the ridge weights."""
    _expect_weights(files, lam, w, posterior_mean)


@script_check("the weights", points=10, on=UNPENALISED)
def written_least_squares(files: Files, lam: int, w: Floats, posterior_mean: Floats) -> None:
    """wRR_0.csv holds the least-squares weights."""
    _expect_weights(files, lam, w, posterior_mean)


def _read_picks(files: Files, lam: int, sigma2: float) -> Floats:
    names = (f"active_{a}_{b}.csv" for a in _spellings(lam) for b in _spellings(sigma2))
    return files.vector(*names)


def _expect_first_picks(mine: Floats, picks: Ints, count: int) -> None:
    """Counted from 0 or from 1: that costs points in `written_numbering` alone."""
    counted_from_one = mine + (mine[0] == picks[0] - 1)
    for step, (pick, best) in enumerate(zip(counted_from_one[:count], picks, strict=False)):
        message = f"Pick {step + 1} is row {pick:g} of X_test.csv, the pool. Row {best} has "
        message += "the largest predictive variance at that point."
        expect(pick == best, message, expected=picks, actual=mine)


@script_check("the picks", points=30, on=PENALISED + UNPENALISED)
def written_picks(
    files: Files, X_train: Floats, lam: int, sigma2: float, picks: Ints, training_pick: int
) -> None:
    """Each pick in active_….csv has the largest variance left."""
    mine = _read_picks(files, lam, sigma2)
    from_training = training_pick - mine[0] in (0, 1) and mine.max() <= len(X_train)
    with diagnosing(_TRAINING_SCORED if from_training else None):
        _expect_first_picks(mine, picks, PICKS)
    message = f"There are too few picks to judge: {len(mine)}."
    expect(len(mine) >= _ENOUGH_TO_JUDGE, message, actual=mine, diagnosis=_COUNT)


@script_check("the picks", points=15, on=PENALISED + UNPENALISED)
def written_first_pick(files: Files, lam: int, sigma2: float, picks: Ints) -> None:
    """The first pick is the row with the largest predictive variance."""
    _expect_first_picks(_read_picks(files, lam, sigma2), picks, 1)


@script_check("the picks", points=10, on=PENALISED + UNPENALISED)
def written_numbering(files: Files, lam: int, sigma2: float, picks: Ints) -> None:
    """There are ten picks, counted from 1."""
    mine = _read_picks(files, lam, sigma2)
    message = f"There are {len(mine)} picks, and there should be {PICKS}."
    expect(len(mine) == PICKS, message, actual=mine, diagnosis=_COUNT)
    from_zero = "You count rows from 0. In this file the first row of X_test.csv is 1."
    expect(
        mine[0] == picks[0],
        f"The first pick is written as {mine[0]:g}, and should be {picks[0]}.",
        expected=picks,
        actual=mine,
        diagnosis=from_zero if mine[0] == picks[0] - 1 else None,
    )


SCRIPT = Script(
    command="hw1_regression.py {lam} {sigma2} X_train.csv y_train.csv X_test.csv",
    outputs=["wRR_*.csv", "active_*.csv"],
    checks=[
        written_weights,
        written_least_squares,
        written_picks,
        written_first_pick,
        written_numbering,
    ],
    hooks=["ridge_fit", "active_select"],
    answers=answers,
)
