"""An assignment's reference, right alternatives and known mistakes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.authoring.mistakes import Mistake
from grader.course.assignment import SHARED, Assignment, import_authored
from grader.errors import AuthorError, UsageError
from grader.submission.files import Submission, read_submission


def reference_functions(assignment: Assignment) -> dict[str, Callable[..., Any]]:
    if not assignment.has_solutions:
        raise UsageError(f"That needs the solutions of {assignment.id}, which are not installed.")
    module = import_authored(f"{assignment.solutions_package}.reference")
    if absent := [name for name in assignment.hooks if not hasattr(module, name)]:
        raise AuthorError(f"The reference of {assignment.id} lacks {', '.join(absent)}.")
    return {name: getattr(module, name) for name in assignment.hooks}


def known_mistakes(assignment: Assignment) -> list[Mistake]:
    """From every module of the solution's folder whose name begins with `mistakes`."""
    mistakes = [
        member
        for file in sorted(assignment.solutions.glob("mistakes*.py"))
        for member in vars(import_authored(f"{assignment.solutions_package}.{file.stem}")).values()
        if isinstance(member, Mistake)
    ]
    for mistake in mistakes:
        if mistake.hook not in assignment.hooks:
            raise AuthorError(f"The mistake {mistake.name} names no hook of {assignment.id}.")
    return mistakes


def right_plugins(assignment: Assignment) -> dict[str, Submission]:
    """The reference, then the alternatives."""
    alternatives = sorted(assignment.solutions.glob("alternatives/[!_]*.py"))
    return {f.stem: read_plugin(f) for f in [assignment.solutions / "reference.py", *alternatives]}


def read_plugin(path: Path) -> Submission:
    """`read_submission`, except that a reference brings along the course's shared solution code.

    For paths that the user chose. Other people's work goes through `read_submission`.
    """
    file = (path / "reference.py" if path.is_dir() else path).absolute()
    solutions = file.parent.parent
    if not (file.name == "reference.py" and solutions.name == "solutions" and file.is_file()):
        return read_submission(path)
    files = [file, *sorted((solutions / SHARED).glob("*.py"))]
    contents = {each.relative_to(solutions.parent).as_posix(): each.read_bytes() for each in files}
    return Submission(file.name, contents)
