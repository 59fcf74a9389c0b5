"""Wrong versions of a piece of mathematics that several hooks contain."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from grader.authoring import Mistake

Function = Callable[..., Any]


class Variants:
    def __init__(self) -> None:
        self._known: dict[str, tuple[str, Function]] = {}

    def add(self, diagnosis: str) -> Callable[[Function], Function]:
        """In the diagnosis, `{group}` stands for a class, a cluster or a component."""

        def register(function: Function) -> Function:
            self._known[function.__name__] = diagnosis, function
            return function

        return register

    def family(self, build: Function, **members: tuple[str, Any]) -> None:
        """Each member is a diagnosis, and a first argument for `build`."""
        for name, (diagnosis, slip) in members.items():
            self._known[name] = diagnosis, partial(build, slip)

    def within(
        self, hook: str, group: str = "", whole: Function | None = None, only: Collection[str] = ()
    ) -> list[Mistake]:
        """Each as a mistake in `hook`. `whole` takes the wrong piece, then the hook's arguments."""
        chosen = {name: self._known[name] for name in only or self._known}
        return [
            Mistake(name, hook, words.format(group=group), partial(whole, part) if whole else part)
            for name, (words, part) in chosen.items()
        ]
