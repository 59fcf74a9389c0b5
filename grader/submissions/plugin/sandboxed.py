"""A submission running in a sandbox, which is started again whenever it dies."""

import errno
import os
from typing import TypeVar

import msgspec

from grader.course.assignment import Assignment
from grader.model.errors import GraderFaultError, SubmissionError
from grader.model.result import Frame
from grader.model.text import printable
from grader.sandbox.channel import RawFrame
from grader.sandbox.launcher import Launcher
from grader.sandbox.limits import DEFAULT_LIMITS, Limits
from grader.sandbox.process import Patience, Process, StoppedError
from grader.sandbox.protocol import PACKAGE, Batch, Problem, Replies, Reply
from grader.submissions.files import Submission
from grader.submissions.locations import Locator
from grader.submissions.plugin.loading import Loading
from grader.submissions.plugin.protocol import Load, Loaded
from grader.submissions.plugin.request import load_request

T = TypeVar("T")
FORGIVEN_KILLS = 2
_LOADED, _REPLIES = msgspec.msgpack.Decoder(Loaded), msgspec.msgpack.Decoder(Replies)
_ERRNO = msgspec.msgpack.Decoder(int)
_BAD_FILES = {errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EFBIG}


class HaltedError(Exception):
    """The sandbox died during `call`, and the rest of its batch went with it."""

    def __init__(self, call: bytes, reply: Reply) -> None:
        self.call = call
        self.reply = reply


def start_sandbox(launcher: Launcher, limits: Limits, request: msgspec.Struct) -> Process:
    """A new sandbox that has unpacked the request's files, and has run none of them yet."""
    process = launcher.start(limits)
    try:
        error = _ERRNO.decode(process.request(msgspec.msgpack.encode(request)))
    except (StoppedError, ValueError) as stopped:
        raise GraderFaultError("The sandbox stopped before it ran any code.") from stopped
    if error:
        blame = SubmissionError if error in _BAD_FILES else GraderFaultError
        raise blame(f"The submission cannot be copied to the sandbox: {os.strerror(error)}.")
    return process


class SandboxedPlugin:
    def __init__(
        self,
        submission: Submission,
        assignment: Assignment,
        launcher: Launcher,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        request = load_request(submission, assignment, limits)
        self.loading = Loading(request, self._start, self._ask_to_load, self._deserves_another_try)
        self.seconds = 0.0
        self._launcher = launcher
        self._limits = limits
        self._root = f"{launcher.scratch / PACKAGE}{os.sep}"
        self._locator = Locator(submission, self._root)
        self._process: Process | None = None
        self._given_up: dict[str, Problem] = {}
        self._kills = 0
        self.loaded = self._load()

    def unusable(self, hook: str) -> Problem | None:
        return self._given_up.get(hook) or self.loaded.unusable.get(hook)

    def reset_time(self) -> None:
        if self._process:
            self._process.reset_time()

    def run(self, hook: str, calls: list[bytes]) -> list[Reply]:
        """Replies to the first calls: at least one, and none after a problem."""
        if self._process is None and not self.unusable(hook):
            self.loaded = self._load()
        if problem := self.unusable(hook):
            return [Reply(problem=problem)]
        try:
            answered = self._ask(Batch(hook, calls), _REPLIES)
            if not 0 < len(answered.replies) <= len(calls):
                raise self._reject()
        except StoppedError as stopped:
            if self._deserves_another_try(stopped):
                return self.run(hook, calls)
            problem = Problem(stopped.status, f"{hook} {stopped.reason}.", stopped.frames)
            if stopped.status == "timeout":
                message = f"{hook} ran out of time in an earlier check, so it was not run again."
                self._given_up[hook] = Problem("timeout", message, stopped.frames)
            call = calls[min(stopped.step, len(calls) - 1)]
            raise HaltedError(call, Reply(problem=problem, output=stopped.output)) from None
        if 0 <= answered.seconds <= self._limits.check_seconds:
            self.seconds += answered.seconds
        if (problem := answered.replies[-1].problem) and problem.kind == "MemoryError":
            self.close()  # what it has hoarded must not starve the other hooks
        return answered.replies

    def frames(self, raw: list[RawFrame]) -> list[Frame]:
        return self._locator.own_frames(raw)

    def text(self, untrusted: str, limit: int = 1000) -> str:
        """Fit to show, and with the student's files under their own names."""
        return printable(untrusted[: 4 * limit].replace(self._root, ""), limit)

    def close(self) -> None:
        self._process = None
        self._launcher.stop()

    def _load(self) -> Loaded:
        loaded = self.loading.load()
        self.reset_time()
        return loaded

    def _start(self, request: Load) -> None:
        self._process = start_sandbox(self._launcher, self._limits, request)

    def _ask_to_load(self, patience: Patience | None) -> Loaded:
        return self._ask(None, _LOADED, patience)

    def _deserves_another_try(self, stopped: StoppedError) -> bool:
        self._kills += stopped.killed
        return stopped.killed and self._kills <= FORGIVEN_KILLS

    def _ask(
        self,
        message: Batch | None,
        decoder: msgspec.msgpack.Decoder[T],
        patience: Patience | None = None,
    ) -> T:
        assert self._process
        try:
            return decoder.decode(self._process.request(msgspec.msgpack.encode(message), patience))
        except (ValueError, RecursionError):
            raise self._reject() from None
        except StoppedError:
            self._process = None
            raise

    def _reject(self) -> StoppedError:
        process, self._process = self._process, None
        assert process
        return process.reject()
