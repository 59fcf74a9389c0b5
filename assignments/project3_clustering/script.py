"""How hw3_clustering.py is run and checked.

Any initialisation is right, so each iteration's files are held to one step of the reference from
the files of the iteration before.
"""

from assignments.shared.matrices import covariance
from grader.authoring import Draw, Floats, Hooks, Inputs, expect
from grader.authoring.outputs import Files
from grader.authoring.scripts import Advice, DataSet, Script, script_check

from .script_em import expect_em_steps
from .script_files import DROPPED, ITERATIONS, K, line_count
from .script_kmeans import expect_kmeans_steps

_RETRIES = 7


def blobs(draw: Draw, n: int, d: int, scale: float = 1) -> Inputs:
    """Overlapping groups about the origin, so that convergence is slow and most starts are fine."""
    groups = [
        draw.rng.multivariate_normal(1.1 * draw.normal(d), covariance(draw, d, 4) / 2, n // 8)
        for _ in range(8)
    ]
    X = draw.rng.permutation([row for group in groups for row in group])
    return {"X": (X - X.mean(axis=0)) * scale}


def too_few_points(draw: Draw) -> Inputs:
    """Whatever the start, some cluster is empty."""
    return {"X": draw.normal(K - 1, 2).repeat(5, axis=0)[draw.rng.permutation(5 * (K - 1))]}


ORDINARY = [
    DataSet("points in two dimensions", blobs, retries=_RETRIES, n=96, d=2),
    DataSet("points in three dimensions", blobs, retries=_RETRIES, n=120, d=3),
    DataSet("other points in two dimensions", blobs, retries=_RETRIES, n=96, d=2),
]
CROWDED = DataSet("only four distinct points", too_few_points, extreme=True)


@script_check("k-means", points=20, on=ORDINARY)
def written_kmeans(files: Files, reference: Hooks, X: Floats) -> None:
    """Each centroids-t.csv is one k-means step from the one before."""
    expect_kmeans_steps(files, reference, X, ITERATIONS)


@script_check("k-means", points=15, on=ORDINARY)
def written_kmeans_start(files: Files, reference: Hooks, X: Floats) -> None:
    """The first three centroid files follow k-means."""
    expect_kmeans_steps(files, reference, X, 3)


@script_check("k-means", points=5, on=[ORDINARY[0], CROWDED])
def written_empty_cluster(files: Files, reference: Hooks, X: Floats) -> None:
    """A cluster that becomes empty keeps its line in the file."""
    if len({tuple(row) for row in X}) >= K:
        expect_kmeans_steps(files, reference, X, 3)
        return
    # A right script may well stop or write NaN here. It must not go on with fewer clusters.
    for name in (f"centroids-{t}.csv" for t in range(1, ITERATIONS + 1)):
        lines = line_count(files, name) or K
        expect(lines >= K, f"{name} has {lines} centroids, and should have {K}.", diagnosis=DROPPED)


@script_check("EM", points=15, on=ORDINARY)
def written_em_weights(files: Files, reference: Hooks, X: Floats) -> None:
    """Each pi-t.csv is one EM step from the mixture before."""
    expect_em_steps(files, reference, X, ITERATIONS, ["weights"])


@script_check("EM", points=15, on=ORDINARY)
def written_em_means(files: Files, reference: Hooks, X: Floats) -> None:
    """Each mu-t.csv is one EM step from the mixture before."""
    expect_em_steps(files, reference, X, ITERATIONS, ["means"])


@script_check("EM", points=15, on=ORDINARY)
def written_em_covariances(files: Files, reference: Hooks, X: Floats) -> None:
    """Each Sigma-k-t.csv is one EM step from the mixture before."""
    expect_em_steps(files, reference, X, ITERATIONS, ["covs"])


@script_check("EM", points=15, on=ORDINARY)
def written_em_start(files: Files, reference: Hooks, X: Floats) -> None:
    """The first three mixtures follow EM in every part."""
    expect_em_steps(files, reference, X, 3, ["weights", "means", "covs"])


SCRIPT = Script(
    command="hw3_clustering.py X.csv",
    outputs=["centroids-*.csv", "pi-*.csv", "mu-*.csv", "Sigma-*.csv"],
    checks=[
        written_kmeans,
        written_kmeans_start,
        written_empty_cluster,
        written_em_weights,
        written_em_means,
        written_em_covariances,
        written_em_start,
    ],
    hooks=["kmeans_assign", "kmeans_update", "gmm_e_step", "gmm_m_step"],
    advice=[
        Advice(
            "Your EM fails on data whose values are 30 times as large, probably because every "
            "density underflows to 0. That costs nothing here. To mend it, work with logarithms, "
            "and start from the data's own covariance instead of the identity.",
            written_em_start,
            DataSet("widely spread points", blobs, extreme=True, n=64, d=2, scale=30),
        )
    ],
)
