import numpy as np


class Line:
    def fit(self, x, y):
        self.slope = np.mean((x - x.mean()) * y) / x.var()
        self.intercept = y.mean() - self.slope * x.mean()

    def predict(self, x):
        return self.slope * x + self.intercept
