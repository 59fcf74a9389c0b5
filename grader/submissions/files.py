"""Read a submission from disk."""

import hashlib
import os
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Protocol, Self, TypeVar

from msgspec import Struct

from grader.model.errors import EmptySubmissionError, SubmissionError

CODE_SUFFIXES = (".py", ".ipynb")
MAX_BYTES = 50 * 2**20
MAX_FILES = 500
MAX_ENTRIES = 20_000
_NOT_THE_STUDENTS = {"__pycache__", "__MACOSX", "site-packages", "node_modules"}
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
    def read_bytes(self) -> bytes: ...


P = TypeVar("P", bound=PathLike)


class Submission(Struct, frozen=True):
    name: str
    """The file's or folder's own name."""
    files: dict[str, bytes]
    """Python files and notebooks, by relative path with forward slashes."""
    data: dict[str, bytes] = {}
    """Small files that the code may read."""
    documents: dict[str, bytes] = {}
    """Markdown and PDF files, for a person to read."""

    def digest(self) -> str:
        content = hashlib.sha256()
        for name, data in sorted((self.files | self.data | self.documents).items()):
            content.update(f"{name!a} {len(data)}\n".encode())
            content.update(data)
        return content.hexdigest()


def is_code(path: str) -> bool:
    """Whether a relative path names a student's code, and not what tools leave beside it."""
    parts = PurePosixPath(path).parts
    return path.lower().endswith(CODE_SUFFIXES) and not any(map(is_clutter, parts))


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _NOT_THE_STUDENTS


def read_submission(path: Path) -> Submission:
    """A file alone, or the code in a folder. Links inside a folder are never followed."""
    try:
        if path.is_dir():
            found = {file.relative_to(path).as_posix(): file for file in code_files(path)}
        elif path.is_file():
            found = {path.name: path} if path.suffix.lower() in CODE_SUFFIXES else {}
        else:
            raise SubmissionError(f"There is no file or folder at {path}.")
        return read_files(Path(os.path.abspath(path)).name, found)
    except OSError as error:
        raise SubmissionError(f"Cannot read {error.filename}: {error.strerror}.") from error


def read_files(name: str, found: Mapping[str, PathLike]) -> Submission:
    if not found:
        raise EmptySubmissionError(f"There is no .py file or notebook at {name}.")
    if len(found) > MAX_FILES or sum(f.stat().st_size for f in found.values()) > MAX_BYTES:
        limit = f"{MAX_FILES} code files or {MAX_BYTES // 2**20} MB of code"
        raise SubmissionError(f"{name} holds more than {limit}.")
    files = {valid_name(path): found[path].read_bytes() for path in sorted(found)}
    return Submission(valid_name(name), files)


def valid_name(name: str) -> str:
    """A file name as text, even if the disk holds bytes that are not UTF-8."""
    return name.encode(errors="replace").decode()


def code_files(folder: P, suffixes: tuple[str, ...] = CODE_SUFFIXES) -> Iterator[P]:
    entries, pending = 0, [folder]
    while pending:
        current = pending.pop()
        if (current / "pyvenv.cfg").exists() and current != folder:
            continue
        # A student's repository holds the grader itself beside their work.
        skipped = _COURSE_FOLDERS if (current / "grader" / "__main__.py").exists() else set()
        for child in current.iterdir():
            entries += 1
            if entries > MAX_ENTRIES:
                raise SubmissionError(f"{folder.name} holds more than {MAX_ENTRIES:,} files.")
            if is_clutter(child.name) or child.name in skipped:
                continue
            mode = child.lstat().st_mode
            if stat.S_ISDIR(mode):
                pending.append(child)
            elif stat.S_ISREG(mode) and child.name.lower().endswith(suffixes):
                yield child
