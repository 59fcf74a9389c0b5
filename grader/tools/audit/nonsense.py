"""Answers that fit the hookspec and make no sense. A check must fail them, and not break."""

import copy
from collections.abc import Callable
from typing import Any

from grader.values.hooks import Hook
from grader.values.kind import difference

LABELS = ("all zeros", "all ones", "negated", "far out of range", "about to overflow", "empty")


class Spoiled:
    """A right hook whose answers are replaced by one sort of nonsense."""

    def __init__(self, hook: Hook, right: Callable[..., Any], label: str) -> None:
        self.has_differed = False
        """Whether it has given a wrong answer yet: the right one may be all zeros too."""
        self._hook = hook
        self._right = right
        self._label = label

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        answer = self._right(*arguments, **keywords)
        if self._hook.target.is_lazy:
            answer = list(answer)
        spoiled = self._hook.returned.nonsense(copy.copy(answer)).get(self._label, answer)
        if spoiled is not answer:
            is_comparable = self._hook.is_stateless and not self._hook.target.records
            self.has_differed |= not is_comparable or bool(difference(spoiled, answer, None))
        return spoiled
