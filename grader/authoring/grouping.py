"""Groups of cases: where a check's inputs come from, and what they are worth."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from grader.authoring.draw import Draw, Inputs

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


@dataclass(frozen=True, eq=False)
class Group:
    """Cases from one strategy, or fixed ones. `cases` and `examples` make it."""

    strategy: Callable[..., Inputs] | None
    count: int
    options: dict[str, Any] = field(default_factory=dict)
    fixed: tuple[Inputs | Callable[[], Inputs], ...] = ()
    small: bool = False
    large: bool = False
    ties: bool = False
    hint: str | None = None
    edge: str | None = None
    share: float | None = None


def cases(
    strategy: "Callable[..., Inputs] | SearchStrategy[Inputs]",
    count: int,
    *,
    small: bool = False,
    large: bool = False,
    ties: bool = False,
    hint: str | None = None,
    edge: str | None = None,
    share: float | None = None,
    **options: Any,
) -> list[Group]:
    """`count` cases from `strategy(draw, **options)`, or from a Hypothesis strategy of dicts.

        cases(table, 4, small=True) + cases(table, 16) + cases(table, 2, d=1, edge="one column")

    `small` and `large` steer `Draw`. `edge` describes a hard input, which costs only a little of
    the check's points, and `share` gives the group a share of its own. `ties` says that right
    answers can differ here, so diagnosis must not compare them. `hint` is the diagnosis, failing a
    better one, of a plugin that is wrong only in such groups.
    """
    function = strategy if callable(strategy) else _drawing_from(strategy)
    return [Group(function, count, options, (), small, large, ties, hint, edge, share)]


def _drawing_from(strategy: "SearchStrategy[Inputs]") -> Callable[[Draw], Inputs]:
    return lambda draw: draw(strategy)


def examples(
    *fixed: Inputs | Callable[[], Inputs], edge: str | None = None, share: float | None = None
) -> list[Group]:
    """Fixed cases. A function that returns one is called only when the cases are stored, so it
    can load a data set. `edge` and `share` are as for `cases`."""
    return [Group(None, len(fixed), fixed=fixed, edge=edge, share=share)]
