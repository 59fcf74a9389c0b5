"""How hw2_classification.py is run and checked."""

import numpy as np

from assignments.shared.matrices import covariance
from grader.authoring import Draw, Floats, Hooks, Inputs, Ints, diagnosing, expect, expect_close
from grader.authoring.outputs import HEADER, TOLERANCE, Files, agrees, expect_numbers, expect_shape
from grader.authoring.scripts import Advice, DataSet, Script, script_check

OUTPUT = "probs_test.csv"
SUBJECT = "the posteriors"
_NOT_FINITE = (
    f"There is NaN or infinity in {OUTPUT}. Do you fit a class with no rows? They are 0 to 9."
)
_TEST_ROWS = 16
_ROUGHLY = 0.05
"""With many rows in each class, dividing by n − 1 moves no probability this far."""


def classes(draw: Draw, sizes: list[int], d: int, distance: float = 0) -> Inputs:
    """Shuffled classes that overlap, so that no posterior is all but 0 or 1."""
    y = draw.rng.permutation(np.repeat(np.arange(len(sizes)), draw.rng.permutation(sizes)))
    means = 1.2 * draw.normal(len(sizes), d) + draw.normal(d)
    covs = [covariance(draw, d, 9) * draw.positive(0.5, 2) for _ in sizes]

    def rows(labels: Ints) -> Floats:
        noise = np.linalg.cholesky(covs)[labels] @ draw.normal(len(labels), d, 1)
        return np.asarray(means[labels] + noise[..., 0])

    X_test = rows(draw.rng.choice(y, _TEST_ROWS))
    X_test[-1] += distance
    return {"X_train": rows(y), "y_train": y, "X_test": X_test}


def answers(reference: Hooks, data: Inputs) -> Inputs:
    X, y = data["X_train"], data["y_train"]
    count = int(y.max()) + 1
    model = reference.class_priors(y, count), *reference.class_gaussians(X, y, count)
    return {"posteriors": reference.class_posteriors(data["X_test"], *model)}


PLENTY = DataSet("ten classes of many rows", classes, sizes=[*range(30, 70, 4)], d=2)
BALANCED = DataSet("ten classes of 12 rows", classes, sizes=[12] * 10, d=3)
UNBALANCED = DataSet("ten classes of unequal size", classes, sizes=[*range(9, 29, 2)], d=5)


def _read(files: Files, posteriors: Floats) -> tuple[Floats, Floats]:
    """The file's rows, and the right ones. One row too few costs points in one check alone."""
    mine = files.table(OUTPUT)
    rows, columns = posteriors.shape
    diagnosis = None
    if len(mine) in (rows, rows - 1):
        rows = len(mine)
        diagnosis = (
            f"You write {mine.shape[1]} columns for {columns} classes. Take the classes from "
            "y_train.csv instead of fixing their number in the code."
            if mine.shape[1] > 1
            else "You write one number for each test row. It needs one for each class."
        )
    expect_shape(mine, (rows, columns), OUTPUT, diagnosis)
    expect(np.isfinite(mine).all(), _NOT_FINITE, actual=mine)
    return mine, posteriors[:rows]


def _normalised(mine: Floats) -> Floats:
    """So that a missing division costs points in one check alone."""
    totals = mine.sum(axis=1, keepdims=True)
    return mine if (totals <= 0).any() or abs(totals - 1).max() < _ROUGHLY else mine / totals


def _recognise(mine: Floats, right: Floats, y_train: Ints) -> str | None:
    if (mine == mine.round()).all():
        return (
            "Your probabilities are rounded to whole numbers. Write them with all their decimals."
        )
    if (mine <= 0).all():
        return "You write logarithms. The file takes the probabilities themselves."
    if agrees(_normalised(mine), right[:, list(dict.fromkeys(y_train.tolist()))]):
        return (
            "Your columns are in the order in which the classes first appear. Column k is class k."
        )
    if len(mine) < _TEST_ROWS and not agrees(_normalised(mine), right):
        return HEADER
    return None


