"""Lists and tuples."""

import array
import typing
from collections import abc, namedtuple
from collections.abc import Iterator
from typing import Any

from grader.model.failures import WrongAnswer
from grader.values.arrays import Array, as_numbers
from grader.values.containers import Container, listed, literals, origin_of
from grader.values.kind import (
    Difference,
    Scope,
    Tolerance,
    difference,
    fingerprint,
    show,
    unlike,
)

_LISTS = (list, abc.Sequence, abc.MutableSequence, abc.Collection)
_LAZY = (abc.Iterable, abc.Iterator, abc.Generator)


def answer_class(names: list[str]) -> Any:
    return namedtuple("Answer", names, rename=True)


def _rows(value: Any) -> list[Any] | None:
    """The items of a list, a tuple, an array, a column or a tensor."""
    if isinstance(value, list | tuple):
        return list(value)
    if getattr(value, "ndim", 0) == 1:
        return list(value.tolist())
    return list(value) if getattr(value, "ndim", 0) and hasattr(value, "tolist") else None


class List(Container):
    """An answer that is declared as an Iterable or an Iterator is run to its end, into a list."""

    words = "a list"

    def describe(self) -> str:
        words = super().describe()
        return words.replace("a list", "an iterable", 1) if self.is_lazy else words

    @property
    def is_lazy(self) -> bool:
        return origin_of(self.type) in _LAZY

    @staticmethod
    def declares(annotation: Any) -> bool:
        return origin_of(annotation) in (*_LISTS, *_LAZY)

    @staticmethod
    def holds(value: Any) -> bool:
        is_sequence = isinstance(value, abc.Sequence | abc.ValuesView | array.array)
        return is_sequence and not isinstance(value, str | bytes | tuple)

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        if (items := _rows(value)) is None:
            raise self.misfit(value, subject)
        self.require_shape(value, (len(items),), subject, scope)
        conform = self.items[0].conform
        return [conform(item, f"{subject} at [{n}]", scope) for n, item in enumerate(items)]

    @classmethod
    def compare(cls, actual: Any, expected: Any, tolerance: Tolerance | None) -> Difference | None:
        right = as_numbers(expected) if len(expected) else None
        mine = None if right is None else as_numbers(actual)
        if right is not None and mine is not None and mine.shape[:1] == right.shape[:1]:
            return Array.compare(mine, right, tolerance)
        if (items := _rows(actual)) is None:
            return unlike(actual, expected)
        if len(items) != len(expected):
            return Difference(f"it has {len(items)} items and should have {len(expected)}")
        for n, pair in enumerate(zip(items, expected, strict=True)):
            if found := difference(*pair, tolerance):
                return found.within(f"[{n}]")
        return None

    @classmethod
    def fingerprint(cls, value: Any) -> str:
        numbers = as_numbers(value)
        return str(list(map(fingerprint, value))) if numbers is None else fingerprint(numbers)

    @staticmethod
    def show(value: Any, digits: int) -> str:
        if len(value) and (numbers := as_numbers(value)) is not None:
            return show(numbers, digits)
        brackets = "()" if isinstance(value, tuple) else "[]"
        return listed((show(item, digits) for item in value), len(value), brackets)

    @staticmethod
    def literal(value: Any) -> str | None:
        return literals(value, "[{}]")

    def nonsense(self, right: Any) -> dict[str, Any]:
        spoiled = [self.items[0].nonsense(item) for item in right]
        labels = [label for label in next(iter(spoiled), {}) if all(label in s for s in spoiled)]
        return {label: [each[label] for each in spoiled] for label in labels} | {"empty": []}


class Tuple(List):
    """`tuple[A, B]` is an answer in parts, which a check reads by name: `answer.cov`."""

    words = "a tuple"

    def __init__(self, annotation: Any, name: str = "", shape: str = "") -> None:
        super().__init__(annotation, name, shape)
        arguments = typing.get_args(annotation)
        self.is_fixed = bool(arguments) and ... not in arguments
        for n, item in enumerate(self.items if self.is_fixed else []):
            item.name = item.name or f"part{n}"
        self._named = answer_class([item.name for item in self.items])

    def describe(self) -> str:
        parts = "; ".join(map(str, self.items))
        return f"a tuple ({parts})" if self.is_fixed else super().describe()

    @property
    def is_loose(self) -> bool:
        return not self.is_fixed

    @staticmethod
    def declares(annotation: Any) -> bool:
        return origin_of(annotation) is tuple

    @staticmethod
    def holds(value: Any) -> bool:
        return isinstance(value, tuple | PartlyWrong)

    @staticmethod
    def encode(value: Any) -> Any:
        return list(value)

    @staticmethod
    def decode(simpler: Any) -> Any:
        return tuple(simpler)

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        if not self.is_fixed:
            return tuple(super().conform(value, subject, scope))
        subjects = [f"{subject} at [{n}]" for n in range(len(self.items))]
        return self.conform_parts(
            value, f"{subject} should be", subjects, scope._replace(lenient=False)
        )

    def conform_parts(self, value: Any, demand: str, subjects: list[str], scope: Scope) -> Any:
        given = _rows(value)
        if given is None or len(given) != len(self.items):
            names = ", ".join(item.name for item in self.items)
            raise WrongAnswer(f"{demand} {len(self.items)} things: ({names}).", actual=value)
        parts, is_whole = [], True
        for kind, item, subject in zip(self.items, given, subjects, strict=True):
            try:
                parts.append(kind.conform(item, subject, scope))
            except WrongAnswer as wrong:
                if not scope.lenient:
                    raise
                parts.append(wrong)
                is_whole = False
        answer = self._named._make(parts)
        return answer if is_whole else PartlyWrong(answer)

    @staticmethod
    def literal(value: Any) -> str | None:
        return literals(value, "({},)" if len(value) == 1 else "({})")

    def nonsense(self, right: Any) -> dict[str, Any]:
        if not self.is_fixed:
            return super().nonsense(right)
        pairs = [(kind.nonsense(item), item) for kind, item in zip(self.items, right, strict=True)]
        labels = dict.fromkeys(label for spoiled, _ in pairs for label in spoiled)
        return {label: tuple(each.get(label, item) for each, item in pairs) for label in labels}


class PartlyWrong:
    """A tuple in which some part breaks the hookspec. Reading that part fails the check."""

    def __init__(self, parts: Any) -> None:
        self._parts = parts
        self._fields = parts._fields

    def __len__(self) -> int:
        return len(self._parts)

    def __iter__(self) -> Iterator[Any]:
        return map(self._read, self._parts)

    def __getitem__(self, index: Any) -> Any:
        found = self._parts[index]
        return tuple(map(self._read, found)) if isinstance(index, slice) else self._read(found)

    def __getattr__(self, name: str) -> Any:
        return self._read(getattr(self._parts, name))

    @staticmethod
    def _read(part: Any) -> Any:
        if isinstance(part, WrongAnswer):
            raise WrongAnswer(part.message, part.expected, part.actual)
        return part
