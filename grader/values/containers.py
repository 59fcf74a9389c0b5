"""What all containers share, and annotations that allow several kinds."""

import itertools
import typing
from collections.abc import Iterable
from types import UnionType
from typing import Any

from grader.model.failures import WrongAnswer
from grader.values.kind import (
    Kind,
    Scope,
    declared,
    kind_of,
    literal,
    show,
)

_MAX_SHOWN_ITEMS = 12


def origin_of(annotation: Any) -> Any:
    return typing.get_origin(annotation) or annotation


def listed(texts: Iterable[str], count: int, brackets: str) -> str:
    shown = [" ".join(text.split())[:200] for text in itertools.islice(texts, _MAX_SHOWN_ITEMS)]
    shown += [f"… ({count} in all)"] * (count > _MAX_SHOWN_ITEMS)
    separator = ", " if sum(map(len, shown)) < 60 else ",\n "
    return brackets[0] + separator.join(shown) + brackets[1:]


def literals(values: Iterable[Any], pattern: str) -> str | None:
    texts = list(map(literal, values))
    return None if None in texts else pattern.format(", ".join(map(str, texts)))


class Container(Kind):
    def __init__(self, annotation: Any, name: str = "", shape: str = "") -> None:
        super().__init__(annotation, name, shape)
        arguments = [each for each in typing.get_args(annotation) if each is not ...]
        self.items = list(map(declared, arguments or [Any]))

    def describe(self) -> str:
        is_open = self.items[0].type is Any
        return self.words if is_open else f"{self.words}, each item {self.items[0]}"

    def shape_of(self, value: Any) -> tuple[int, ...]:
        return (len(value),)


class Union(Kind):
    """`A | B`. An answer is taken as the kind that it is, or else as the first that it fits."""

    words = "one of several kinds"

    def __init__(self, annotation: Any, name: str = "", shape: str = "") -> None:
        super().__init__(annotation, name, shape)
        self.items = list(map(declared, typing.get_args(annotation)))

    def describe(self) -> str:
        return " or ".join(map(str, self.items))

    @staticmethod
    def declares(annotation: Any) -> bool:
        return origin_of(annotation) in (typing.Union, UnionType)

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        options = [kind for kind in self.items if value is None or not kind.holds(None)]
        options.sort(key=lambda kind: (kind.type is not type(value), not kind.holds(value)))
        misfits = []
        for kind in options:
            try:
                return kind.conform(value, subject, scope)
            except WrongAnswer as wrong:
                misfits.append(wrong)
        raise misfits[0] if options[0].holds(value) else self.misfit(value, subject)


class Choice(Kind):
    """`Literal["mean", "median"]`."""

    words = "one of several values"

    def describe(self) -> str:
        return " or ".join(map(repr, typing.get_args(self.type)))

    @staticmethod
    def declares(annotation: Any) -> bool:
        return origin_of(annotation) is typing.Literal

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        options = typing.get_args(self.type)
        if not (isinstance(value, str | bytes | int | float | None) and value in options):
            raise WrongAnswer(f"{subject} should be {self}; it is {show(value)}.", actual=value)
        return options[options.index(value)]


class Anything(Kind):
    """`Any`: a value of any plain kind, as it is."""

    words = "any value"

    @staticmethod
    def declares(annotation: Any) -> bool:
        return annotation is Any or annotation is object

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        if not ((kind := kind_of(value)) and kind.is_plain):
            raise self.misfit(value, subject)
        return value
