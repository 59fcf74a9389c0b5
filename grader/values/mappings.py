"""Sets and dicts."""

from collections import Counter, OrderedDict, abc, defaultdict
from collections.abc import Iterable
from typing import Any

from grader.values.containers import Container, listed, literals, origin_of
from grader.values.kind import (
    Difference,
    Scope,
    Tolerance,
    declared,
    difference,
    fingerprint,
    literal,
    show,
    unlike,
)


def _hashable(keys: list[Any]) -> list[Any]:
    """Keys that are made to share a hash would take the judge quadratic time."""
    if 4 * len(set(map(hash, keys))) < len(keys):
        raise ValueError("too many keys share a hash")
    return keys


class Set(Container):
    words = "a set"

    @staticmethod
    def declares(annotation: Any) -> bool:
        return origin_of(annotation) in (set, frozenset, abc.Set)

    @staticmethod
    def holds(value: Any) -> bool:
        return isinstance(value, abc.Set)

    @staticmethod
    def encode(value: Any) -> Any:
        """In an order that no process's hashing changes. A dict's keys keep theirs."""
        is_view = isinstance(value, abc.MappingView)
        return [isinstance(value, frozenset), list(value) if is_view else sorted(value, key=repr)]

    @staticmethod
    def decode(simpler: Any) -> Any:
        is_frozen, items = simpler
        return (frozenset if is_frozen else set)(_hashable(items))

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        if not self.holds(value):
            raise self.misfit(value, subject)
        items = [self.items[0].conform(x, f"An item in {_inner(subject)}", scope) for x in value]
        return frozenset(items) if origin_of(self.type) is frozenset else set(items)

    @classmethod
    def compare(cls, actual: Any, expected: Any, tolerance: Tolerance | None) -> Difference | None:
        return (
            other_members(actual, expected, "") if cls.holds(actual) else unlike(actual, expected)
        )

    @staticmethod
    def show(value: Any, digits: int) -> str:
        texts = (show(item, digits) for item in sorted(value, key=repr))
        return listed(texts, len(value), "{}") if value else "set()"

    @staticmethod
    def literal(value: Any) -> str | None:
        return literals(sorted(value, key=repr), f"{type(value).__name__}([{{}}])")

    def nonsense(self, right: Any) -> dict[str, Any]:
        return {"empty": set()}


def _inner(subject: str) -> str:
    return subject[0].lower() + subject[1:]


def other_members(mine: Iterable[Any], right: Iterable[Any], noun: str) -> Difference | None:
    """A member that only one of them has. `noun` is as in "the key "."""
    if absent := set(right).difference(mine):
        return Difference(f"it lacks {noun}{show(min(absent, key=repr))}")
    if extra := set(mine).difference(right):
        return Difference(f"it has {noun}{show(min(extra, key=repr))}, and should not")
    return None


class Dict(Container):
    words = "a dict"

    def describe(self) -> str:
        is_open = len(self.items) == 1
        return self.words if is_open else f"a dict from {self.items[0]} to {self.items[1]}"

    @staticmethod
    def declares(annotation: Any) -> bool:
        return origin_of(annotation) in (
            dict,
            defaultdict,
            OrderedDict,
            abc.Mapping,
            abc.MutableMapping,
        )

    @staticmethod
    def holds(value: Any) -> bool:
        return isinstance(value, abc.Mapping)

    @staticmethod
    def encode(value: Any) -> Any:
        return [list(value), list(value.values())]

    @staticmethod
    def decode(simpler: Any) -> Any:
        keys, values = simpler
        return dict(zip(_hashable(keys), values, strict=True))

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        if not Dict.holds(value):
            raise self.misfit(value, subject)
        keys, values, of_a_key = self.items[0], self.items[-1], f"A key in {_inner(subject)}"
        return {
            keys.conform(key, of_a_key, scope): values.conform(
                item, f"{subject} at [{show(key)}]", scope
            )
            for key, item in value.items()
        }

    @classmethod
    def compare(cls, actual: Any, expected: Any, tolerance: Tolerance | None) -> Difference | None:
        if not Dict.holds(actual):
            return unlike(actual, expected)
        if found := other_members(actual, expected, "the key "):
            return found
        for key, right in expected.items():
            if found := difference(actual[key], right, tolerance):
                return found.within(f"[{show(key)}]")
        return None

    @classmethod
    def fingerprint(cls, value: Any) -> str:
        return str(sorted((repr(key), fingerprint(item)) for key, item in value.items()))

    @staticmethod
    def show(value: Any, digits: int) -> str:
        texts = (f"{show(key, digits)}: {show(item, digits)}" for key, item in value.items())
        return listed(texts, len(value), "{}")

    @staticmethod
    def literal(value: Any) -> str | None:
        pairs = [(literal(key), literal(item)) for key, item in value.items()]
        if any(None in pair for pair in pairs):
            return None
        return "{" + ", ".join(f"{key}: {item}" for key, item in pairs) + "}"

    def nonsense(self, right: Any) -> dict[str, Any]:
        return {"empty": {}}


class Counts(Dict):
    """`Counter[K]`. Any dict of whole numbers will do, and a count of 0 is as good as none."""

    def __init__(self, annotation: Any, name: str = "", shape: str = "") -> None:
        super().__init__(annotation, name, shape)
        self.items.append(declared(int))

    @staticmethod
    def declares(annotation: Any) -> bool:
        return origin_of(annotation) is Counter

    @staticmethod
    def decode(simpler: Any) -> Any:
        return Counter(Dict.decode(simpler))

    @staticmethod
    def holds(value: Any) -> bool:
        return isinstance(value, Counter)

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        return Counter({key: n for key, n in super().conform(value, subject, scope).items() if n})

    @staticmethod
    def literal(value: Any) -> str | None:
        return (text := Dict.literal(value)) and f"Counter({text})"
