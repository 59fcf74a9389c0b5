"""Autograders for platforms. Neither holds a solution: each grades from stored cases."""

import secrets

from grader.cases.book import Book
from grader.cases.drawing import draw_book
from grader.cases.store import public_book
from grader.course.assignment import Assignment
from grader.course.scripts import declared_script
from grader.errors import UsageError
from grader.shipping.contents import packages, requirements
from grader.shipping.output import Files, fill, within, zipped

_CLASSROOM50_BYTES = 10 * 2**20


def gradescope(assignment: Assignment) -> Files:
    """With private cases. Their seed is thrown away."""
    book = draw_book(assignment, secrets.randbits(128))
    scripts = {name: name for name in ("setup.sh", "run_autograder")}
    return _course(assignment, book) | fill("gradescope", scripts, assignment=assignment)


def classroom50(assignment: Assignment) -> Files:
    """With nothing that the student kit lacks, since the platform publishes it."""
    files = _course(assignment, public_book(assignment))
    files |= fill("classroom50", {"autograder.py": "autograder.py"}, assignment=assignment)
    if len(zipped(files)) > _CLASSROOM50_BYTES:
        raise UsageError(f"Compressed, {assignment.id} is over the 10 MB that Classroom 50 takes.")
    return files


def _course(assignment: Assignment, book: Book) -> Files:
    needs = requirements()
    lines = needs[""] + (needs["scripts"] if declared_script(assignment) else [])
    files = within("course", packages({assignment: book}))
    return files | {"requirements.txt": "".join(f"{line}\n" for line in lines).encode()}
