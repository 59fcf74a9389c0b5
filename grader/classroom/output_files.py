"""The files that people open, written so that nothing of theirs is lost."""

import contextlib
import hashlib
from collections.abc import Iterator
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from grader.model.errors import GraderFaultError, UsageError
from grader.model.storage import write_atomically

EDITED, HISTORY = "edited", "history"
FOR_PLATFORMS = ("*-upload.csv", "*-feedback.zip")
_LOG = "private/written.log"


class Outputs:
    """Writes files under `root`, and keeps a copy of any that a person has changed.

    A log holds the digest of each file. A digest is logged before its file is written, so a run
    that is killed in between never takes its own file for someone's edit.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._digests: dict[str, set[str]] = {}
        for line in (read_file(root / _LOG) or b"").decode(errors="replace").split("\n"):
            digest, _, name = line.partition(" ")
            if name:
                self._digests.setdefault(name, set()).add(digest)

    def names(self) -> list[str]:
        """The names of the files that we wrote."""
        return list(self._digests)

    def write(self, name: str, content: bytes, *, history: bool = False) -> None:
        """Writes a file. With `history`, what it replaces is kept even if we wrote it.

        An unchanged file is left alone, so that its time tells when it last changed.
        """
        path, digest = self._root / name, _digest(content)
        old = read_file(path)
        if old is not None and old != content:
            self._keep(name, old, history)
        if digest not in self._digests.get(name, ()):
            # The line begins with its break, in case a full disk cut the last one short.
            with writing(self._root / _LOG) as log, log.open("ab", buffering=0) as file:
                file.write(f"\n{digest} {name}".encode())
        if old != content:
            with writing(path):
                write_atomically(path, content)
        self._digests[name] = {digest}

    def write_reports(self, files: dict[str, bytes]) -> None:
        """The last files of a run. An earlier upload that is not among them goes."""
        for name in self.names():
            if name not in files and any(fnmatchcase(name, each) for each in FOR_PLATFORMS):
                self.remove(name)
        for name, content in files.items():
            self.write(name, content)
        self.shorten_log()

    def remove(self, name: str, *, history: bool = False) -> None:
        """Deletes a file that we wrote, keeping a copy as `write` does."""
        if (old := read_file(self._root / name)) is not None:
            self._keep(name, old, history)
            with writing(self._root / name) as path:
                path.unlink()
        del self._digests[name]

    def shorten_log(self) -> None:
        lines = (f"\n{each} {name}" for name in self._digests for each in self._digests[name])
        write_file(self._root / _LOG, "".join(lines).encode())

    def _keep(self, name: str, content: bytes, history: bool) -> None:
        digest = _digest(content)
        is_ours = digest in self._digests.get(name, ())
        if is_ours and not history:
            return
        written = datetime.fromtimestamp((self._root / name).stat().st_mtime)
        path = PurePosixPath(HISTORY if is_ours else EDITED, name)
        copy = str(path.with_stem(f"{path.stem}-{written:%Y-%m-%dT%H%M%S}-{digest[:6]}"))
        write_file(self._root / copy, content)


def edited_copies(root: Path) -> list[Path]:
    """The copies of the files that a person had changed, whichever run set them aside."""
    return sorted(path for path in (root / EDITED).rglob("[!.]*") if path.is_file())


def file_signature(path: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file is written. None if there is no such file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def read_file(path: Path) -> bytes | None:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except FileNotFoundError:
        return None
    except UnicodeEncodeError:
        raise UsageError(f"This locale cannot name a file {path}. Set PYTHONUTF8=1.") from None
    except OSError as error:
        raise GraderFaultError(f"Cannot read {path}: {error.strerror}.") from error


def write_file(path: Path, content: bytes, durable: bool = False) -> None:
    """Writes it whole or not at all, and only if it differs."""
    if read_file(path) != content:
        with writing(path):
            write_atomically(path, content, durable)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[Path]:
    try:
        yield path
    except OSError as error:
        raise GraderFaultError(
            f"Cannot write {path}: {error.strerror}. What was graded is saved, but do not upload "
            "anything yet. Put that right, and the same command goes on from here."
        ) from error


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
