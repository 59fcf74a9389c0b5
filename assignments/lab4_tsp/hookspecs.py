from typing import Annotated

from grader.authoring import Floats, Ints, hookspec

Cities = Annotated[Floats, "(n, 2)"]
Tour = Annotated[Ints, "tour (n,)"]


@hookspec
def tour_count(n: int, directed: bool) -> int:
    """How many different tours n ≥ 3 cities have, as an exact integer.

    Where a tour starts does not matter. Its direction matters only if
    `directed` is true. The count outgrows 64 bits.
    """


@hookspec
def tour_length(points: Cities, tour: Tour) -> float:
    """The Euclidean length of the tour, including the way back to its start.

    A tour lists each row number of points once, in the order visited.
    """


@hookspec
def nearest_neighbor(points: Cities, start: int) -> Tour:
    """The tour that begins at `start` and always goes to the nearest city left.

    Do not repeat `start` at the end. Where cities tie, any of them is right.
    """


@hookspec
def two_opt(points: Cities, tour: Tour) -> Tour:
    """A tour, no longer than the given one, that no segment reversal shortens.

    Any search order is right, and your tour may begin at any city. You may
    ignore gains below 1e-9, which can be mere rounding.
    """
