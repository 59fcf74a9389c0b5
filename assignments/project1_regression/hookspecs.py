from typing import Annotated

from grader.authoring import Floats, Ints, hookspec

Rows = Annotated[Floats, "(n, d)"]
Targets = Annotated[Floats, "(n,)"]
Mean = Annotated[Floats, "mean (d,)"]
Covariance = Annotated[Floats, "cov (d, d)"]
Weights = Annotated[Floats, "w (d,)"]


@hookspec
def ridge_fit(X: Rows, y: Targets, lam: float) -> Weights:
    """The weights w that minimise ‖y − Xw‖² + lam‖w‖².

    No intercept is added, every weight is penalised, and lam > 0.
    """


@hookspec
def ridge_predict(X: Rows, w: Weights) -> Targets:
    """The prediction for each row of X under the weights w."""


@hookspec
def posterior(X: Rows, y: Targets, lam: float, sigma2: float) -> tuple[Mean, Covariance]:
    """The Gaussian posterior over the weights, given all of X and y.

    The prior is N(0, I/lam), and sigma2 > 0 is the noise's variance.
    """


@hookspec
def predictive(
    X0: Annotated[Floats, "(m, d)"], mean: Mean, cov: Covariance, sigma2: float
) -> tuple[Annotated[Floats, "means (m,)"], Annotated[Floats, "variances (m,)"]]:
    """The mean and variance of a new observation at each row of X0.

    The weights follow N(mean, cov). The variance includes the noise's.
    """


@hookspec
def posterior_update(
    mean: Mean, cov: Covariance, x0: Annotated[Floats, "(d,)"], y0: float, sigma2: float
) -> tuple[Mean, Covariance]:
    """The posterior after one more observation (x0, y0), from N(mean, cov)."""


@hookspec
def entropy(cov: Covariance) -> float:
    """The differential entropy, in nats, of a Gaussian with this covariance."""


@hookspec
def active_select(
    X: Rows, X_pool: Annotated[Floats, "(m, d)"], lam: float, sigma2: float, k: int
) -> Annotated[Ints, "picks (k,)"]:
    """The indices of k different rows of X_pool, in the order picked.

    Each has the largest predictive variance among the rows still unpicked,
    given X and the earlier picks. Indices start at 0, and k ≤ m. Where rows
    tie, any of them is right.
    """
