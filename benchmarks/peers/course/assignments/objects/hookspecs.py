from typing import Protocol

from grader.authoring import Floats, hookspec


@hookspec
class Line(Protocol):
    """A least-squares line."""

    def fit(self, x: Floats, y: Floats) -> None:
        """Learns it."""

    def predict(self, x: Floats) -> Floats:
        """Its height at each x."""
