from typing import Annotated

from grader.authoring import Floats, hookspec


@hookspec
def softmax(z: Annotated[Floats, "(k,)"]) -> Annotated[Floats, "p (k,)"]:
    """Probabilities in proportion to exp(z). Entries of z may be in the thousands."""


@hookspec
def cross_entropy(p: Annotated[Floats, "(k,)"], label: int) -> float:
    """The loss, in nats, of the probabilities p when the true class is `label`."""
