"""Values with named fields: named tuples, dataclasses and typed dicts."""

import dataclasses
import inspect
import typing
from collections.abc import Iterable, Mapping
from typing import Any, Self

from grader.model.errors import AuthorError
from grader.model.failures import WrongAnswer
from grader.values.containers import literals
from grader.values.kind import Kind, Scope, declared
from grader.values.mappings import Dict
from grader.values.sequences import Tuple, answer_class

_ARRAY_METHODS = ("tolist", "to_numpy")
_kinds_of_fields: dict[type, list[Kind]] = {}


def _fields(cls: type) -> list[Kind]:
    """A class may hold itself, as a tree's node does, so the list is shared before it is full."""
    if cls not in _kinds_of_fields:
        fields = _kinds_of_fields[cls] = []
        try:
            hints = typing.get_type_hints(cls, include_extras=True)
            fields += [declared(hints.get(name, Any)) for name in getattr(cls, "_fields", hints)]
        except (NameError, AuthorError) as error:
            del _kinds_of_fields[cls]
            raise AuthorError(f"In {cls.__name__}: {error.args[0]}") from None
        for kind, name in zip(fields, field_names(cls), strict=True):
            kind.name = name
    return _kinds_of_fields[cls]


def field_names(cls: type) -> list[str]:
    return list(getattr(cls, "_fields", None) or typing.get_type_hints(cls))


class Fields(tuple[Any, ...]):
    """A named tuple or a dataclass, on the other side of the wire."""

    _fields: tuple[str, ...]

    @classmethod
    def of(cls, names: Iterable[str], values: Iterable[Any]) -> Self:
        made = cls(values)
        made._fields = tuple(names)
        for name, value in zip(made._fields, made, strict=True):
            # A submission names these, and numpy would believe an `__array_interface__`.
            if not name.startswith("_") and name not in _ARRAY_METHODS:
                setattr(made, name, value)
        return made

    @classmethod
    def read(cls, value: object, names: list[str]) -> Self:
        return cls.of(names, (getattr(value, name) for name in names))


class Structured(Tuple):
    """A NamedTuple or a dataclass. A tuple will do for one, as will any object with its fields."""

    def __init__(self, annotation: Any, name: str = "", shape: str = "") -> None:
        Kind.__init__(self, annotation, name, shape)
        self.items = _fields(annotation)
        self.names = field_names(annotation)
        self.is_fixed = True
        self._named = answer_class(self.names)

    def describe(self) -> str:
        return f"a tuple or an object with ({', '.join(self.names)})"

    @staticmethod
    def declares(annotation: Any) -> bool:
        is_named_tuple = hasattr(annotation, "_fields")
        return inspect.isclass(annotation) and (
            is_named_tuple or dataclasses.is_dataclass(annotation)
        )

    @staticmethod
    def holds(value: Any) -> bool:
        return isinstance(value, tuple) and hasattr(value, "_fields")

    @staticmethod
    def encode(value: Any) -> Any:
        return [list(value._fields), list(value)]

    @staticmethod
    def decode(simpler: Any) -> Any:
        names, values = simpler
        return Fields.of(map(str, names), values)

    def conform_parts(self, value: Any, demand: str, subjects: list[str], scope: Scope) -> Any:
        if self.holds(value) and set(self.names) <= set(value._fields):
            value = Fields.read(value, self.names)
        return super().conform_parts(value, demand, subjects, scope)

    @staticmethod
    def literal(value: Any) -> str | None:
        return literals(value, f"namedtuple('Fields', {list(value._fields)})({{}})")

    def nonsense(self, right: Any) -> dict[str, Any]:
        is_tuple = isinstance(right, tuple)
        return super().nonsense(right if is_tuple else Fields.read(right, self.names))


class Keys(Dict):
    """A TypedDict: a dict with these keys, and perhaps others."""

    def __init__(self, annotation: Any, name: str = "", shape: str = "") -> None:
        Kind.__init__(self, annotation, name, shape)
        self.items = _fields(annotation)

    def describe(self) -> str:
        return f"a dict with the keys {', '.join(map(repr, field_names(self.type)))}"

    @staticmethod
    def declares(annotation: Any) -> bool:
        return typing.is_typeddict(annotation)

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        if not isinstance(value, Mapping):
            raise self.misfit(value, subject)
        if absent := self.type.__required_keys__ - value.keys():
            raise WrongAnswer(f"{subject} lacks the key {min(absent)!r}.", actual=value)
        return dict(value) | {
            kind.name: kind.conform(value[kind.name], f"{subject} at [{kind.name!r}]", scope)
            for kind in self.items
            if kind.name in value
        }
