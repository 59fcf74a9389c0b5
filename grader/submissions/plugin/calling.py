"""Call a plugin's hooks for use rather than for a grade, as `demo` and `run` do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grader.authoring.direct import direct_hooks
from grader.authoring.expect import WrongAnswer
from grader.authoring.hooks import Hook, Hooks
from grader.course.assignment import Assignment
from grader.course.solutions import read_plugin, reference_functions
from grader.engine.replay import NoAnswerError, Student
from grader.model.errors import UsageError
from grader.sandbox.launcher import Launcher
from grader.sandbox.limits import Limits
from grader.submissions.plugin.sandboxed import SandboxedPlugin

GENEROUS_LIMITS = Limits(call_seconds=60, memory_mb=2048, answer_mb=64)


@contextmanager
def open_hooks(
    assignment: Assignment, plugin: Path | None, limits: Limits = GENEROUS_LIMITS
) -> Iterator[Hooks]:
    """The plugin's hooks, in the sandbox. A hook that gives no usable answer is a UsageError.

    Without a plugin: the reference's, or in the student kit those of ID.py in the working folder.
    """
    if plugin is None and assignment.has_solutions:
        yield direct_hooks(assignment.hooks.values(), reference_functions(assignment))
        return
    path = plugin or Path(f"{assignment.id}.py")
    if plugin is None and not path.exists():
        raise UsageError(f"There is no {path} here. Name your plugin with --plugin.")

    with Launcher() as launcher:
        sandboxed = SandboxedPlugin(read_plugin(path), assignment, launcher, limits)

        def call(hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
            sandboxed.reset_time()
            try:
                return Student(sandboxed).call(hook, calls)
            except WrongAnswer as wrong:
                message = wrong.message
            except NoAnswerError as error:
                places = sandboxed.frames(error.problem.frames)[-1:]
                message = sandboxed.text(error.problem.message) + "".join(f" ({p})" for p in places)
            raise UsageError(f"This needs a working {hook.name} in {path}. {message}")

        yield Hooks(assignment.hooks.values(), call)
