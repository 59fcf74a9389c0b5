"""A submission, and how its files are sorted into code, data and documents."""

import contextlib
import hashlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grader.model.doubts import Doubt, Topic
from grader.model.errors import EmptySubmissionError, SubmissionError
from grader.sandbox.limits import MEGABYTE
from grader.submissions.folders import PathLike, is_clutter, walk
from grader.submissions.kinds import CODE_SUFFIXES, FileKind, code_name, file_kind, shows_work

MAX_FILES = 500
MAX_CODE_BYTES = 200 * MEGABYTE
"""Notebooks hold their images."""
MAX_DATA_FILE_BYTES = 8 * MEGABYTE
_MAX_DATA_BYTES = 2 * MAX_DATA_FILE_BYTES
_MAX_DOCUMENT_BYTES = 100 * MEGABYTE


class Submission(Struct, frozen=True):
    name: str
    """The file's or folder's own name."""
    files: dict[str, bytes]
    """Python files and notebooks, by relative path with forward slashes."""
    data: dict[str, bytes] = {}
    """Small files that the code may read."""
    documents: dict[str, bytes] = {}
    """Markdown and PDF files, for a person to read."""
    unread: list[str] = []
    """Files that were left unread, though the work may be in them."""

    @property
    def doubts(self) -> list[Doubt]:
        message = "{} was not read, and may hold another version of the work."
        return [Doubt(Topic.WORK, message.format(path)) for path in self.unread[:3]]

    def digest(self) -> str:
        content = hashlib.sha256()
        for name, data in sorted((self.files | self.data | self.documents).items()):
            content.update(f"{name!a} {len(data)}\n".encode())
            content.update(data)
        return content.hexdigest()


class NoCodeError(SubmissionError):
    """Something was handed in, but no code. `submission` holds its documents."""

    def __init__(self, message: str, submission: Submission) -> None:
        super().__init__(message)
        self.submission = submission


def is_code(path: str) -> bool:
    """Whether a relative path names a student's code, and not what tools leave beside it."""
    parts = PurePosixPath(path).parts
    return path.lower().endswith(CODE_SUFFIXES) and not any(map(is_clutter, parts))


def code_files(folder: Path) -> Iterator[Path]:
    return (file for path, file in walk(folder) if path.lower().endswith(CODE_SUFFIXES))


def read_submission(path: Path) -> Submission:
    """A file alone, or what a folder holds. Links inside a folder are never followed."""
    try:
        if path.is_dir():
            found = dict(walk(path))
        elif path.is_file():
            found = {path.name: path}
        else:
            raise SubmissionError(f"There is no file or folder at {path}.")
        return read_files(Path(os.path.abspath(path)).name, found)
    except OSError as error:
        raise SubmissionError(f"Cannot read {error.filename}: {error.strerror}.") from error


def read_files(name: str, found: Mapping[str, PathLike]) -> Submission:
    """Raises EmptySubmissionError if there are no files, and NoCodeError if none is code."""
    name = valid_name(name)
    if not found:
        raise EmptySubmissionError(f"There is no .py file or notebook at {name}.")
    kinds: dict[FileKind, dict[str, PathLike]] = {kind: {} for kind in FileKind}
    for path in sorted(found):
        kinds[file_kind(path, found[path])][valid_name(path)] = found[path]

    code, unread = _read_code(name, kinds[FileKind.CODE]), list(kinds[FileKind.UNREADABLE])
    if any(map(shows_work, code.values())):
        unread += kinds[FileKind.MISNAMED_CODE]
    else:
        code |= _read_code(name, kinds[FileKind.MISNAMED_CODE])
    if not any(map(shows_work, code.values())):
        unread += kinds[FileKind.EXPORT]
    files: dict[str, bytes] = {}
    for path, content in code.items():
        proper = code_name(path, content, taken=code.keys() | files.keys())
        files[proper] = content
        name = proper if name == path else name

    data = _read_smallest(kinds[FileKind.DATA], MAX_DATA_FILE_BYTES, _MAX_DATA_BYTES)
    documents = _read_smallest(kinds[FileKind.DOCUMENT], _MAX_DOCUMENT_BYTES, _MAX_DOCUMENT_BYTES)
    unread += sorted(kinds[FileKind.DOCUMENT].keys() - documents.keys())
    submission = Submission(name, files, data, documents, unread)
    others = [*unread, *documents, *kinds[FileKind.DATA], *kinds[FileKind.OTHER]]
    if others and not any(content.strip() for content in files.values()):
        message = f"There is no Python code or notebook, but {others[0]} may hold the work."
        raise NoCodeError(message, submission)
    return submission


def valid_name(name: str) -> str:
    """A file name as text, even if the disk holds bytes that are not UTF-8."""
    return name.encode(errors="replace").decode()


def _read_code(name: str, found: dict[str, PathLike]) -> dict[str, bytes]:
    sizes = {path: file.stat().st_size for path, file in found.items()}
    if len(found) > MAX_FILES or sum(sizes.values()) > MAX_CODE_BYTES:
        limit = f"{MAX_FILES} code files or {MAX_CODE_BYTES // MEGABYTE} MB of code and notebooks"
        raise SubmissionError(f"{name} holds more than {limit}.")
    return {path: file.read_bytes() for path, file in found.items()}


def _read_smallest(found: dict[str, PathLike], each_bytes: int, room: int) -> dict[str, bytes]:
    """As many as fit."""
    sizes = {path: file.stat().st_size for path, file in found.items()}
    contents = {}
    for path in sorted(found, key=sizes.__getitem__)[:MAX_FILES]:
        room -= sizes[path]
        if sizes[path] <= each_bytes and room >= 0:
            with contextlib.suppress(OSError, SubmissionError):  # the code may not need it
                contents[path] = found[path].read_bytes()
    return dict(sorted(contents.items()))
