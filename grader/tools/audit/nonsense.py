"""Answers of the right shape and no sense. A check must fail them without itself breaking."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.authoring.hooks import Hook

_SPOILERS: dict[str, Callable[[Any], Any]] = {
    "all zeros": np.zeros_like,
    "all ones": np.ones_like,
    "negated": lambda a: -1 - a,
    "far out of range": lambda a: (abs(a) + 1) * 1e9,
    "about to overflow": lambda a: np.full_like(a, 1e308),
}


def nonsense(hook: Hook, right: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    def spoiled(spoil: Callable[[Any], Any]) -> Callable[..., Any]:
        def function(*arguments: Any) -> Any:
            answer = right(*arguments)
            parts = [
                spoil(np.array(p, float)) for p in (answer if hook.returns_tuple else [answer])
            ]
            return parts if hook.returns_tuple else parts[0]

        return function

    return {f"{hook.name}: {words}": spoiled(spoil) for words, spoil in _SPOILERS.items()}
