import numpy as np

from grader import hookimpl


def make_basis(x, degree):
    V = np.zeros((len(x), degree + 1))
    for i in range(len(x)):
        for j in range(degree + 1):
            V[i, j] = x[i] ** (degree - j)
    return V


@hookimpl
def poly_fit(x, y, degree):
    V = make_basis(x, degree)
    targets = y.reshape(-1, 1)
    left = V.T @ V
    right = V.T @ targets
    coefs = np.linalg.solve(left, right)
    return coefs.flatten()


@hookimpl
def poly_predict(coefs, x):
    highest = len(coefs) - 1
    values = []
    for point in x:
        value = 0.0
        for j in range(len(coefs)):
            power = highest - j
            value += coefs[j] * point**power
        values.append(value)
    return np.array(values)


@hookimpl
def mse(y_true, y_pred):
    total = 0.0
    for i in range(len(y_true)):
        miss = y_true[i] - y_pred[i]
        total += miss**2
    return float(total / len(y_true))


@hookimpl
def line_descent(x, y, lr, n_steps):
    n = len(x)
    a = 0.0
    b = 0.0
    for _ in range(n_steps):
        grad_a = 0.0
        grad_b = 0.0
        for i in range(n):
            error = a * x[i] + b - y[i]
            grad_a += error * x[i]
            grad_b += error
        a = a - lr * grad_a / n
        b = b - lr * grad_b / n
    return float(a), float(b)
