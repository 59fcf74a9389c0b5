"""Read one student's uploads, which may be files, folders and zips, as one Submission."""

import io
import stat
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.classroom.intake.archives import Entry, Zipped, open_zip
from grader.model.errors import EmptySubmissionError, SubmissionError
from grader.submissions.files import (
    CODE_SUFFIXES,
    MAX_ENTRIES,
    Submission,
    code_files,
    read_files,
)

MAX_EXPANDED_BYTES = 100 * 2**20
MAX_NESTING = 3
# With one of these and no code, the work is probably there, and a zero would be wrong.
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_MAY_HOLD_CODE = (*_OTHER_ARCHIVES, ".html", ".py.txt", ".ipynb.txt", ".ipynb.json")
_WANTED = (*CODE_SUFFIXES, ".zip", *_MAY_HOLD_CODE)
_DIRECTORY_RECORD = b"PK\x01\x02"


def read_uploads(uploads: dict[str, Entry]) -> Submission:
    """`uploads` are by the names that the student gave them. Raises SubmissionError."""
    reader = _Reader()
    name = next(iter(uploads)) if len(uploads) == 1 else "submission"
    try:
        for path, entry in uploads.items():
            reader.add(path, entry, alone=len(uploads) == 1)
        if reader.unopened and not reader.code:
            raise SubmissionError(
                f"There is no .py file or notebook, but {reader.unopened[0]} may hold the work."
            )
        submission = read_files(name.removesuffix(".zip"), reader.code)
    except OSError as error:
        raise SubmissionError(f"Cannot read {name}: {error.strerror}.") from error
    if not any(content.strip() for content in submission.files.values()):
        raise EmptySubmissionError(f"There is no code in {name}.")
    return submission


def is_link(entry: Entry) -> bool:
    return stat.S_ISLNK(entry.lstat().st_mode)


class _Reader:
    """Finds the code. All of one student's archives share one allowance."""

    def __init__(self) -> None:
        self.code: dict[str, Entry] = {}
        self.unopened: list[str] = []
        self._bytes = self._members = 0

    def add(self, name: str, entry: Entry, alone: bool) -> None:
        if is_link(entry):
            raise SubmissionError(f"{name} is a link, and links are not followed.")
        if isinstance(entry, Zipped):
            self._charge(name, entry.vet())
        if entry.is_dir():
            self._add_folder("" if alone else f"{name}/", entry, 0)
        elif stat.S_ISREG(entry.lstat().st_mode):
            self._add_file(name, entry, 0, alone)

    def _add_folder(self, prefix: str, folder: Entry, nesting: int) -> None:
        files = dict(_walk(folder))
        has_code = any(path.lower().endswith(CODE_SUFFIXES) for path in files)
        for path, entry in sorted(files.items()):
            # Beside code, a zip in a subfolder is data or a backup.
            if not (has_code and "/" in path and path.lower().endswith(".zip")):
                self._add_file(prefix + path, entry, nesting, len(files) == 1 and not prefix)

    def _add_file(self, path: str, entry: Entry, nesting: int, alone: bool) -> None:
        if path.lower().endswith(CODE_SUFFIXES):
            if self.code.setdefault(path, entry) is not entry:
                raise SubmissionError(f"Two files are named {path}, so it is unclear which counts.")
        elif path.lower().endswith(_MAY_HOLD_CODE):
            self.unopened.append(path)
        elif path.lower().endswith(".zip"):
            if nesting == MAX_NESTING:
                raise SubmissionError(f"{path} lies inside {MAX_NESTING} other archives.")
            prefix = "" if alone else f"{path.replace('.', '_')}/"
            self._add_folder(prefix, self._open(PurePosixPath(path).name, entry), nesting + 1)

    def _open(self, name: str, entry: Entry) -> Zipped:
        if entry.stat().st_size > MAX_EXPANDED_BYTES:
            raise SubmissionError(f"{name} is larger than {MAX_EXPANDED_BYTES // 2**20} MB.")
        content = entry.read_bytes()
        # Counted first, since zipfile takes ten times the directory's size to list it.
        self._members += content.count(_DIRECTORY_RECORD) or 1
        if self._members > MAX_ENTRIES:
            raise SubmissionError(f"{name} holds more than {MAX_ENTRIES:,} files.")
        folder = open_zip(io.BytesIO(content), name)
        self._charge(name, folder.vet())
        return folder

    def _charge(self, name: str, size: int) -> None:
        self._bytes += size
        if self._bytes > MAX_EXPANDED_BYTES:
            raise SubmissionError(f"{name} expands to more than {MAX_EXPANDED_BYTES // 2**20} MB.")


def _walk(folder: Entry) -> Iterator[tuple[str, Entry]]:
    if isinstance(folder, Zipped):
        return ((file.path_in(folder), file) for file in code_files(folder, _WANTED))
    return ((file.relative_to(folder).as_posix(), file) for file in code_files(folder, _WANTED))
