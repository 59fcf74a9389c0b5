"""Declare a question that students answer in words or plots, and that a person marks."""

import inspect
from typing import NamedTuple


class Question(NamedTuple):
    text: str
    points: float
    optional: bool
    id: str = ""
    """The name of its variable in questions.py."""
    number: int = 0
    """Its place there, from 1."""

    @property
    def worth(self) -> float:
        """What it adds to the assignment's maximum, unless the policy says otherwise."""
        return 0 if self.optional else self.points


def question(text: str, *, points: float, optional: bool = False) -> Question:
    """A question in Markdown, marked out of `points`. Its variable's name is its id:

        overfitting = question("Which degree would you choose, and why?", points=2)

    An `optional` one is worth 0 until a class's policy gives it points. The rubric would give the
    answer away, so it stands with the solutions, in rubric.toml.
    """
    return Question(inspect.cleandoc(text), points, optional)
