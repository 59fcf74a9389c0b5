"""A check: a function that judges a student's work on some cases, for some points."""

import inspect
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.authoring.grouping import Group, examples
from grader.model.errors import AuthorError
from grader.model.result import Points

EDGES_SHARE = 0.25
"""Of a check's points, for all its edges together."""


class Portion(NamedTuple):
    """Groups of cases that earn their share of a check's points together."""

    groups: list[int]
    share: float
    edge: str | None = None


class Check:
    """Of a plugin's `hooks`, or of a script's files. `check` and `script_check` make it."""

    def __init__(
        self,
        body: Callable[..., None],
        points: Points,
        groups: Sequence[Group],
        hooks: Sequence[str] = (),
        subject: str = "",
        if_slow: str | None = None,
    ) -> None:
        self.id = body.__name__
        self.title = (inspect.getdoc(body) or "").partition("\n")[0].removesuffix(".")
        if not self.title or not groups or not all(group.count > 0 for group in groups):
            raise AuthorError(f"The check {self.id} needs a docstring and some cases.")
        if type(points) not in (int, float) or not 0 < points < math.inf:
            raise AuthorError(f"The check {self.id} needs a positive number of points.")
        self.body = body
        self.parameters = list(inspect.signature(body).parameters)
        self.points = points
        self.groups = groups
        self.hooks = list(hooks)
        self.subject = subject
        """A script's checks with one subject are diagnosed and reported together."""
        self.if_slow = if_slow
        self.hidden = False
        """Whether it lies among the solutions. Students then see nothing of its cases."""
        self.portions = self._divide()

    def _divide(self) -> list[Portion]:
        """The ordinary cases come first, and the edges last."""
        ordinary: list[int] = []
        edges: dict[str, list[int]] = {}
        portions = []
        for index, group in enumerate(self.groups):
            if group.share is not None:
                portions.append(Portion([index], group.share, group.edge))
            elif group.edge:
                edges.setdefault(group.edge, []).append(index)
            else:
                ordinary.append(index)
        portions += [Portion(each, EDGES_SHARE / len(edges), edge) for edge, each in edges.items()]
        if ordinary:
            portions.insert(0, Portion(ordinary, 1 - sum(each.share for each in portions)))
        shares = [each.share for each in portions]
        if min(shares) < 1e-9 or not math.isclose(sum(shares), 1) or all(p.edge for p in portions):
            raise AuthorError(
                f"The shares of the check {self.id} must be positive and add up to 1. Its edges "
                f"take {EDGES_SHARE}, and it needs ordinary cases too, which take what is left."
            )
        return sorted(portions, key=lambda portion: bool(portion.edge))


def check(
    *hooks: str, points: Points, on: list[Group] | None = None, if_slow: str | None = None
) -> Callable[[Callable[..., None]], Check]:
    """Declares a check of these hooks. Without `on`, it runs once, with no inputs.

        @check("mean", points=10, on=cases(numbers, 20))
        def mean_value(student, reference, x):
            '''mean averages the numbers.'''
            expected = reference.mean(x)
            expect_close(student.mean(x), expected, "the mean")

    The function's name is the check's id, and its docstring's first line the title. It gets, by
    name, whichever it asks for of `student`, `reference` and the case's inputs. It must call
    `reference` before `student`, since the reference's answers are stored with the case.
    `if_slow` is a question to ask a student whose hook runs out of time.
    """
    return lambda body: Check(
        body, points, examples({}) if on is None else on, hooks, if_slow=if_slow
    )
