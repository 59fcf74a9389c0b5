"""Call a plugin's hooks for use rather than for a grade, as `demo` and `run` do."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grader.authoring.declaring import Hooks
from grader.authoring.direct import direct_hooks
from grader.course.assignment import Assignment
from grader.course.solutions import reference_functions
from grader.engine.transcript import NoAnswer, Transcript
from grader.model.errors import UsageError
from grader.model.failures import WrongAnswer
from grader.sandbox.limits import Limits
from grader.sandbox.pool import LauncherPool
from grader.submissions.files import Submission
from grader.submissions.plugin.sandboxed import SandboxedPlugin, plugin_runtime
from grader.submissions.trusted import read_plugin
from grader.values.hooks import Hook

GENEROUS_LIMITS = Limits(call_seconds=60, memory_mb=2048, answer_mb=64, total_seconds=math.inf)


@contextmanager
def open_hooks(
    assignment: Assignment, plugin: Path | Submission | None, limits: Limits = GENEROUS_LIMITS
) -> Iterator[Hooks]:
    """The plugin's hooks, in the sandbox. A hook that gives no usable answer is a UsageError.

    Without a plugin: the reference's, or in the student kit those of ID.py in the working folder.
    """
    if plugin is None and assignment.has_solutions:
        yield direct_hooks(assignment.hooks.values(), reference_functions(assignment))
        return
    if plugin is None:
        plugin = Path(f"{assignment.id}.py")
        if not plugin.exists():
            raise UsageError(f"There is no {plugin} here. Name your plugin with --plugin.")
    path, submission = (plugin, read_plugin(plugin)) if isinstance(plugin, Path) else (None, plugin)

    with contextlib.closing(LauncherPool()) as launchers:
        launcher = launchers.get(plugin_runtime(assignment))
        sandboxed = SandboxedPlugin(submission, assignment, launcher, limits)
        yield Hooks(assignment.hooks, _InUse(sandboxed, path).call)


class _InUse(Transcript):
    """Keeps no record of its calls, and turns each failure into a UsageError.

    Without a `path` the code is in no file that the user could open, so no line is named.
    """

    def __init__(self, plugin: SandboxedPlugin, path: Path | None) -> None:
        super().__init__(plugin)
        self._plugin = plugin
        self._path = path

    def call(self, hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
        plugin = self._plugin
        plugin.allow(plugin.sandbox.limits.check_seconds)
        self.exchanges, self.requests = [], []
        try:
            return super().call(hook, calls)
        except WrongAnswer as wrong:
            message = wrong.message
        except NoAnswer as error:
            places = plugin.frames(error.problem.frames)[-1:] if self._path else []
            message = plugin.text(error.problem.message) + "".join(f" ({p})" for p in places)
        where = f" in {self._path}" if self._path else ""
        raise UsageError(f"This needs a working {hook.label}{where}. {message}")
