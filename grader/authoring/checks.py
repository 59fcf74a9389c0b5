"""Declare a check: its hooks, its points and the cases that it runs on."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from grader.authoring.draw import Inputs


class Group(NamedTuple):
    strategy: Callable[..., Inputs]
    total: int
    options: dict[str, Any]
    small: bool
    large: bool
    ties: bool
    hint: str | None


def cases(
    strategy: Callable[..., Inputs],
    count: int,
    *,
    small: bool = False,
    large: bool = False,
    ties: bool = False,
    hint: str | None = None,
    **options: Any,
) -> list[Group]:
    """`count` cases from `strategy(draw, **options)`. Join groups with `+`.

    `small` and `large` steer `Draw`. Begin with a small group: the first failing case is the one
    shown. Give each kind of input that must always be met (d = 1, an empty cluster) a group of its
    own. `ties` says that right answers can differ here, so diagnosis must not compare them.
    `hint` is the diagnosis, failing a better one, of a plugin that is wrong only in such groups.
    """
    return [Group(strategy, count, options, small, large, ties, hint)]


class Check:
    def __init__(
        self, body: Callable[..., None], hooks: list[str], points: int, groups: list[Group]
    ) -> None:
        self.id = body.__name__
        self.title = (inspect.getdoc(body) or "").partition("\n")[0].removesuffix(".")
        self.body = body
        self.parameters = list(inspect.signature(body).parameters)
        self.hooks = hooks
        self.points = points
        self.groups = groups


def check(*hooks: str, points: int, on: list[Group]) -> Callable[[Callable[..., None]], Check]:
    """The function's name is the check's id, and its docstring's first line the title.

    It is passed, by name, whichever it asks for of `student`, `reference` and the case's inputs.
    It must call `reference` before its first call to `student`: the reference's answers are stored
    with the case, so they cannot depend on the student's.
    """
    return lambda body: Check(body, list(hooks), points, on)
