import numpy as np

from grader import hookimpl


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def squared_distance(a, b):
    return np.sum((a - b) ** 2)


def class_centres(X, known):
    centre0 = X[known == 0].mean(axis=0)
    centre1 = X[known == 1].mean(axis=0)
    return centre0, centre1


@hookimpl
def logistic_fit(X, y, lr, n_steps):
    n, d = X.shape
    w = np.zeros((d, 1))
    b = 0.0
    targets = y.reshape(n, 1)
    for _ in range(n_steps):
        p = sigmoid(X @ w + b)
        errors = p - targets
        grad_w = X.T @ errors / n
        grad_b = np.sum(errors) / n
        w = w - lr * grad_w
        b = b - lr * grad_b
    return w.flatten(), float(b)


@hookimpl
def logistic_predict(X, w, b):
    classes = []
    for row in X:
        score = np.dot(row, w) + b
        if score > 0:
            classes.append(1)
        else:
            classes.append(0)
    return np.array(classes)


@hookimpl
def two_means(X, centroids, n_iter):
    centres = centroids.copy()
    groups = np.zeros(len(X), dtype=int)
    for _ in range(n_iter):
        for i in range(len(X)):
            first = squared_distance(X[i], centres[0])
            second = squared_distance(X[i], centres[1])
            if second < first:
                groups[i] = 1
            else:
                groups[i] = 0
        for k in range(2):
            members = X[groups == k]
            if len(members) > 0:
                centres[k] = members.mean(axis=0)
    return groups


@hookimpl
def cluster_agreement(labels, y):
    same = 0
    for i in range(len(y)):
        if labels[i] == y[i]:
            same += 1
    accuracy = same / len(y)
    flipped = 1 - accuracy
    return max(accuracy, flipped)


@hookimpl
def self_train(X, labels, batch, n_rounds):
    known = labels.copy()
    for _ in range(n_rounds):
        c0, c1 = class_centres(X, known)
        candidates = []
        for i in range(len(X)):
            if known[i] == -1:
                d0 = squared_distance(X[i], c0)
                d1 = squared_distance(X[i], c1)
                guess = 1 if d1 < d0 else 0
                candidates.append((abs(d0 - d1), i, guess))
        candidates.sort(reverse=True)
        for item in candidates[:batch]:
            known[item[1]] = item[2]
    mu0, mu1 = class_centres(X, known)
    final = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        if squared_distance(X[i], mu1) < squared_distance(X[i], mu0):
            final[i] = 1
    return final
