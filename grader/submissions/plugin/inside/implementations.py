"""Find what could implement a hook: in modules, in classes and in instances."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import pluggy

from grader.sandbox.protocol import Problem
from grader.submissions.plugin.inside.marks import Marker, is_stub, marks_of
from grader.submissions.plugin.inside.modules import Modules
from grader.submissions.plugin.load_messages import Signature

Function = Callable[..., Any]


class Implementation(NamedTuple):
    plugin: object
    """The module, class or instance that has it."""
    attribute: str
    function: Function
    marks: Marker | None
    problem: Problem | None = None
    """Why it cannot be called: its class could not be constructed."""

    @property
    def options(self) -> dict[str, Any]:
        return self.marks.options if self.marks else {}

    @property
    def hook(self) -> str:
        return self.options.get("specname") or self.attribute

    @property
    def is_wrapper(self) -> bool:
        return bool(self.options.get("wrapper") or self.options.get("hookwrapper"))


def find_candidates(
    modules: Modules, hooks: Mapping[str, Signature], construct: Callable[[type], object]
) -> list[Implementation]:
    """All that is marked or has a hook's name, each once, in the order to register them.

    `construct` returns an instance of a class, or the Problem that prevents one.
    """
    found: list[Implementation] = []
    classes: dict[type, object] = {}
    for path, module in modules.by_path.items():
        kept = modules.hooks[path]
        for name, value in (vars(module) | kept).items():
            with contextlib.suppress(Exception):  # a proxy may raise at any look
                marks = marks_of(value) if callable(value) else None
                if isinstance(value, type) and name not in kept and _is_plugin(value, modules):
                    classes.setdefault(value, None)
                elif marks or name in kept:
                    found.append(Implementation(module, name, value, marks))
                else:
                    is_manager = isinstance(value, pluggy.PluginManager)
                    for each in [p for _, p in value.list_name_plugin()] if is_manager else [value]:
                        if _is_plugin(type(each), modules):
                            classes[type(each)] = each
    for cls, instance in classes.items():
        # A base class is there to be inherited from.
        if instance is not None or not any(cls in other.__mro__[1:] for other in classes):
            found += _methods(cls, construct(cls) if instance is None else instance, hooks)
    return list({(_identity(each.function), each.hook): each for each in found}.values())


def choose(candidates: list[Implementation]) -> list[Implementation]:
    """Of one hook's: the wrappers, and the marked ones or else the last that has its name.
    The starter's stub counts only if there is nothing else."""
    plain = [each for each in candidates if not each.is_wrapper]
    if len(plain) > 1:
        plain = [each for each in plain if not each.problem] or plain
        plain = [each for each in plain if not is_stub(each.function)] or plain
        plain = [each for each in plain if each.marks] or plain[-1:]
    return [each for each in candidates if each.is_wrapper or any(each is p for p in plain)]


def _is_plugin(cls: type, modules: Modules) -> bool:
    """Whether it is a class of the student's with a marked method."""
    members = (member for base in cls.__mro__[:-1] for member in vars(base).values())
    return modules.is_own(cls) and any(map(marks_of, members))


def _methods(
    cls: type, instance: object, hooks: Mapping[str, Signature]
) -> Iterator[Implementation]:
    members = {name: raw for base in cls.__mro__[-2::-1] for name, raw in vars(base).items()}
    for name, raw in members.items():
        marks = marks_of(raw)
        if not marks and not (name in hooks and callable(getattr(cls, name))):
            continue
        if not isinstance(instance, Problem):
            yield Implementation(instance, name, getattr(instance, name), marks)
        elif isinstance(raw, staticmethod | classmethod):
            yield Implementation(cls, name, getattr(cls, name), marks)
        else:
            yield Implementation(cls, name, raw, marks, instance)


def _identity(function: Function) -> tuple[int, int]:
    """A method is bound anew at each look."""
    return id(getattr(function, "__func__", function)), id(getattr(function, "__self__", None))
