"""What joins the judge to a sandbox: a pair of pipes for messages, and a log file.

The log outlives a crash. It holds the number of the step in hand, what that step has printed,
and after those the traceback that `faulthandler` writes. It only ever explains a verdict.
"""

import mmap
import re
import struct
from typing import IO

MAX_OUTPUT_BYTES = 2000
OWN_ERROR_EXIT_CODE = 213
"""The grader's code in the sandbox has raised an exception, which the log has as its output."""
_LENGTH = struct.Struct("<Q")
_STEP = struct.Struct("<II")  # step number, bytes printed
LOG_HEADER_BYTES = 4096
_DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d{1,9}) in (.*)$', re.MULTILINE)

RawFrame = tuple[str, int, str]
"""A file name, a line number and a function name, as the sandbox knows them."""


class Channel:
    """Length-prefixed messages."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self.reader = reader
        self.writer = writer

    def send(self, message: bytes) -> None:
        self.writer.write(_LENGTH.pack(len(message)))
        self.writer.write(message)
        self.writer.flush()

    def receive(self, max_bytes: int = 2**62) -> bytes:
        """Raises EOFError when the other side has gone, ValueError past `max_bytes`."""
        (size,) = _LENGTH.unpack(self._read(_LENGTH.size))
        if size > max_bytes:
            raise ValueError("the message is too long")
        return self._read(size)

    def _read(self, size: int) -> bytes:
        data = self.reader.read(size)
        if len(data) < size:
            raise EOFError
        return data


class LogWriter:
    """The sandbox's end of the log. It is memory-mapped, so a step costs no system call."""

    def __init__(self, descriptor: int = -1) -> None:
        self._map = mmap.mmap(descriptor, LOG_HEADER_BYTES)
        self._step = 0

    def begin(self, step: int) -> None:
        self._step = step
        _STEP.pack_into(self._map, 0, step, 0)

    def printed(self, output: bytes) -> None:
        self._map[_STEP.size : _STEP.size + len(output)] = output
        _STEP.pack_into(self._map, 0, self._step, len(output))


def read_log(log: IO[bytes]) -> tuple[int, str, list[RawFrame]]:
    """The step in hand, its output, and the stack at death (outermost call first)."""
    log.seek(0)
    content = log.read(16 * LOG_HEADER_BYTES).ljust(LOG_HEADER_BYTES, b"\0")
    step, size = _STEP.unpack_from(content)
    output = content[_STEP.size :][: min(size, MAX_OUTPUT_BYTES)].decode(errors="replace")
    dump = content[LOG_HEADER_BYTES:].decode(errors="replace").replace("\r", "")
    frames = [(file, int(line), name) for file, line, name in _DUMPED_FRAME.findall(dump)]
    return step, output, frames[::-1]
