from typing import Annotated, Protocol

from grader.authoring import Floats, Ints, hookspec

Queries = Annotated[Floats, "(m, d)"]


@hookspec
class Neighbours(Protocol):
    """Labels a point as most of its k nearest training points are labelled. k is odd."""

    def __init__(self, k: int) -> None: ...

    def fit(self, X: Annotated[Floats, "(n, d)"], y: Annotated[Ints, "(n,)"]) -> None:
        """Keeps the training points and their labels, which are 0 or 1."""

    def distances(self, Z: Queries) -> Annotated[Floats, "(m, n)"]:
        """The Euclidean distance from each row of Z to each training point."""

    def predict(self, Z: Queries) -> Annotated[Ints, "(m,)"]:
        """The label of each row of Z."""
