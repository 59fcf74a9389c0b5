"""A warm process for each set of libraries in use."""

import importlib.util

from grader.model.errors import GraderFaultError
from grader.sandbox.launcher import PLUGINS, Launcher, Runtime

_MAX_WARM = 6


class LauncherPool:
    """Starts each on first use, and keeps the most recent few: each can hold 200 MB."""

    def __init__(self) -> None:
        self.plain = Launcher(PLUGINS)
        """For plugins that use numpy alone. It starts at once, to warm up while the caller does."""
        self._others: dict[Runtime, Launcher] = {}

    def get(self, runtime: Runtime) -> Launcher:
        """Confined as `plain` is, so what was required of that holds for all."""
        if runtime == PLUGINS:
            return self.plain
        self._others[runtime] = launcher = self._others.pop(runtime, None) or _start(runtime)
        if len(self._others) > _MAX_WARM:
            self._others.pop(next(iter(self._others))).close()
        if self.plain.confinement not in (launcher.confinement, "none"):
            raise GraderFaultError("This machine cannot confine code that uses these libraries.")
        return launcher

    def close(self) -> None:
        self.plain.close()
        while self._others:
            self._others.popitem()[1].close()


def _start(runtime: Runtime) -> Launcher:
    for library in (name.partition(".")[0] for name in runtime.warmed):
        if not importlib.util.find_spec(library):
            raise GraderFaultError(
                f"This work may use {library}, which is not installed beside the grader. Install "
                "it, and grade again."
            )
    return Launcher(runtime)
