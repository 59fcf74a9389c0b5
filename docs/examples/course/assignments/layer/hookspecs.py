from collections.abc import Callable
from typing import Annotated

from grader.authoring import Floats, Opaque, Updated, hookspec

Vector = Annotated[Floats, "(d,)"]


@hookspec
def forward(
    x: Annotated[Floats, "(n, d)"], w: Annotated[Floats, "(d, h)"]
) -> tuple[Annotated[Floats, "out (n, h)"], Annotated[Opaque, "cache"]]:
    """tanh(x @ w), and whatever backward will need."""


@hookspec
def backward(
    dout: Annotated[Floats, "(n, h)"], cache: Opaque
) -> tuple[Annotated[Floats, "dx (n, d)"], Annotated[Floats, "dw (d, h)"]]:
    """The loss's gradients at x and w, from its gradient at the output."""


@hookspec
def numerical_gradient(f: Callable[[Vector], float], x: Vector) -> Vector:
    """The gradient of f at x by central differences, with at most 2d calls of f."""


@hookspec
def descend(w: Annotated[Vector, Updated], gradient: Vector, rate: float) -> None:
    """Takes one step of gradient descent."""
