import numpy as np

from grader import hookimpl


@hookimpl
class Neighbours:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.X, self.y = X, y

    def distances(self, Z):
        return np.sqrt(((Z[:, None] - self.X) ** 2).sum(axis=2))

    def predict(self, Z):
        nearest = self.distances(Z).argsort(axis=1)[:, : self.k]
        return self.y[nearest].mean(axis=1).round()
