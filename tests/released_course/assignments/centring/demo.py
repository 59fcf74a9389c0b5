"""Optional: the experiment of `grader demo centring`."""

import numpy as np

from grader.demo import Figure, Plot, Points, Table


def demo(hooks):
    X = np.random.default_rng(0).normal([5, 3], 1, (40, 2))
    means = hooks.column_means(X)
    yield Table("Means", {"column": "d", "mean": ".2f"}, list(enumerate(means)))
    layers = [Points(X, "as given", 0), Points(hooks.centre(X, means), "centred", 1)]
    yield Figure("centring", [Plot("Centring", layers, "column 0", "column 1")])
