from typing import Annotated

from grader.authoring import Floats, hookspec

Rows = Annotated[Floats, "(n, d)"]
Means = Annotated[Floats, "means (d,)"]


@hookspec
def column_means(X: Rows) -> Means:
    """The mean of each column of X."""


@hookspec
def centre(X: Rows, means: Means) -> Rows:
    """X with each column's entry of `means` taken away."""
