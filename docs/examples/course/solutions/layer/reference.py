import numpy as np

from grader import hookimpl

STEP = 1e-5


@hookimpl
def forward(x, w):
    out = np.tanh(x @ w)
    return out, {"x": x, "w": w, "out": out}


@hookimpl
def backward(dout, cache):
    inner = dout * (1 - cache["out"] ** 2)
    return inner @ cache["w"].T, cache["x"].T @ inner


@hookimpl
def numerical_gradient(f, x):
    return [(f(x + nudge) - f(x - nudge)) / (2 * STEP) for nudge in STEP * np.eye(len(x))]


@hookimpl
def descend(w, gradient, rate):
    w -= rate * gradient
