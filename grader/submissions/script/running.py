"""Run a submitted script on one data set after another, each in a new sandbox."""

import os
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec

from grader.authoring.draw import Inputs
from grader.authoring.outputs import Files
from grader.authoring.scripts import DataSet, Script
from grader.engine.cases import read_only
from grader.model.result import Frame
from grader.model.text import printable
from grader.sandbox.channel import RawFrame
from grader.sandbox.launcher import Launcher
from grader.sandbox.limits import Limits
from grader.sandbox.process import Process, StoppedError
from grader.sandbox.protocol import PACKAGE
from grader.submissions.files import Submission
from grader.submissions.locations import Locator
from grader.submissions.plugin.sandboxed import FORGIVEN_KILLS, start_sandbox
from grader.submissions.script.data import ScriptCase, ScriptData
from grader.submissions.script.files import collect, data_files
from grader.submissions.script.finding import script_files
from grader.submissions.script.hints import Stop, explain_ending
from grader.submissions.script.inside.protocol import Ending, Job
from grader.values import wire

_CALLS_PER_RUN = 10
"""A run may take as long as this many calls of a hook: scripts often call scipy for each point."""
_FULL_RUNS = 4
"""Once the runs have together taken this many allowances, the rest get one call's time each."""
_ENDING = msgspec.msgpack.Decoder(Ending)


class Run(NamedTuple):
    data: DataSet
    attempt: int
    """0, or the number of the spare."""
    case: ScriptCase
    inputs: Inputs
    answers: Inputs
    files: Files
    contents: list[bytes | str]
    output: str
    stop: Stop | None
    """Why it did not end normally."""


class Runner:
    """Runs are made when a check first asks for them, and kept."""

    def __init__(
        self,
        submission: Submission,
        entry: str,
        script: Script,
        stored: ScriptData,
        launcher: Launcher,
        limits: Limits,
    ) -> None:
        self.name = PurePosixPath(entry).name
        self.script = script
        self.stored = stored
        self.runs: dict[tuple[DataSet, int], Run] = {}
        self.seconds = 0.0
        self._files = script_files(submission, entry, script)
        self._launcher = launcher
        self._limits = limits
        self._root = f"{launcher.scratch / PACKAGE}{os.sep}"
        self._prefix = entry.removesuffix(self.name).replace("/", os.sep)
        self._locator = Locator(submission, "")
        self._time_left = _FULL_RUNS * _CALLS_PER_RUN * limits.call_seconds
        self._kills_to_forgive = FORGIVEN_KILLS

    def run(self, data: DataSet, attempt: int = 0) -> Run:
        if (data, attempt) not in self.runs:
            self.runs[data, attempt] = self._run(data, attempt)
        return self.runs[data, attempt]

    def job(self, inputs: Inputs, attempt: int) -> Job:
        """A spare gets other random numbers too, since it may be the start that was unlucky."""
        return Job(self._files | data_files(self.script, inputs), self.command(inputs), attempt)

    def command(self, inputs: Inputs) -> list[str]:
        return [self.name, *self.script.command.format_map(inputs).split()[1:]]

    def frames(self, raw: list[RawFrame]) -> list[Frame]:
        own = [frame for frame in raw if frame[0].startswith(self._root)]
        return self._locator.own_frames(
            [(file.replace(self._root, self._prefix), line, name) for file, line, name in own]
        )

    def text(self, untrusted: str, limit: int = 1000) -> str:
        """Fit to show, and without the scratch folder's name, which differs in every session."""
        text = untrusted[: 4 * limit].replace(self._root, "")
        return printable(text.replace(str(self._launcher.scratch), "~"), limit)

    def _run(self, data: DataSet, attempt: int) -> Run:
        case = self.stored.cases[data.description][attempt]
        inputs = read_only(wire.decode(case.inputs))
        job = self.job(inputs, attempt)
        output, stop = self._execute(job, data.harsh)
        given = {name.partition("/")[0] for name in job.files}
        written, contents = collect(self._launcher.scratch / PACKAGE, self.script, given)
        answers = read_only(wire.decode(case.answers))
        return Run(data, attempt, case, inputs, answers, written, contents, output, stop)

    def _execute(self, job: Job, harsh: bool) -> tuple[str, Stop | None]:
        """What the script printed, and why it did not end normally."""
        seconds = self._limits.call_seconds
        if self._time_left > 0 and not harsh:
            seconds *= _CALLS_PER_RUN
        process = start_sandbox(self._launcher, self._limits._replace(call_seconds=seconds), job)
        try:
            ending = _await_ending(process)
        except StoppedError as stopped:
            if stopped.killed and self._kills_to_forgive:  # perhaps by the machine
                self._kills_to_forgive -= 1
                return self._execute(job, harsh)
            if stopped.status == "timeout" and not harsh:
                self._time_left = 0  # an endless loop gets the full time only once
            message = f"Your script {stopped.reason}."
            return stopped.output, Stop(stopped.status, message, stopped.frames)
        finally:
            self._time_left -= process.seconds
            self._launcher.stop()
        self.seconds += ending.seconds if 0 <= ending.seconds <= seconds else 0
        return ending.output, explain_ending(ending)


def _await_ending(process: Process) -> Ending:
    try:
        return _ENDING.decode(process.request(b""))
    except (ValueError, RecursionError):
        raise process.reject() from None
