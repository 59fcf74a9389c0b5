"""Declaring hooks, and calling them as if they were local."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from types import ModuleType
from typing import Any, TypeVar

import pluggy

import grader.values.built_in  # noqa: F401 - a sandbox cannot import it later
from grader import PROJECT
from grader.model.errors import AuthorError
from grader.values.hooks import Hook
from grader.values.protocols import constructor

T = TypeVar("T", bound=Callable[[], Any])

hookspec = pluggy.HookspecMarker(PROJECT)


def variable(spec: T) -> T:
    """Declares a top-level variable of the student's file or notebook, by its name and type.

        @variable
        def accuracy() -> float:
            '''The share of the test rows that your model gets right.'''

    A check reads it as `student.accuracy`.
    """
    if inspect.signature(spec).parameters:
        raise AuthorError(f"The variable {spec.__name__} can have no parameters.")
    vars(spec)["is_variable"] = True
    return hookspec(spec)


def declared_hooks(module: ModuleType) -> dict[str, Hook]:
    def declare(name: str, spec: Any) -> Hook:
        if inspect.isclass(spec):
            return constructor(spec)
        return Hook.of(spec, name, "variable" if hasattr(spec, "is_variable") else "function")

    members = vars(module).items()
    return {n: declare(n, spec) for n, spec in members if hasattr(spec, f"{PROJECT}_spec")}


Backend = Callable[[Hook, list[Sequence[Any]]], list[Any]]
"""Makes calls to one hook and returns the answers."""


class Caller:
    """One hook of `Hooks`."""

    def __init__(self, hook: Hook, backend: Backend) -> None:
        self._hook = hook
        self._backend = backend

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._backend(self._hook, [self._hook.gather(arguments, keywords)])[0]

    def __getattr__(self, name: str) -> Any:
        """A class's static method or class method. None stands for the class."""
        members = {} if name.startswith("_") else getattr(self._hook.answer, "members", {})
        if name not in members or self._hook.sort != "class":
            raise AttributeError(f"{name} is not declared for this hook")
        return partial(Caller(members[name], self._backend), None)

    def many(self, calls: Iterable[Sequence[Any]]) -> list[Any]:
        """One answer per tuple of arguments, for the price of one trip to the sandbox."""
        return self._backend(self._hook, [self._hook.gather(each, {}) for each in calls])


class Hooks:
    """A plugin's hooks: `hooks.ridge_fit(X, y, lam)` calls one. Its answer has the
    hookspec's types and shapes."""

    def __init__(self, hooks: Mapping[str, Hook], backend: Backend) -> None:
        self._hooks = hooks
        self._backend = backend

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._hooks:
            known = ", ".join(vars(self).get("_hooks", ()))
            raise AttributeError(f"{name} is not among the hooks declared here: {known}")
        caller = Caller(self._hooks[name], self._backend)
        return caller() if self._hooks[name].sort == "variable" else caller
