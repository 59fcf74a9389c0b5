"""Load a plugin in this process, and hand out its hooks."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from grader.sandbox import chance, explain
from grader.sandbox.protocol import Problem
from grader.submissions.plugin.inside.implementations import Function
from grader.submissions.plugin.inside.load_failures import Failures
from grader.submissions.plugin.inside.loader import Loader
from grader.submissions.plugin.inside.modules import Modules
from grader.submissions.plugin.inside.registry import Registry
from grader.submissions.plugin.load_messages import Load, Loaded

# `np.random.Generator` alone is the annotation of a generator that the grader passes.
_MAY_USE_CHANCE = re.compile(r"random(?!\.Generator\b(?!\())|secrets|uuid|time\b|pylab|import \*")


class Plugin(NamedTuple):
    hooks: dict[str, Function]
    """The usable ones. Each takes positional arguments, and calls through pluggy."""
    loaded: Loaded
    """The report for the judge."""
    undefined: Mapping[str, Problem]
    """The names whose defining statement failed, for `explain`."""
    reseed: Callable[[int], None]
    """Makes the random choices from here on depend on this number alone."""
    functions: dict[str, Function]
    """The student's own function or class behind each hook. `linecache` has its source."""


def load_plugin(request: Load, root: Path, begin: Callable[[int], None]) -> Plugin:
    """`root` holds the request's files. `begin` is told each step's number before it runs."""
    if (root / request.folder).is_dir():
        os.chdir(root / request.folder)
    explain.allowed_imports[:] = ["numpy", *request.imports]
    sources = [*request.sources, *request.helpers]
    uses_chance = request.imports or any(_MAY_USE_CHANCE.search(each.text) for each in sources)
    if uses_chance:
        chance.reseed(0)

    failures = Failures()
    loader = Loader(request, root, begin, failures)
    modules = Modules(request, root, loader, failures)
    modules.load()
    if loader.out_of_memory is None:
        registry = Registry(request, modules, failures, loader.construct)
    if loader.out_of_memory is not None:
        modules.forget()
        return Plugin({}, Loaded({}, [], {}, {}, loader.out_of_memory), {}, chance.reseed, {})
    loader.begin = _nothing  # a hook may import a helper, and steps then count calls
    reseed = chance.Rewinder().reseed if uses_chance else _nothing
    return Plugin(
        registry.callers, registry.report(), failures.undefined, reseed, registry.functions
    )


def _nothing(number: int) -> None:
    pass
