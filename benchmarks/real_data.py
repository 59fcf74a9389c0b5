"""Time each project on CSV files, end to end, beside numpy's reader and scikit-learn.

    python benchmarks/real_data.py [--rows 100000] [--columns 20] [--repeats 3] [--digits 18]

Needs the `scripts` extra. Every run is a new process, and the contenders take turns. CPU time
includes the sandbox's; memory is the peak of the largest process.

The projects use one thread. scikit-learn uses every core, which hurts it on a busy machine: set
OMP_NUM_THREADS=1 and OPENBLAS_NUM_THREADS=1 to compare that way too.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import click
from measure import measure

SOLUTIONS = Path(__file__).resolve().parents[1] / "solutions"

# In a process of its own, since a child's peak memory starts at its parent's.
MAKE_DATA = """
import sys, numpy as np
n, d, digits = map(int, sys.argv[1:])
rng = np.random.default_rng(0)
centres = rng.normal(size=(10, d))
y = rng.integers(10, size=(2, n))
X = centres[y] + rng.normal(size=(2, n, d))
np.savetxt("X.csv", X[0], f"%.{digits}g", ",")
np.savetxt("X_test.csv", X[1], f"%.{digits}g", ",")
np.savetxt("y.csv", X[0] @ centres[0] + rng.normal(size=n), f"%.{digits}g")
np.savetxt("labels.csv", y[0], "%d")
"""

READ = """
import sys, numpy as np
data = [np.loadtxt(name, delimiter=",") for name in sys.argv[1:] if name.endswith(".csv")]
"""
# scikit-learn has no active learning, so that half is numpy.
RIDGE = """
from sklearn.linear_model import Ridge
X, y, pool = data
np.savetxt("wRR_2.csv", Ridge(2, fit_intercept=False).fit(X, y).coef_)
precision, picks = 2 * np.eye(X.shape[1]) + X.T @ X / 3, []
for _ in range(10):
    variances = np.einsum("ij,ij->i", pool @ np.linalg.inv(precision), pool)
    variances[picks] = -1
    picks.append(variances.argmax())
    precision += np.outer(pool[picks[-1]], pool[picks[-1]]) / 3
np.savetxt("active_2_3.csv", [np.add(picks, 1)], "%d", ",")
"""
BAYES = """
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
X, y, X_test = data
model = QuadraticDiscriminantAnalysis().fit(X, y)
np.savetxt("probs_test.csv", model.predict_proba(X_test), delimiter=",")
"""
# Saves only the last iteration. Fitting anew for each of the 80 files would slow it unfairly.
CLUSTERING = """
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture
(X,) = data
kmeans = KMeans(5, n_init=1, max_iter=10, tol=0, random_state=0).fit(X)
groups = [X[kmeans.labels_ == k] for k in range(5)]
mixture = GaussianMixture(
    5, max_iter=10, tol=0, reg_covar=0, init_params="random_from_data",
    weights_init=[len(rows) / len(X) for rows in groups], means_init=kmeans.cluster_centers_,
    precisions_init=[np.linalg.inv(np.cov(rows.T, bias=True)) for rows in groups],
).fit(X)
states = kmeans.cluster_centers_, mixture.weights_, mixture.means_, *mixture.covariances_
for number, state in enumerate(states):
    np.savetxt(f"state-{number}.csv", state, delimiter=",")
"""
JOBS = [
    ("project1_regression", "hw1_regression.py", RIDGE, "2 3 X.csv y.csv X_test.csv"),
    ("project2_bayes", "hw2_classification.py", BAYES, "X.csv labels.csv X_test.csv"),
    ("project3_clustering", "hw3_clustering.py", CLUSTERING, "X.csv"),
]


def run_python(arguments: list[str], folder: str) -> tuple[float, float, float]:
    timing = measure(([sys.executable, "-W", "ignore", *arguments], folder))
    return timing.wall, timing.cpu, timing.peak_mb


@click.command(help=__doc__)
@click.option("--rows", default=100_000, help="Of the training file, and of the test file.")
@click.option("--columns", default=20)
@click.option("--repeats", default=3, help="The median is shown.")
@click.option("--digits", default=18, help="Significant digits in the files.")
def main(rows: int, columns: int, repeats: int, digits: int) -> None:
    print("| Project | Way | Wall s | CPU s | Peak MB | Speed-up, wall | Speed-up, CPU |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        run_python(["-c", MAKE_DATA, str(rows), str(columns), str(digits)], folder)
        for project, script, peer, arguments in JOBS:
            run = ["-m", "grader", "run", project]
            ways = {
                "numpy and scikit-learn": ["-c", READ + peer],
                script: [str(SOLUTIONS / script)],
                "grader run": run,
                "grader run --plugin": [*run, f"--plugin={SOLUTIONS / project / 'reference.py'}"],
            }
            rounds = [
                [run_python([*way, *arguments.split()], folder) for way in ways.values()]
                for _ in range(repeats)
            ]
            medians = [
                [statistics.median(figures) for figures in zip(*runs, strict=True)]
                for runs in zip(*rounds, strict=True)
            ]
            peer_wall, peer_cpu, _ = medians[0]
            for way, (wall, cpu, memory) in zip(ways, medians, strict=True):
                print(
                    f"| {project} | {way} | {wall:.2f} | {cpu:.2f} | {memory:.0f} "
                    f"| {peer_wall / wall:.1f} | {peer_cpu / cpu:.1f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
