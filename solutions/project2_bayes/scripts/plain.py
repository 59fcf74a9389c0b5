"""The textbook formula in loops, with ten classes taken for granted and no logarithms."""

import sys

import numpy as np

X = np.genfromtxt(sys.argv[1], delimiter=",")
y = np.genfromtxt(sys.argv[2])
X_test = np.genfromtxt(sys.argv[3], delimiter=",")

classes = range(10)
probs = np.zeros((len(X_test), len(classes)))
for column, label in enumerate(classes):
    rows = X[y == label]
    prior = len(rows) / len(X)
    mean = rows.mean(axis=0)
    cov = (rows - mean).T @ (rows - mean) / len(rows)
    for i, x in enumerate(X_test):
        exponent = -0.5 * (x - mean) @ np.linalg.inv(cov) @ (x - mean)
        probs[i, column] = prior * np.linalg.det(cov) ** -0.5 * np.exp(exponent)
probs /= probs.sum(axis=1, keepdims=True)
np.savetxt("probs_test.csv", probs, delimiter=",")