def _expect_proportions(files: Files, posteriors: Floats, y_train: Ints) -> None:
    mine, right = _read(files, posteriors)
    expect_numbers(_normalised(mine), right, OUTPUT, lambda: _recognise(mine, right, y_train))


@script_check(SUBJECT, points=15, on=[BALANCED])
def written_balanced(files: Files, posteriors: Floats, y_train: Ints) -> None:
    """With equal classes, the probabilities are in proportion."""
    _expect_proportions(files, posteriors, y_train)


@script_check(SUBJECT, points=20, on=[UNBALANCED, PLENTY])
def written_unbalanced(files: Files, posteriors: Floats, y_train: Ints) -> None:
    """With unequal classes, the probabilities are in proportion."""
    _expect_proportions(files, posteriors, y_train)


@script_check(SUBJECT, points=20, on=[PLENTY])
def written_roughly(files: Files, posteriors: Floats, y_train: Ints) -> None:
    """With many training rows, the probabilities are roughly right."""
    mine, right = _read(files, posteriors)
    with diagnosing(_recognise(mine, right, y_train)):
        expect_close(_normalised(mine), right, OUTPUT, rtol=_ROUGHLY, scale=1)


@script_check(SUBJECT, points=25, on=[PLENTY, BALANCED, UNBALANCED])
def written_best_class(files: Files, posteriors: Floats, y_train: Ints) -> None:
    """Where one class clearly leads, it has your largest probability."""
    mine, right = _read(files, posteriors)
    second, first = np.sort(right)[:, -2:].T
    for row in np.flatnonzero((first > 2 * second) & (mine.argmax(axis=1) != right.argmax(axis=1))):
        expect(
            False,
            f"Line {row + 1} favours class {mine[row].argmax()}, and class {right[row].argmax()} "
            "is the most probable.",
            expected=right[row],
            actual=mine[row],
            diagnosis=_recognise(mine, right, y_train),
        )


@script_check(SUBJECT, points=20, on=[BALANCED, UNBALANCED, PLENTY])
def written_posteriors(files: Files, posteriors: Floats, y_train: Ints) -> None:
    """probs_test.csv holds the posteriors of every test row, summing to 1."""
    mine, right = _read(files, posteriors)
    recognised = _recognise(mine, right, y_train)
    dropped = "You leave out the last test row. Look at the bounds of your loop or slice."
    expect_shape(mine, posteriors.shape, OUTPUT, recognised or dropped)
    totals = mine.sum(axis=1)
    if abs(totals - 1).max() >= _ROUGHLY:
        with diagnosing(recognised or "You do not normalise. Divide each row by its sum."):
            expect_close(totals, np.ones(len(mine)), "the rows' sums", rtol=TOLERANCE)
    expect_numbers(mine, right, OUTPUT, lambda: recognised)


SCRIPT = Script(
    command="hw2_classification.py X_train.csv y_train.csv X_test.csv",
    outputs=["probs_test*.csv"],
    checks=[
        written_balanced,
        written_unbalanced,
        written_roughly,
        written_best_class,
        written_posteriors,
    ],
    hooks=["class_priors", "class_gaussians", "class_posteriors"],
    answers=answers,
    advice=[
        Advice(
            "Your script fails on a test point far from every class, where each density underflows "
            "to 0. That costs nothing here. To mend it, work with logarithms, and subtract each "
            "row's largest before exponentiating.",
            written_posteriors,
            DataSet("a far test point", classes, extreme=True, sizes=[8] * 10, d=2, distance=300),
        ),
        Advice(
            "Your script works for ten classes, as in the course's data, but not for three. That "
            "costs nothing here. To mend it, take the classes from y_train.csv.",
            written_posteriors,
            DataSet("three classes", classes, extreme=True, sizes=[10, 14, 20], d=2),
        ),
    ],
)
