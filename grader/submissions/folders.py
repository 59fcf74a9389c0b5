"""List the files in a folder that are the student's own, and not what tools leave there."""

import os
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import IO, Literal, Protocol, Self, TypeVar

from grader.model.errors import SubmissionError

MAX_ENTRIES = 20_000
ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
"""A folder that holds one of these is a Python environment. Work may lie in it too."""
_ENVIRONMENT_PARTS = ENVIRONMENT_MARKS | {
    *("bin", "etc", "include", "lib", "lib64", "libs", "man", "share", "ssl"),
    *("dlls", "library", "scripts", "tools"),  # on Windows
}
_CLUTTER = {"__pycache__", "__MACOSX", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}
_COURSE_FOLDERS = {"grader", "assignments", "solutions", "tests", "build"}


class PathLike(Protocol):
    """A Path, or a member of an archive."""

    @property
    def name(self) -> str: ...
    def __truediv__(self, name: str, /) -> Self: ...
    def exists(self) -> bool: ...
    def iterdir(self) -> Iterator[Self]: ...
    def stat(self) -> os.stat_result: ...
    def lstat(self) -> os.stat_result: ...
    def open(self, mode: Literal["rb"]) -> AbstractContextManager[IO[bytes]]: ...
    def read_bytes(self) -> bytes: ...


P = TypeVar("P", bound=PathLike)


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def is_environment_part(name: str) -> bool:
    """Of a file or folder directly in a Python environment."""
    return name.lower() in _ENVIRONMENT_PARTS


def walk(folder: P) -> Iterator[tuple[str, P]]:
    """Each regular file, with its path from `folder`. Links are not followed."""
    entries, pending = 0, [("", folder)]
    while pending:
        prefix, current = pending.pop()
        children = {child.name: child for child in current.iterdir()}
        if (entries := entries + len(children)) > MAX_ENTRIES:
            raise SubmissionError(f"{folder.name} holds more than {MAX_ENTRIES:,} files.")
        skipped = set(filter(is_clutter, children))
        if not ENVIRONMENT_MARKS.isdisjoint(children):
            skipped.update(filter(is_environment_part, children))
        # A student's repository holds the grader itself beside their work.
        if "grader" in children and (current / "grader" / "__main__.py").exists():
            skipped |= _COURSE_FOLDERS
        for name in sorted(children.keys() - skipped):
            mode = children[name].lstat().st_mode
            if stat.S_ISDIR(mode):
                pending.append((f"{prefix}{name}/", children[name]))
            elif stat.S_ISREG(mode):
                yield prefix + name, children[name]
