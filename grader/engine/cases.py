"""The stored cases of one assignment, and their file format."""

import zlib
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from grader.model.errors import UsageError
from grader.values import wire

FORMAT_VERSION = 1


class NoValue(Struct, frozen=True):
    kind: str
    """Of the problem that came in the answer's place."""


Answer = bytes | NoValue


class Case(Struct, frozen=True, dict=True):
    group: int
    small: bool
    inputs: bytes
    answers: list[bytes]
    """What `reference` returned to the check, in order."""
    opening_hook: str
    opening: list[bytes]
    """The check's first request to the student. It cannot depend on an answer, so the openings
    of all cases go to the sandbox together without giving one away."""
    passing: list[bytes]
    """The reference's replies to the opening, if the check asks nothing more. It passed on these,
    so it need not be run on the very same bytes again."""

    @cached_property
    def decoded(self) -> tuple[dict[str, Any], list[Any]]:
        return read_only(wire.decode(self.inputs)), read_only(list(map(wire.decode, self.answers)))


class Suspect(Struct, frozen=True):
    """How a known mistake answers the probes. None means as the reference does."""

    diagnosis: str
    answers: list[Answer | None]
    catalogued: bool
    """Written by the author, as opposed to made by altering one of the reference's arguments."""


class Probes(Struct, frozen=True):
    """Calls to one hook that tell its mistakes apart."""

    calls: list[bytes]
    right: list[bytes]
    suspects: list[Suspect]


class Book(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    assignment: str
    digest: str
    """Of the assignment when these were drawn. The seed is not stored."""
    cases: dict[str, list[Case]]
    """By check, simplest first."""
    probes: dict[str, Probes]
    """By hook."""
    script: bytes = b""
    """The ScriptData, if the assignment takes a script. Left encoded, so plugins pay nothing."""

    def to_bytes(self) -> bytes:
        content = msgspec.msgpack.encode(self)
        return content + zlib.crc32(content).to_bytes(4, "little")

    @staticmethod
    def from_bytes(data: bytes, origin: object) -> "Book":
        content = memoryview(data)[:-4]
        try:
            if zlib.crc32(content).to_bytes(4, "little") != data[-4:]:
                raise ValueError("the checksum is wrong")
            if msgspec.msgpack.decode(content, type=_Version).format_version > FORMAT_VERSION:
                raise ValueError("a later release wrote them")
            return msgspec.msgpack.decode(content, type=Book)
        except ValueError as error:
            raise UsageError(f"The stored cases in {origin} cannot be read: {error}.") from error


class _Version(Struct):
    format_version: int


def read_only(value: Any) -> Any:
    """A case serves many submissions, so a check must not be able to change it."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            read_only(item)
    return value
