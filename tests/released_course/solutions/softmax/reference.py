import numpy as np

from grader import hookimpl


@hookimpl
def softmax(z):
    weights = np.exp(z - z.max())
    return weights / weights.sum()


@hookimpl
def cross_entropy(p, label):
    return -np.log(p[label])
