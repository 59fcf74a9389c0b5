"""Work from outside the class to compare with: an earlier term's, or known public solutions."""

import contextlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from grader.classroom.similarity.fingerprints import fingerprint
from grader.classroom.similarity.pairs import Outsider
from grader.classroom.state import STATE
from grader.classroom.stored import StoredClass
from grader.model.errors import SubmissionError, UsageError
from grader.model.text import printable
from grader.submissions.files import read_submission
from grader.submissions.folders import is_clutter


def read_outsiders(base: Path, names: Iterable[str], own_folder: Path) -> dict[str, Outsider]:
    """By a label with a slash in it, which no student's key has. `names` are relative to `base`."""
    found: dict[str, Outsider] = {}
    for name in names:
        path = base / name
        if path.resolve() == own_folder.resolve():
            raise UsageError(f"The policy would compare {path} with itself.")
        read = dict(_graded(path) if (path / STATE).exists() else _files(path))
        if not read:
            raise UsageError(f"The policy's compare_with names {path}, where there is no code.")
        folder = Path(name).parent if path.is_file() else Path(name)
        found |= {printable(f"{folder.as_posix()}/{key}"): each for key, each in read.items()}
    return found


def _graded(root: Path) -> Iterator[tuple[str, Outsider]]:
    stored = StoredClass(root)
    for key, student in stored.students.items():
        saved = student.work and not student.teammate and stored.folder.saved(student.work)
        if saved and saved.outcome.fingerprint:
            yield key, Outsider(saved.outcome.fingerprint, partial(stored.submission, key))


def _files(path: Path) -> Iterator[tuple[str, Outsider]]:
    """Each file and each folder in a folder is one solution."""
    for entry in sorted(path.iterdir()) if path.is_dir() else [path]:
        with contextlib.suppress(SubmissionError):
            if not is_clutter(entry.name) and (phrases := fingerprint(read_submission(entry))):
                yield entry.name, Outsider(phrases, partial(read_submission, entry))
