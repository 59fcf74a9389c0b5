"""The folder of a run. Every file in it is replaced whole, so a run can stop at any moment."""

import contextlib
import secrets
import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.classroom.outcome import Outcome
from grader.model.errors import GraderFaultError, UsageError
from grader.model.record import Record
from grader.model.result import Points
from grader.model.storage import write_atomically

FORMAT_VERSION = 1
GRADEBOOK, INDEX = "gradebook.csv", "index.html"
CANVAS, MOODLE = "canvas-upload.csv", "moodle-upload.csv"
_OUTPUTS = (GRADEBOOK, INDEX, CANVAS, MOODLE, "results", "feedback")
_PER_STUDENT = {"results": ".json", "feedback": ".html", "private/outcomes": ".bin"}


class _Version(Struct):
    format_version: int


class State(_Version):
    """private/run.json. Its version is that of the whole private folder."""

    assignment: str
    seed: int
    policy: str | None = None
    """The path of the last one used, so that leaving out --policy loses no adjustment."""
    scores: dict[str, Points | None] = {}
    """As of the last run that finished."""


class _Saved(Struct):
    basis: str
    outcome: Outcome


def is_output(path: Path, root: Path) -> bool:
    """Whether a run in `root` may replace or delete what is at `path`."""
    return any(path.resolve().is_relative_to(root.resolve() / n) for n in (*_OUTPUTS, "private"))


class RunFolder:
    def __init__(self, root: Path, assignment: str) -> None:
        """Use `open_folder`, which holds the lock."""
        self.root = root
        self.private = root / "private"
        self.state = self._read_state() or State(FORMAT_VERSION, assignment, secrets.randbits(63))
        if self.state.assignment != assignment:
            raise UsageError(
                f"{root} holds the grades of {self.state.assignment}. Choose another --out."
            )
        self.save_state()

    def save_state(self) -> None:
        self.write("private/run.json", _as_json(self.state))

    def read(self, name: str) -> bytes:
        """Empty if there is no such file."""
        try:
            return (self.root / name).read_bytes()
        except FileNotFoundError:
            return b""
        except UnicodeEncodeError:
            raise UsageError(f"This locale cannot name a file {name}. Set PYTHONUTF8=1.") from None

    def write(self, name: str, content: bytes) -> None:
        """An unchanged file is left alone, so that its time tells when it last changed."""
        if self.read(name) != content:
            with _writing(self.root / name):
                write_atomically(self.root / name, content)

    def outcome(self, student: str, basis: str) -> Outcome | None:
        """The saved one, if it was reached on this basis and is undamaged."""
        content = self.read(f"private/outcomes/{student}.bin")
        with contextlib.suppress(ValueError):
            if (saved := msgspec.msgpack.decode(content, type=_Saved)).basis == basis:
                return saved.outcome
        return None

    def save_outcome(self, student: str, basis: str, outcome: Outcome) -> None:
        content = msgspec.msgpack.encode(_Saved(basis, outcome))
        self.write(f"private/outcomes/{student}.bin", content)

    def forget_outcomes(self) -> None:
        for file in list(self.private.glob("outcomes/*.bin")):
            file.unlink()

    def record(self, student: str) -> Record:
        return msgspec.json.decode(self.read(f"results/{student}.json"), type=Record)

    def save_record(self, record: Record) -> None:
        self.write(f"results/{record.student}.json", _as_json(record))

    def keep_only(self, students: Collection[str]) -> None:
        """Delete the files of anyone else, and what a killed run left half written."""
        for folder in (".", "private", *_PER_STUDENT):
            for file in list((self.root / folder).glob(".????????.partial")):
                file.unlink()
        for folder, suffix in _PER_STUDENT.items():
            for file in list((self.root / folder).glob(f"*{suffix}")):
                if file.stem not in students:
                    file.unlink()

    def _read_state(self) -> State | None:
        file = self.private / "run.json"
        if not file.exists():
            return None
        content = file.read_bytes()
        try:
            if msgspec.json.decode(content, type=_Version).format_version > FORMAT_VERSION:
                raise ValueError("a later release wrote it")
            return msgspec.json.decode(content, type=State)
        except ValueError as error:
            raise UsageError(f"Cannot read {file}: {error}. Choose another --out.") from error


@contextlib.contextmanager
def open_folder(root: Path, assignment: str) -> Iterator[RunFolder]:
    private = root / "private"
    if not (private / "lock").exists():
        for name in _OUTPUTS:
            if (root / name).exists():
                raise UsageError(
                    f"{root / name} would be replaced, and {root} lacks the private folder of an "
                    "earlier run. Choose another --out."
                )
    with _writing(private):
        private.mkdir(0o700, parents=True, exist_ok=True)
        private.chmod(0o700)
    # SQLite's lock works on every system, ends with its process, and is not handed to workers.
    with contextlib.ExitStack() as held:
        try:
            lock = sqlite3.connect(private / "lock", timeout=1)
            held.callback(lock.close)
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise UsageError(f"Another run is using {root}. Wait for it to end.") from None
            raise GraderFaultError(f"Cannot lock {root}: {error}.") from error
        yield RunFolder(root, assignment)


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GraderFaultError(
            f"Cannot write {path}: {error.strerror}. What was graded is saved: put that right, "
            "and the same command goes on from here."
        ) from error


def _as_json(value: Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"
