"""What is the same for every student of a run, and the worker that grades one of them."""

import hashlib
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.classroom.outcome import Outcome, from_error, from_result
from grader.classroom.similarity import fingerprint
from grader.course.assignment import Assignment
from grader.course.discovery import find_assignment
from grader.engine.cases import CaseSet
from grader.model.errors import SubmissionError, UsageError
from grader.sandbox.limits import Limits
from grader.session import Session
from grader.submissions.files import Submission

ATTEMPTS = 2
# All the rest of the package counts as judging, so a new part cannot be forgotten.
_NOT_JUDGING = {"cli", "demo", "pages", "platforms", "report", "tools"}


class ClassJob(NamedTuple):
    """The settings and cases of a run, as plain data for another machine. It holds no seed."""

    assignment: str
    versions: dict[str, str]
    case_set: bytes
    limits: Limits
    unconfined: bool

    def digest(self) -> str:
        settings = repr(self._replace(case_set=b"")).encode()
        return hashlib.sha256(settings + self.case_set).hexdigest()


class Task(NamedTuple):
    hand_in: str
    submission: Submission


def versions(assignment: Assignment) -> dict[str, str]:
    """The version of everything, beside the cases, that an outcome depends on."""
    return {
        assignment.id: assignment.digest,
        "the grader": _judging_digest(),
        "numpy": np.__version__,
        **_library_versions(assignment.imports),
        "Python": "{}.{}".format(*sys.version_info),
    }


def _library_versions(imports: list[str]) -> dict[str, str]:
    if not imports:  # listing what is installed is slow
        return {}
    packages = metadata.packages_distributions()
    return {name: metadata.version(name) for each in imports for name in packages.get(each, [])}


@cache
def _judging_digest() -> str:
    package = Path(__file__).parents[1]
    content = hashlib.sha256()
    for file in sorted(package.rglob("*.py")):
        if _NOT_JUDGING.isdisjoint(file.relative_to(package).parts):
            content.update(file.read_bytes())
    return content.hexdigest()[:16]


class Worker:
    """Grades one submission after another. Raises UsageError if this machine must grade none."""

    def __init__(self, job: ClassJob, private: Iterable[Path], place: str = "This machine") -> None:
        self._job = job
        self._assignment = find_assignment(job.assignment)
        ours = versions(self._assignment)
        if others := [name for name in ours if ours[name] != job.versions.get(name)]:
            raise UsageError(
                f"{place} has another version of {' and '.join(others)}, so its grades could "
                "differ. Install the same there, and start it again."
            )
        if not self._assignment.has_solutions:
            raise UsageError(f"{place} has the student kit, which lacks the solutions.")
        self._private = [self._assignment.solutions, *private]
        self._case_set = CaseSet.from_bytes(job.case_set, "the run's folder")
        self._session: Session | None = None

    def grade(self, submission: Submission) -> Outcome:
        for _ in range(ATTEMPTS):
            outcome = self._attempt(submission)
            if outcome.status != "fault":
                break
            self.close()
        return outcome

    def close(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()

    def _attempt(self, submission: Submission) -> Outcome:
        try:
            result = self._started().grade(
                submission, self._assignment, self._case_set, limits=self._job.limits
            )
            return from_result(result, fingerprint(submission))
        except Exception as error:
            if isinstance(error, UsageError) and not isinstance(error, SubmissionError):
                self.close()
                raise
            return from_error(error)

    def _started(self) -> Session:
        if not self._session:
            self._session = Session()
            if not self._job.unconfined:
                self._session.launcher.require_confinement(self._private)
        return self._session
