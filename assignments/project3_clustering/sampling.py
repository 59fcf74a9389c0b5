"""Judge random picks by their law.

The picks are refused when rival laws make them, on average, 10¹⁰ times as likely as the right law
does. Under the right law that ratio has mean at most 1, so by Markov's inequality a right answer
is refused at most once in 10¹⁰ cases, however it uses its generator.
"""

import numpy as np

from grader.authoring import Floats, Ints, expect

Law = tuple[str, Floats]
"""A diagnosis, and for each pick the weight that every row has."""

_ODDS = 1e10
_TILTS = (0.02, 0.3, 3.0, 50.0)
_FIT_DEVIATIONS = 4.0


def row_numbers(centroids: Floats, X: Floats) -> Ints:
    """Which row of X each centroid is. Of equal rows, the first."""
    is_row = (abs(centroids[..., None, :] - X) <= 1e-6 * abs(X).max()).all(axis=-1)
    expect(
        is_row.any(axis=-1).all(),
        "Each centroid must be one of the rows of X.",
        diagnosis="You make up points, or alter the rows. K-means++ only chooses among the rows.",
    )
    return np.asarray(is_row.argmax(axis=-1))


def expect_uniform(picks: Ints, X: Floats) -> None:
    copies = np.bincount(row_numbers(X, X))
    rows = np.flatnonzero(copies)
    copies, picks, only = copies[rows], np.searchsorted(rows, picks), np.eye(len(rows))
    laws = [
        ("You never pick the last row first. Your random index stops short.", 1 - only[-1]),
        ("You never pick row 0 first. Your random index starts at 1.", 1 - only[0]),
        (
            "You drop repeated rows. Each copy has its own chance of being picked.",
            np.ones(len(rows)),
        ),
        *(("Your first pick never changes. It must be drawn with `rng`.", one) for one in only),
    ]
    shape = len(picks), len(rows)
    right = np.broadcast_to(copies / len(X), shape)
    rivals = [(diagnosis, np.broadcast_to(weights, shape)) for diagnosis, weights in laws]
    if _is_refuted(picks, right, rivals):
        which = "each row" if len(rows) == len(X) else f"rows {rows.tolist()}, or a copy,"
        message = f"In {len(picks)} runs with different seeds, {which} came first this often."
        _refuse(message, picks, right, _fitting(picks, rivals))


def expect_squared_distance_law(runs: Ints, X: Floats, gaps: Floats) -> None:
    """`runs` has one line of row numbers per run; `gaps` holds the rows' squared distances."""
    picks = runs[:, 1:].ravel()

    def so_far(combine: np.ufunc, table: Floats) -> Floats:
        """For each pick, the table's lines for the run's earlier picks, combined."""
        return np.asarray(combine.accumulate(table[runs[:, :-1]], axis=1).reshape(len(picks), -1))

    nearest = so_far(np.minimum, gaps)
    right = _normalised(nearest)
    taxicab = so_far(np.minimum, abs(X[:, None] - X).sum(axis=2))
    squared = "The weight is the squared Euclidean distance."
    to_nearest = "What counts is each row's distance to the nearest of all picks so far."
    laws = {
        "You pick uniformly. Rows far from the earlier picks must be likelier.": nearest**0,
        f"You weight each row by its plain distance. {squared}": nearest**0.5,
        f"You favour distant rows too much, as squaring twice would. {squared}": nearest**2,
        f"You add up absolute differences to get a distance. {squared}": taxicab**2,
        "You always take the farthest row. It is only the likeliest: draw at random.": (
            nearest == nearest.max(axis=1, keepdims=True)
        ),
        f"You measure to the latest pick only. {to_nearest}": gaps[runs[:, :-1].ravel()],
        f"You measure to the first pick only. {to_nearest}": (
            gaps[runs[:, 0].repeat(runs.shape[1] - 1)]
        ),
    }
    all_count = f"Distant picks count in your weights, as in a sum or a maximum. {to_nearest}"
    named = [*laws.items(), *((all_count, so_far(how, gaps)) for how in (np.add, np.maximum))]
    # Each with and without a rule against picking a row again.
    rivals = [(words, law * free) for words, law in named for free in (1.0, nearest > 0)]
    if _is_refuted(picks, right, rivals):
        earlier = [sorted(set(run[:t])) for run in runs.tolist() for t in range(1, len(run))]
        shown = _most_surprising(picks, right, earlier)
        message = (
            f"Over {len(runs)} runs with different seeds, the picks follow another law. For "
            f"example, {shown.sum()} times the rows picked so far were {earlier[shown.argmax()]}. "
            "Each row then came next this often."
        )
        _refuse(message, picks[shown], right[shown], _fitting(picks, rivals))


def _normalised(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def _is_refuted(picks: Ints, right: Floats, rivals: list[Law]) -> bool:
    """Beside the named rivals stand ones that favour or shun a row, or all rows up to one."""
    each, n = np.arange(len(picks)), right.shape[1]
    chances = right[each, picks]
    if not chances.all():
        return True
    named = np.array([law[each, picks] / law.sum(axis=1) for _, law in rivals]) / chances
    tilts = np.vstack([tilt ** np.vstack([np.eye(n), np.tri(n)]) for tilt in _TILTS])
    ratios = np.vstack([named, tilts[:, picks] / (tilts @ right.T)])
    # Mixing in a little of the right law lets a rival survive a pick that it rules out.
    return bool(np.exp(np.log(0.99 * ratios + 0.01).sum(axis=1)).mean() >= _ODDS)


def _fitting(picks: Ints, rivals: list[Law]) -> str | None:
    """The diagnosis, if the picks are typical of one kind of rival and of no other.

    Each law scores a pick by the probability that it gives it. Picks are typical of a law when
    all those scores add up to about what that law predicts.
    """
    each = np.arange(len(picks))
    scores = _normalised(np.array([law for _, law in rivals], float))
    totals = scores[:, each, picks].sum(axis=1)
    fitting = set()
    for (diagnosis, _), law in zip(rivals, scores, strict=True):
        means = (scores * law).sum(axis=2)
        deviations = ((scores - means[..., None]) ** 2 * law).sum(axis=(1, 2)) ** 0.5
        typical = abs(totals - means.sum(axis=1)) <= _FIT_DEVIATIONS * deviations + 1e-6
        if law[each, picks].all() and typical.all():
            fitting.add(diagnosis)
    return fitting.pop() if len(fitting) == 1 else None


def _most_surprising(picks: Ints, right: Floats, earlier: list[list[int]]) -> Ints:
    """A mask of the picks that followed one set of rows: the set whose counts are furthest off."""
    _, groups = np.unique([str(rows) for rows in earlier], return_inverse=True)
    members = groups == np.unique(groups)[:, None]
    counts, expected = members @ np.eye(right.shape[1])[picks], members @ right
    return np.asarray(members[((counts**0.5 - expected**0.5) ** 2).sum(axis=1).argmax()])


def _refuse(message: str, picks: Ints, right: Floats, diagnosis: str | None) -> None:
    counts = np.bincount(picks, minlength=right.shape[1])
    expected = f"about {right.sum(axis=0).round(1).tolist()}"
    expect(False, message, expected=expected, actual=counts, diagnosis=diagnosis)
