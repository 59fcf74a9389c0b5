"""Load a plugin in this process, and hand out its hooks."""

import random
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.sandbox.protocol import Problem
from grader.submissions.plugin.inside.loader import Loader
from grader.submissions.plugin.inside.registry import Function, register
from grader.submissions.plugin.protocol import Load, Loaded


class Plugin(NamedTuple):
    hooks: dict[str, Function]
    """The usable ones. Each takes positional arguments."""
    loaded: Loaded
    """The report for the judge."""
    undefined: Mapping[str, Problem]
    """The names whose defining statement failed, for `explain`."""
    reseed: Callable[[int], None]
    """Makes the random choices from here on depend on this number alone."""


def load_plugin(request: Load, root: Path, begin: Callable[[int], None]) -> Plugin:
    """`root` holds the request's files. `begin` is told each statement's number before it runs."""
    random.seed(0)  # forking has reseeded it at random, and a regrade must give the same score
    loader = Loader(request, root, begin)
    loader.run()
    hooks, loaded = register(loader, {n: each.parameters for n, each in request.hooks.items()})
    return Plugin(hooks, loaded, loader.undefined, _reseed)


def _reseed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)
