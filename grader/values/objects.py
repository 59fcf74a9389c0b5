"""Annotations for what stays behind a handle: objects with state, functions and opaque values."""

import inspect
import typing
from collections import abc
from functools import cache, partial
from typing import Any

from grader import PROJECT
from grader.model.errors import AuthorError
from grader.values.handles import Handle, Kept
from grader.values.hooks import Hook
from grader.values.kind import Kind, Scope, declared


class Opaque:
    """Annotates a value that a check only passes on, such as the cache from forward to backward.
    It stays in the sandbox, so it can be anything."""


class Remote:
    """What a check holds in place of an object or a function that a hook returned."""

    def __init__(self, handle: Handle, kind: "Behind", scope: Scope) -> None:
        self._handle = handle
        self._kind = kind
        self._scope = scope

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._kind.members:
            known = ", ".join(self._kind.members) or "nothing"
            raise AttributeError(f"{name} is not declared for {self._kind}, which has: {known}")
        is_attribute = self._kind.members[name].sort == "attribute"
        return self._call(name) if is_attribute else partial(self._call, name)

    def _call(self, name: str, *arguments: Any) -> Any:
        assert self._scope.call
        return self._scope.call(self._kind.members[name], [(self, *arguments)])[0]

    def __repr__(self) -> str:
        return Kept.show(self._handle, 0)


def handle_of(remote: Remote, call: Any) -> Handle:
    """For passing it back through `call`."""
    if remote._scope.call != call:
        raise AuthorError(
            "A check passes an object from `reference` to `student`, or the other way. Each can "
            "take only its own."
        )
    return remote._handle


@cache
def _remote_class(special_methods: tuple[str, ...]) -> type[Remote]:
    """Python looks for `__call__`, `__len__` and the like on the class alone."""

    def forward(name: str) -> Any:
        return lambda self, *arguments: self._call(name, *arguments)

    return type("Remote", (Remote,), {name: forward(name) for name in special_methods})


class Behind(Kept):
    words = "any value, which the checks only pass on"

    @property
    def members(self) -> dict[str, Hook]:
        """The methods and attributes that a check may use."""
        return {}

    @staticmethod
    def declares(annotation: Any) -> bool:
        return annotation is Opaque

    @staticmethod
    def holds(value: Any) -> bool:
        return isinstance(value, Remote)

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        if scope.call is None:
            return value
        if not isinstance(value, Handle) or value.in_judge:
            raise self.misfit(value, subject)
        special = tuple(name for name in self.members if name.startswith("__"))
        return _remote_class(special)(value, self, scope)

    @staticmethod
    def show(value: Any, digits: int) -> str:
        return repr(value)


class Instance(Behind):
    """An object of a class that is declared as `@hookspec class Name(Protocol)`."""

    def describe(self) -> str:
        return f"an object of the class {self.type.__name__}"

    @staticmethod
    def declares(annotation: Any) -> bool:
        return inspect.isclass(annotation) and hasattr(annotation, f"{PROJECT}_spec")

    @property
    def members(self) -> dict[str, Hook]:
        return _members(self.type)


@cache
def _members(protocol: type) -> dict[str, Hook]:
    """Found on first use, since a method may return its own class."""
    found = {}
    for name, annotation in typing.get_type_hints(protocol, include_extras=True).items():
        label = f"{protocol.__name__}.{name}"
        found[name] = Hook(label, "", {"self": protocol}, annotation, "attribute")
    for owner in reversed(protocol.__mro__):
        for name, member in vars(owner).items() if owner.__module__ != "typing" else ():
            function: Any = member.fget if isinstance(member, property) else member
            is_public = name.startswith("__") or not name.startswith("_")
            if is_public and name != "__init__" and _is_authored(function):
                sort: Any = "attribute" if isinstance(member, property) else "method"
                found[name] = Hook.of(function, f"{protocol.__name__}.{name}", sort, protocol)
    return found


def _is_authored(function: Any) -> bool:
    return inspect.isfunction(function) and function.__module__ != "typing"


def constructor(protocol: type) -> Hook:
    """The hook of a class: calling it makes an object."""
    doc = inspect.cleandoc(protocol.__doc__ or "")
    if not doc:
        raise AuthorError(f"The hookspec {protocol.__name__} needs a docstring.")
    initialiser = getattr(protocol, "__init__")  # noqa: B009
    inputs = Hook.parameters_of(initialiser, protocol) if _is_authored(initialiser) else {}
    inputs.pop("self", None)
    _members(protocol)  # so that the author hears of a bad one now
    return Hook(protocol.__name__, doc, inputs, protocol, "class")


class Function(Behind):
    """`Callable[[A, B], R]`. As an argument, each call to it comes back to the check."""

    def __init__(self, annotation: Any, name: str = "", shape: str = "") -> None:
        super().__init__(annotation, name, shape)
        inputs, answer = typing.get_args(annotation) or (..., None)
        if inputs is ...:
            raise AuthorError("Give a Callable's types, as in Callable[[float], float].")
        named = {declared(each).name or f"x{n}": each for n, each in enumerate(inputs, start=1)}
        self.call = Hook(
            f"{name or 'function'}.__call__", "", {"self": Opaque} | named, answer, "method"
        )

    def describe(self) -> str:
        inputs = "; ".join(map(str, self.call.inputs[1:])) or "nothing"
        return f"a function from ({inputs}) to {self.call.answer}"

    @staticmethod
    def declares(annotation: Any) -> bool:
        return (typing.get_origin(annotation) or annotation) is abc.Callable

    @property
    def members(self) -> dict[str, Hook]:
        return {"__call__": self.call}


def function_kind(kind: Kind) -> Function | None:
    """How a function inside a value of this kind is declared."""
    return next((each for each in kind.walk() if isinstance(each, Function)), None)
