from typing import Annotated

from grader.authoring import Floats, Ints, hookspec

Rows = Annotated[Floats, "(n, d)"]
Centroids = Annotated[Floats, "(k, d)"]
Labels = Annotated[Ints, "(n,)"]


@hookspec
def assign(X: Rows, centroids: Centroids) -> Labels:
    """The nearest centroid of each row."""


@hookspec
def update(X: Rows, labels: Labels, centroids: Centroids) -> Centroids:
    """Each cluster's mean. An empty cluster keeps its centroid."""


@hookspec
def objective(X: Rows, labels: Labels, centroids: Centroids) -> float:
    """The sum of squared distances."""
