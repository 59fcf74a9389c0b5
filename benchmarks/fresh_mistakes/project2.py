"""A right plugin for project2, in a student's style. project2.toml edits it."""

import numpy as np

from grader import hookimpl


@hookimpl
def class_priors(y, n_classes):
    counts = np.zeros(n_classes)
    for label in y:
        counts[label] += 1
    return counts / len(y)


@hookimpl
def class_gaussians(X, y, n_classes):
    d = X.shape[1]
    means = np.zeros((n_classes, d))
    covs = np.zeros((n_classes, d, d))
    for c in range(n_classes):
        rows = X[y == c]
        means[c] = rows.mean(axis=0)
        centred = rows - means[c]
        covs[c] = centred.T @ centred / len(rows)
    return means, covs


@hookimpl
def gaussian_log_density(X, mean, cov):
    d = X.shape[1]
    diff = X - mean
    inverse = np.linalg.inv(cov)
    quad = np.sum((diff @ inverse) * diff, axis=1)
    logdet = np.linalg.slogdet(cov)[1]
    return -0.5 * (d * np.log(2 * np.pi) + logdet + quad)


@hookimpl
def class_posteriors(X, priors, means, covs):
    scores = np.zeros((len(X), len(priors)))
    for c in range(len(priors)):
        scores[:, c] = np.log(priors[c]) + gaussian_log_density(X, means[c], covs[c])
    scores -= scores.max(axis=1, keepdims=True)
    p = np.exp(scores)
    return p / p.sum(axis=1, keepdims=True)


@hookimpl
def bayes_classify(X_train, y_train, X_test, n_classes):
    priors = class_priors(y_train, n_classes)
    means, covs = class_gaussians(X_train, y_train, n_classes)
    probabilities = class_posteriors(X_test, priors, means, covs)
    return np.argmax(probabilities, axis=1)
