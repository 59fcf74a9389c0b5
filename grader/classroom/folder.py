"""The folder of a run. Every file in it is replaced whole, so a run can stop at any moment."""

import contextlib
import hashlib
import secrets
import sqlite3
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.classroom.outcome import Outcome
from grader.classroom.output_files import (
    EDITED,
    FOR_PLATFORMS,
    HISTORY,
    Outputs,
    read_file,
    write_file,
    writing,
)
from grader.classroom.state import FORMAT_VERSION, STATE, State, read_state
from grader.model.errors import GraderFaultError, UsageError
from grader.model.record import Record
from grader.submissions.files import Submission

INDEX = "index.html"
ROSTER_COPY = "private/roster.csv"
_OUTPUTS = ("gradebook.csv", INDEX, "results", "feedback", *FOR_PLATFORMS)


class SavedOutcome(Struct):
    """An outcome in private/outcomes."""

    basis: str
    """The digest of the job, a space, and the name of the work's stored copy."""
    outcome: Outcome


def is_output(path: Path, root: Path) -> bool:
    """Whether `path` is among the files that a run in `root` writes."""
    path, root = path.resolve(), root.resolve()
    parts = path.relative_to(root).parts if path.is_relative_to(root) else ()
    ours = *_OUTPUTS, "private", EDITED, HISTORY
    return any(fnmatchcase(top, pattern) for top in parts[:1] for pattern in ours)


def result_name(key: str) -> str:
    return f"results/{key}.json"


def page_name(key: str) -> str:
    return f"feedback/{key}.html"


class RunFolder:
    """The --out of `grader grade`. To write to one, use `open_folder`, which holds the lock."""

    def __init__(self, root: Path, state: State) -> None:
        self.root, self.private, self.state = root, root / "private", state
        self.outputs = Outputs(root)

    def save_state(self) -> None:
        write_file(self.root / STATE, _as_json(self.state), durable=True)

    def store(self, submission: Submission) -> str:
        """Keeps a copy, and returns its name."""
        content = msgspec.msgpack.encode(submission)
        name = _name(content)
        write_file(self.root / f"private/work/{name}.bin", content)
        return name

    def submission(self, hand_in: str) -> Submission | None:
        """The stored copy, if there is one and it is undamaged. `hand_in` is a student's `work`."""
        name = self.state.hand_ins[hand_in].work.file if hand_in else ""
        content = read_file(self.root / f"private/work/{name}.bin") or b""
        return msgspec.msgpack.decode(content, type=Submission) if _name(content) == name else None

    def saved(self, hand_in: str) -> SavedOutcome | None:
        """The outcome of its last grading. None if there is none, or it is damaged."""
        content = read_file(self.root / f"private/outcomes/{hand_in}.bin") or b""
        with contextlib.suppress(ValueError):
            return msgspec.msgpack.decode(content, type=SavedOutcome)
        return None

    def save(self, hand_in: str, saved: SavedOutcome) -> None:
        write_file(self.root / f"private/outcomes/{hand_in}.bin", msgspec.msgpack.encode(saved))

    def record(self, key: str) -> Record:
        return msgspec.json.decode(read_file(self.root / result_name(key)) or b"", type=Record)

    def save_record(self, record: Record) -> None:
        self.outputs.write(result_name(record.student), _as_json(record), history=True)

    def keep_only(self, results: Collection[str], pages: Collection[str]) -> None:
        """Removes what we wrote for any other key, and what a killed run left half written."""
        wanted = {*map(result_name, results), *map(page_name, pages)}
        for name in self.outputs.names():
            if name.startswith(("results/", "feedback/")) and name not in wanted:
                self.outputs.remove(name, history=name.startswith("results/"))
        for folder in ".", "results", "feedback", "private", "private/outcomes", "private/work":
            for file in list((self.root / folder).glob(".????????.partial")):
                file.unlink()


@contextlib.contextmanager
def open_folder(root: Path, assignment: str) -> Iterator[RunFolder]:
    """Makes the folder if need be, and locks it. Its state may be of an earlier version."""
    private = root / "private"
    if not (private / "lock").exists():
        for path in (path for pattern in _OUTPUTS for path in root.glob(pattern)):
            raise UsageError(
                f"{path} would be replaced, and {root} lacks the private folder of an "
                "earlier run. Choose another --out."
            )
    with writing(private):
        private.mkdir(0o700, parents=True, exist_ok=True)
        private.chmod(0o700)
    with _locked(root):
        state = read_state(root)
        if state and state.assignment != assignment:
            raise UsageError(
                f"{root} holds the grades of {state.assignment}. Choose another --out."
            )
        yield RunFolder(root, state or State(FORMAT_VERSION, assignment, secrets.randbits(63)))


@contextlib.contextmanager
def _locked(root: Path) -> Iterator[None]:
    """SQLite's lock works on every system, ends with its process, and is not handed to workers."""
    with contextlib.ExitStack() as held:
        try:
            lock = sqlite3.connect(root / "private/lock", timeout=1)
            held.callback(lock.close)
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise UsageError(f"Another run is using {root}. Wait for it to end.") from None
            raise GraderFaultError(f"Cannot lock {root}: {error}.") from error
        yield


def _name(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _as_json(value: Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"
