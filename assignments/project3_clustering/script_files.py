"""Read the 80 files of hw3_clustering.py."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from grader.authoring import Floats, diagnosing, expect
from grader.authoring.outputs import Files, Unlucky, expect_shape

K = 5
ITERATIONS = 10
DROPPED = (
    "You drop a cluster when it becomes empty. Keep its old centroid, or give it a new one, so "
    f"that there are always {K}."
)
LAST_ONLY = (
    f"Iterations 1 to {ITERATIONS - 1} are right, and only the last is not. Look for code after "
    "your loop that changes the result or writes it again."
)
_STOPPED = f"You stop early. Write all {ITERATIONS} iterations, even once nothing changes any more."
_FROM_ZERO = "You number the files from 0. Iterations and components are counted from 1."
_INDICES_SWAPPED = "You name the files Sigma-t-k.csv. The component comes first: Sigma-k-t.csv."
_PI_AND_MU = "You swap two files: the weights go to pi-t.csv, and the means to mu-t.csv."


class Mixture(NamedTuple):
    weights: Floats
    means: Floats
    covs: Floats


def read_centroids(files: Files, t: int, d: int) -> Floats:
    name = f"centroids-{t}.csv"
    with diagnosing(_FROM_ZERO if "centroids-0.csv" in files else _stopped(files, "centroids", t)):
        centroids = files.table(name)
    if len(centroids) < K and centroids.shape[1] == d and _other_k(files) is None:
        message = f"{name} has {len(centroids)} centroids, and should have {K}."
        raise Unlucky(message, actual=centroids, diagnosis=DROPPED)
    expect_shape(centroids, (K, d), name, _other_k(files))
    return _finite(centroids, name)


@lru_cache(maxsize=4 * ITERATIONS)
def read_mixture(files: Files, t: int, d: int) -> Mixture:
    pi, mu = f"pi-{t}.csv", f"mu-{t}.csv"
    with diagnosing(misnumbered(files) or _stopped(files, "pi", t)):
        weights, means = files.table(pi), files.table(mu)
        swapped = weights.shape == (K, d) and means.size == K
        expect(not swapped, f"{pi} has {K} lines of {d} numbers.", diagnosis=_PI_AND_MU)
        weights = files.vector(pi)
        if len(weights) != K or means.shape != (K, d):
            expect_shape(weights, (K,), pi, _other_k(files))
            expect_shape(means, (K, d), mu)
        covs = []
        for name in (f"Sigma-{k}-{t}.csv" for k in range(1, K + 1)):
            expect_shape(cov := files.table(name), (d, d), name)
            covs.append(cov)
    return Mixture(
        _finite(weights, pi), _finite(means, mu), _finite(np.array(covs), f"Sigma-k-{t}.csv")
    )


def line_count(files: Files, name: str) -> int:
    """0 if there is no such table."""
    table = files.table_if_any(name)
    return 0 if table is None else len(table)


def _stopped(files: Files, kind: str, t: int) -> str | None:
    return _STOPPED if t > 1 and f"{kind}-{t}.csv" not in files else None


def misnumbered(files: Files) -> str | None:
    if f"Sigma-{ITERATIONS}-1.csv" in files and f"Sigma-1-{ITERATIONS}.csv" not in files:
        return _INDICES_SWAPPED
    return _FROM_ZERO if "pi-0.csv" in files or "Sigma-0-1.csv" in files else None


def _other_k(files: Files) -> str | None:
    """A dropped cluster comes and goes. A wrong K is the same in every file."""
    names = (f"{kind}-{t}.csv" for kind in ("centroids", "mu") for t in (1, ITERATIONS))
    counts = {line_count(files, name) for name in names} - {0}
    if len(counts) == 1 and K not in counts:
        return f"You use {counts.pop()} clusters. K is {K}, whatever the data."
    return None


def _finite(values: Floats, name: str) -> Floats:
    if not np.isfinite(values).all():
        raise Unlucky(
            f"There is NaN or infinity in {name}.",
            actual=values,
            diagnosis="This happens on one data set after another. Look for a division by the size "
            "of an empty cluster or by a density that is 0, and start from rows of X.",
        )
    return values
