from typing import Annotated

from grader.authoring import Floats, hookspec

Values = Annotated[Floats, "(n,)"]


@hookspec
def poly_fit(x: Values, y: Values, degree: int) -> Annotated[Floats, "coefs (degree + 1,)"]:
    """The coefficients of the least-squares polynomial, highest power first.

    degree ≥ 0, and x has more than `degree` distinct values.
    """


@hookspec
def poly_predict(coefs: Annotated[Floats, "(p,)"], x: Values) -> Values:
    """The polynomial's value at each x. The highest power comes first in coefs."""


@hookspec
def mse(y_true: Values, y_pred: Values) -> float:
    """The mean squared error of the predictions."""


@hookspec
def line_descent(
    x: Values, y: Values, lr: float, n_steps: int
) -> tuple[Annotated[float, "a"], Annotated[float, "b"]]:
    """The line y = ax + b after exactly n_steps steps of gradient descent.

    Start from a = b = 0. The loss is half the mean squared error, lr is the
    learning rate, and each step moves a and b at the same time.
    """
