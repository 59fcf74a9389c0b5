"""Autograders for platforms."""

import secrets

from grader.course.assignment import Assignment
from grader.course.discovery import is_ours
from grader.course.solutions import reference_functions
from grader.engine.store import public_book
from grader.model.errors import UsageError
from grader.submissions.script.finding import declared_script
from grader.tools.shipping.contents import (
    packages,
    solutions_package,
    student_packages,
)
from grader.tools.shipping.output import Files, fill, within, zipped
from grader.tools.shipping.requirements import pinned_requirements

_CLASSROOM50_BYTES = 10 * 2**20


def gradescope(assignment: Assignment) -> Files:
    """With the solutions and a secret, from which it draws each submission's cases."""
    # A lack of solutions, or an author's error, must show now and not on a student's submission.
    reference_functions(assignment)
    public_book(assignment)
    files = within("course", packages([assignment]) | solutions_package(assignment))
    files |= {"secret": secrets.token_hex().encode(), "requirements.txt": _needs(assignment)}
    scripts = {name: name for name in ("setup.sh", "run_autograder")}
    # Another course is loaded within a package, as at home, so its relative imports reach as far.
    package = "" if is_ours(assignment) else "course"
    return files | fill("gradescope", scripts, assignment=assignment, package=package)


def classroom50(assignment: Assignment) -> Files:
    """With nothing that the student kit lacks, since the platform publishes it."""
    files = within("course", student_packages([assignment]))
    files["requirements.txt"] = _needs(assignment)
    files |= fill("classroom50", {"autograder.py": "autograder.py"}, assignment=assignment)
    if len(zipped(files)) > _CLASSROOM50_BYTES:
        raise UsageError(f"Compressed, {assignment.id} is over the 10 MB that Classroom 50 takes.")
    return files


def _needs(assignment: Assignment) -> bytes:
    lines = pinned_requirements([assignment], scripts=bool(declared_script(assignment)))
    return "".join(f"{line}\n" for line in lines).encode()
