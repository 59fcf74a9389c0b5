"""The libraries that scripts may import, and a warm process for each combination in use."""

import importlib.util
import re
from collections.abc import Collection

from grader.model.errors import GraderFaultError
from grader.sandbox.launcher import Launcher, Runtime
from grader.submissions.outline import imported_modules
from grader.submissions.script.inside.protocol import PRELOAD_VARIABLE

_PRELOADED = {
    "scipy": "scipy.stats scipy.cluster",
    "pandas": "pandas pandas.io.formats.csvs pandas.io.formats.string",
    "sklearn": "sklearn.cluster sklearn.discriminant_analysis sklearn.linear_model sklearn.mixture",
    "matplotlib": "matplotlib.pyplot",
}
"""What is imported before the fork for a script that uses the library."""
_PART_OF = {"pylab": "matplotlib", "mpl_toolkits": "matplotlib"}
_PANDAS_PLOT = re.compile(rb"^[^#\n]*\.(plot|plotting|hist|boxplot)\b", re.MULTILINE)
_SUPPORTING = """
    PIL cloudpickle contourpy cycler dateutil fontTools joblib kiwisolver narwhals packaging
    pyparsing pytz six threadpoolctl tzdata  click colorama msgspec pluggy
"""
"""What those libraries import, and what the course's own scripts do."""
_ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "MPL_IGNORE_SYSTEM_FONTS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
}
_MAX_WARM = 6


def require_installed(module: str) -> None:
    """If it is a library that scripts may use, its absence is our fault."""
    library = _PART_OF.get(module, module)
    if library in _PRELOADED and not importlib.util.find_spec(library):
        raise GraderFaultError(
            f"The script imports {library}, which is not installed beside the grader, so it has no "
            "grade yet. Install the grader with its `scripts` extra: pip install '.[scripts]'"
        )


def libraries_used(sources: Collection[bytes]) -> set[str]:
    imported = {parts[0] for content in sources for parts in imported_modules(content)}
    if "pandas" in imported and any(map(_PANDAS_PLOT.search, sources)):
        imported.add("matplotlib")
    return {_PART_OF.get(name, name) for name in imported} & _PRELOADED.keys()


def runtime_for(sources: Collection[bytes]) -> Runtime:
    """It depends on the script alone, so that no score depends on what was graded before."""
    used = libraries_used(sources)
    for library in sorted(used):
        require_installed(library)
    if "sklearn" in used:  # it loads scipy anyway
        used.add("scipy")
    preload = " ".join(modules for name, modules in _PRELOADED.items() if name in used)
    packages = ("numpy", *_PRELOADED, *_PART_OF, *_SUPPORTING.split())
    environment = _ENVIRONMENT | {PRELOAD_VARIABLE: preload}
    return Runtime("grader.submissions.script.inside.server", packages, tuple(environment.items()))


class Launchers:
    """Starts each on first use, and keeps the most recent few: each can hold 200 MB."""

    def __init__(self) -> None:
        self._warm: dict[Runtime, Launcher] = {}

    def get(self, runtime: Runtime) -> Launcher:
        self._warm[runtime] = (
            self._warm.pop(runtime) if runtime in self._warm else Launcher(runtime)
        )
        if len(self._warm) > _MAX_WARM:
            self._warm.pop(next(iter(self._warm))).close()
        return self._warm[runtime]

    def close(self) -> None:
        while self._warm:
            self._warm.popitem()[1].close()
