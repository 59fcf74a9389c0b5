"""scikit-learn, one iteration at a time, with its small default ridge on the covariances."""

import sys

import numpy as np
from sklearn.cluster import KMeans  # type: ignore[import-untyped]
from sklearn.mixture import GaussianMixture  # type: ignore[import-untyped]

X = np.loadtxt(sys.argv[1], delimiter=",")
start = "k-means++"
mixture = GaussianMixture(5, max_iter=1, warm_start=True)
for t in range(1, 11):
    start = KMeans(5, init=start, n_init=1, max_iter=1).fit(X).cluster_centers_
    np.savetxt(f"centroids-{t}.csv", start, delimiter=",")
    mixture.fit(X)
    np.savetxt(f"pi-{t}.csv", mixture.weights_)
    np.savetxt(f"mu-{t}.csv", mixture.means_, delimiter=",")
    for k, cov in enumerate(mixture.covariances_, start=1):
        np.savetxt(f"Sigma-{k}-{t}.csv", cov, delimiter=",")
