"""Audit script grading: right scripts must score in full, and wrong ones be caught and told why."""

import tomllib
from functools import cache
from typing import NamedTuple

import msgspec

from grader.course.assignment import Assignment
from grader.course.discovery import find_assignment
from grader.course.solutions import read_plugin
from grader.engine.cases import Book
from grader.engine.drawing import draw_script
from grader.engine.store import PUBLIC_SEED, public_book
from grader.model.errors import AuthorError
from grader.model.result import Result
from grader.session import Session
from grader.submissions.files import Submission
from grader.submissions.script.finding import declared_script
from grader.submissions.script.libraries import libraries_used

FOLDER = "scripts"
MISTAKES = "mistakes.toml"
BASE = "plain.py"


class _Edits(msgspec.Struct, forbid_unknown_fields=True):
    edits: list[tuple[str, str]]
    says: str


class Specimen(NamedTuple):
    name: str
    submission: Submission
    says: str | None
    """What its diagnosis must contain. None for a right script."""


class ScriptTrial(NamedTuple):
    specimen: Specimen
    seed: int
    result: Result

    @property
    def caught_by(self) -> list[str]:
        return [check.id for check in self.result.checks if check.status != "passed"]

    @property
    def diagnosed(self) -> bool:
        says = self.specimen.says or ""
        return any(says in check.diagnosis for check in self.result.checks if check.diagnosis)

    @property
    def fault(self) -> str | None:
        name, seed = self.specimen.name, self.seed
        if self.specimen.says is None:
            failed = (each for each in self.result.checks if each.status != "passed")
            words = (f"The script {name} fails {c.id} on seed {seed}: {c.message}" for c in failed)
            return next(words, None)
        if not self.caught_by:
            return f"The wrong script {name} passes on seed {seed}."
        if seed == PUBLIC_SEED and not self.diagnosed:
            return f"The wrong script {name} is not told {self.specimen.says!r}."
        return None


def specimens(assignment: Assignment, quick: bool) -> list[Specimen]:
    """The course's own script, the other right ones, then the wrong ones.

    `quick` leaves out the wrong ones, and those that import more than numpy.
    """
    if not (script := declared_script(assignment)):
        return []
    own, folder = assignment.solutions.parent / script.name, assignment.solutions / FOLDER
    found = [Specimen(own.name, read_plugin(own), None)] if own.exists() else []

    def specimen(name: str, text: str, says: str | None) -> Specimen:
        return Specimen(name, Submission(script.name, {script.name: text.encode()}), says)

    found += [specimen(f.stem, f.read_text("utf-8"), None) for f in sorted(folder.glob("[!_]*.py"))]
    if quick:
        return [each for each in found if not libraries_used(each.submission.files.values())]
    for name, mistake in _mistakes(assignment).items():
        text = (folder / BASE).read_text("utf-8")
        for old, new in mistake.edits:
            if text.count(old) != 1:
                raise AuthorError(f"{name} in {folder / MISTAKES} needs {old!r} once in {BASE}.")
            text = text.replace(old, new)
        found.append(specimen(name, text, mistake.says))
    return found


def _mistakes(assignment: Assignment) -> dict[str, _Edits]:
    file = assignment.solutions / FOLDER / MISTAKES
    try:
        tables = tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
        return msgspec.convert(tables, dict[str, _Edits])
    except ValueError as error:
        raise AuthorError(f"Cannot read {file}: {error}") from error


@cache
def _session() -> Session:
    """One for each worker. Its zygotes clean up when the worker ends."""
    return Session()


def script_book(assignment: Assignment, seed: int) -> Book:
    if seed == PUBLIC_SEED:
        return public_book(assignment)
    data = draw_script(assignment, seed)
    return Book(assignment=assignment.id, digest="", cases={}, probes={}, script=data)


def try_scripts(assignment_id: str, scripts: list[Specimen], seed: int) -> list[ScriptTrial]:
    """One task for a worker process."""
    assignment = find_assignment(assignment_id)
    book = script_book(assignment, seed)
    return [
        ScriptTrial(each, seed, _session().grade(each.submission, assignment, book))
        for each in scripts
    ]


def script_faults(trials: list[ScriptTrial]) -> list[str]:
    faults = [trial.fault for trial in trials if trial.fault]
    if wrong := [trial for trial in trials if trial.specimen.says is not None]:
        useful = {check for trial in wrong for check in trial.caught_by}
        idle = [check.id for check in wrong[0].result.checks if check.id not in useful]
        faults += [f"The script check {check} catches nothing." for check in idle]
    return faults
