"""Fit polynomials to a noisy sine: by degree, by amount of data, and a line by descent."""

from collections.abc import Iterator

import numpy as np

from grader.authoring import Figure, Floats, Hooks, Item, Layer, Plot, Points, Table, curve

Sample = tuple[Floats, Floats]

X_TEST = np.linspace(0, 1, 200)
Y_TEST = np.sin(2 * np.pi * X_TEST)
DEGREES = [1, 3, 5, 9, 12]
SIZES = [15, 50, 200, 1000]
LR = 0.5
STEPS = [0, 3, 10, 30, 100, 300, 2000]


def demo(hooks: Hooks) -> Iterator[Item]:
    rng = np.random.default_rng(0)
    yield (
        "The data is sin 2πx plus noise of deviation 0.25. "
        f"The test set is {len(X_TEST)} points of the sine itself, with no noise."
    )
    yield from by_degree(hooks, sample(rng, 15))
    yield from by_size(hooks, [sample(rng, n) for n in SIZES])
    yield from by_descent(hooks, sample(rng, 50))


def sample(rng: np.random.Generator, n: int) -> Sample:
    x = rng.uniform(size=n)
    return x, np.sin(2 * np.pi * x) + 0.25 * rng.standard_normal(n)


def errors(hooks: Hooks, coefs: Floats, data: Sample) -> list[float]:
    """On the training data, and on the test set."""
    return [hooks.mse(y, hooks.poly_predict(coefs, x)) for x, y in (data, (X_TEST, Y_TEST))]


def fit_plot(hooks: Hooks, title: str, coefs: Floats, data: Sample) -> Plot:
    layers: list[Layer] = [
        Points(np.column_stack(data), "data", 1),
        curve(X_TEST, Y_TEST, "sine"),
        curve(X_TEST, hooks.poly_predict(coefs, X_TEST), "fit", 0),
    ]
    return Plot(title, layers, "x", "y", y_range=(-2, 2))


def by_degree(hooks: Hooks, data: Sample) -> Iterator[Item]:
    degrees = range(max(DEGREES) + 1)
    fits = hooks.poly_fit.many((*data, degree) for degree in degrees)
    train, test = np.transpose([errors(hooks, coefs, data) for coefs in fits])
    yield Table(
        f"Raising the degree, on {len(data[0])} points",
        {"degree": "d", "train MSE": ".3f", "test MSE": ".3f", "largest coefficient": ".3g"},
        [(degree, train[degree], test[degree], abs(fits[degree]).max()) for degree in DEGREES],
    )
    yield Figure("fits", [fit_plot(hooks, f"Degree {d}", fits[d], data) for d in (1, 3, 9, 12)])
    lines = [curve(degrees, train, "train", 0), curve(degrees, test, "test", 1)]
    yield Figure("errors", [Plot("Error by degree", lines, "degree", "MSE", log_y=True)])


def by_size(hooks: Hooks, samples: list[Sample]) -> Iterator[Item]:
    fits = hooks.poly_fit.many((*data, 9) for data in samples)
    trials = list(zip(SIZES, fits, samples, strict=True))
    yield Table(
        "More data, at degree 9",
        {"points": "d", "train MSE": ".3f", "test MSE": ".3f"},
        [(n, *errors(hooks, coefs, data)) for n, coefs, data in trials],
    )
    few = [fit_plot(hooks, f"Degree 9 on {n} points", fit, data) for n, fit, data in trials[:2]]
    yield Figure("data", few)


def by_descent(hooks: Hooks, data: Sample) -> Iterator[Item]:
    lines = {f"{n} steps": np.array(hooks.line_descent(*data, LR, n)) for n in STEPS}
    lines["poly_fit"] = hooks.poly_fit(*data, 1)
    yield Table(
        f"A line by gradient descent, on {len(data[0])} points with lr = {LR}",
        {"after": "", "a": ".2f", "b": ".2f", "train MSE": ".3f"},
        [(name, *line, errors(hooks, line, data)[0]) for name, line in lines.items()],
    )
    shown = [
        curve(X_TEST, hooks.poly_predict(lines[name], X_TEST), name, series)
        for series, name in enumerate(["10 steps", "30 steps", "2000 steps"])
    ]
    layers: list[Layer] = [Points(np.column_stack(data), "data"), *shown]
    yield Figure("descent", [Plot("The line on its way", layers, "x", "y", y_range=(-2, 2))])
