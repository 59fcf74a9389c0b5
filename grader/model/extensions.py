"""The grader's own pluggy hooks: assignments, kinds of value, report formats and platforms.

An installed package adds any of them from the module that its `ml_course` entry point names:

    @hookimpl
    def grader_formats():
        return [Format("tap", render)]
"""

import importlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Any

import pluggy

from grader import PROJECT

hookspec = pluggy.HookspecMarker(PROJECT)


class _Specs:
    @hookspec
    def grader_assignments(self) -> Iterable[Any] | None:
        """Packages that hold a course: `assignments/` beside `solutions/`."""

    @hookspec
    def grader_kinds(self) -> Iterable[Any] | None:
        """Subclasses of `Kind`."""

    @hookspec
    def grader_formats(self) -> Iterable[Any] | None:
        """`Format`s, for `check --format`."""

    @hookspec
    def grader_platforms(self) -> Iterable[Any] | None:
        """`Platform`s, for `grade` and `bundle`."""


def provided(hook: str, built_in: str, installed_too: bool = True) -> Iterator[Any]:
    """What the module named `built_in` gives for a hook, then what installed packages give.

    Stop at the first that fits: looking for installed packages is slow.
    """
    yield from chain.from_iterable(getattr(_built_in(built_in).hook, hook)())
    if installed_too:
        yield from chain.from_iterable(getattr(installed().hook, hook)())


@cache
def installed() -> pluggy.PluginManager:
    manager = _new_manager()
    manager.load_setuptools_entrypoints(PROJECT)
    return manager


@cache
def _built_in(module: str) -> pluggy.PluginManager:
    manager = _new_manager()
    manager.register(importlib.import_module(module))
    return manager


def _new_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(_Specs)
    return manager
