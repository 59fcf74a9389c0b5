"""Load a plugin into a sandbox, leaving out the top-level statements that stop one."""

from collections.abc import Callable

from grader.course.assignment import Assignment
from grader.course.starter import starter
from grader.model.errors import SubmissionError
from grader.model.result import Frame, Notice
from grader.sandbox.channel import RawFrame
from grader.sandbox.limits import FILE_BYTES, MEGABYTE, Limits
from grader.sandbox.process import Patience, StoppedError
from grader.sandbox.protocol import Problem
from grader.submissions.entries import find_entries, readable_sources
from grader.submissions.files import Submission
from grader.submissions.plugin.protocol import Load, Loaded, Signature
from grader.submissions.sources import written_modules

_ATTEMPTS = 4
_MAX_NOTICES = 10


def load_request(submission: Submission, assignment: Assignment, limits: Limits) -> Load:
    entries = find_entries(readable_sources(submission), assignment.hooks, starter(assignment))
    modules = {name: data for name, data in submission.files.items() if name.lower()[-3:] == ".py"}
    if large := [name for name, data in modules.items() if len(data) > FILE_BYTES]:
        raise SubmissionError(f"{large[0]} is larger than {FILE_BYTES // MEGABYTE} MB.")
    return Load(
        submission.name,
        submission.data | modules | written_modules(entries),
        entries,
        {name: Signature(hook.parameters) for name, hook in assignment.hooks.items()},
        limits.answer_mb * MEGABYTE,
    )


class Loading:
    """Loads one plugin, as often as its sandbox dies, and remembers what to leave out.

    `start` replaces the sandbox with one that has the request's files. `ask` tells it to load
    them, and raises StoppedError if it dies. `forgive` says whether a death may not have been the
    plugin's doing.
    """

    def __init__(
        self,
        request: Load,
        start: Callable[[Load], None],
        ask: Callable[[Patience | None], Loaded],
        forgive: Callable[[StoppedError], bool],
    ) -> None:
        self.request = request
        self._start = start
        self._ask = ask
        self._forgive = forgive

    def load(self) -> Loaded:
        """Leaves a sandbox ready for calls, unless every hook is unusable."""
        for _ in range(_ATTEMPTS):
            self._start(self.request)
            try:
                return self._ask(None)
            except StoppedError as stopped:
                message = f"Your top-level code {stopped.reason}."
                problem = Problem(stopped.status, message, stopped.frames)
                if self._forgive(stopped):
                    continue
                if stopped.step in self.request.skipped:
                    break
                self.request.skipped[stopped.step] = Problem(stopped.status, message)
        return Loaded(dict.fromkeys(self.request.hooks, problem), [problem], {}, {})


def load_notices(
    loaded: Loaded, frames: Callable[[list[RawFrame]], list[Frame]], text: Callable[[str], str]
) -> list[Notice]:
    """What to tell the student. `frames` and `text` make the sandbox's words fit to show."""
    return [
        Notice(
            f"This line was skipped. {text(problem.message)}",
            next(reversed(frames(problem.frames)), None),
        )
        for problem in loaded.problems[:_MAX_NOTICES]
    ]
