import math

import numpy as np

from grader import hookimpl


def rows_of_class(X, y, k):
    rows = []
    for i in range(len(y)):
        if y[i] == k:
            rows.append(X[i])
    return np.array(rows)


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
    for k in range(n_classes):
        rows = rows_of_class(X, y, k)
        n_k = len(rows)
        means[k] = np.sum(rows, axis=0) / n_k
        scatter = np.zeros((d, d))
        for row in rows:
            diff = (row - means[k]).reshape(d, 1)
            scatter += diff @ diff.T
        covs[k] = scatter / n_k
    return means, covs


@hookimpl
def gaussian_log_density(X, mean, cov):
    n, d = X.shape
    inverse = np.linalg.inv(cov)
    log_det = np.linalg.slogdet(cov)[1]
    constant = d / 2 * math.log(2 * math.pi)
    result = np.zeros(n)
    for i in range(n):
        v = (X[i] - mean).reshape(d, 1)
        distance = (v.T @ inverse @ v)[0, 0]
        result[i] = -0.5 * distance - 0.5 * log_det - constant
    return result


@hookimpl
def class_posteriors(X, priors, means, covs):
    scores = np.zeros((len(X), len(priors)))
    for k in range(len(priors)):
        log_density = gaussian_log_density(X, means[k], covs[k])
        scores[:, k] = math.log(priors[k]) + log_density
    table = np.zeros(scores.shape)
    for i in range(len(X)):
        biggest = np.max(scores[i])
        top = np.exp(scores[i] - biggest)
        table[i] = top / np.sum(top)
    return table


@hookimpl
def bayes_classify(X_train, y_train, X_test, n_classes):
    priors = class_priors(y_train, n_classes)
    means, covs = class_gaussians(X_train, y_train, n_classes)
    probs = class_posteriors(X_test, priors, means, covs)
    answers = []
    for i in range(len(X_test)):
        best = 0
        for k in range(1, n_classes):
            if probs[i, k] > probs[i, best]:
                best = k
        answers.append(best)
    return np.array(answers)
