"""Turn the sandbox's stack frames into lines of the student's own files."""

import os
import re
from functools import cached_property

from grader.model.result import Frame
from grader.model.text import printable
from grader.sandbox.channel import RawFrame
from grader.submissions.files import Submission
from grader.submissions.plugin.load_messages import Source
from grader.submissions.sources import readable_sources, written_files

_MAX_FRAMES = 8


class Locator:
    def __init__(self, submission: Submission, root: str) -> None:
        """`root` is where the sandbox has the submission, with a final separator."""
        self._submission = submission
        self._root = root

    @cached_property
    def _sources(self) -> dict[str, Source]:
        sources = [each for cells in readable_sources(self._submission).values() for each in cells]
        return {
            _escaped(self._root + source.label.replace("/", os.sep)): source
            for source in [*sources, *written_files(sources).values()]
        }

    def own_frames(self, raw: list[RawFrame]) -> list[Frame]:
        """The innermost few, each once, so that a runaway recursion stays short."""
        frames = []
        for filename, line, function in dict.fromkeys(raw[-100:]):
            if source := self._sources.get(_escaped(filename)):
                lines = source.text.split("\n")
                line = min(max(line, 1), len(lines))
                # Python says that a function begins at its first decorator.
                while (
                    function.isidentifier() and line < len(lines) and _is_decorator(lines[line - 1])
                ):
                    line += 1
                name = "" if function == "<module>" else printable(function, 80)
                code = printable(lines[line - 1].strip(), 200)
                frames.append(Frame(printable(source.path, 300), line, source.cell, name, code))
        return frames[-_MAX_FRAMES:]


def _is_decorator(line: str) -> bool:
    return re.match(r"\s*@\w", line) is not None


def _escaped(filename: str) -> str:
    """As faulthandler writes it."""
    return filename.encode("ascii", "backslashreplace").decode()
