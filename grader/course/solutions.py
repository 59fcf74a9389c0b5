"""An assignment's reference, right alternatives and known mistakes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.authoring.mistakes import Mistake
from grader.course.assignment import SHARED, Assignment, import_authored
from grader.course.discovery import OUR_ROOT, discover
from grader.model.errors import AuthorError, UsageError
from grader.submissions.files import Submission, read_submission
from grader.submissions.script.finding import has_plugin_mark, with_helpers


def reference_functions(assignment: Assignment) -> dict[str, Callable[..., Any]]:
    if not assignment.has_solutions:
        raise UsageError(f"That needs the solutions of {assignment.id}, which are not installed.")
    module = import_authored(f"{assignment.solutions_package}.reference")
    if absent := [name for name in assignment.hooks if not hasattr(module, name)]:
        raise AuthorError(f"The reference of {assignment.id} lacks {', '.join(absent)}.")
    return {name: getattr(module, name) for name in assignment.hooks}


def known_mistakes(assignment: Assignment, pattern: str = "mistakes*.py") -> list[Mistake]:
    """Those that stand, alone or in a list, in the solution's modules that fit the pattern."""
    members = [
        member
        for file in sorted(assignment.solutions.glob(pattern))
        for member in vars(import_authored(f"{assignment.solutions_package}.{file.stem}")).values()
    ]
    listed = (each for member in members for each in (member if type(member) is list else [member]))
    mistakes = list(dict.fromkeys(each for each in listed if isinstance(each, Mistake)))
    for mistake in mistakes:
        if mistake.hook not in assignment.hooks:
            raise AuthorError(f"The mistake {mistake.name} names no hook of {assignment.id}.")
    return mistakes


def right_plugins(assignment: Assignment) -> dict[str, Submission]:
    """The reference, then the alternatives."""
    alternatives = sorted(assignment.solutions.glob("alternatives/[!_]*.py"))
    return {f.stem: read_plugin(f) for f in [assignment.solutions / "reference.py", *alternatives]}


def read_plugin(path: Path) -> Submission:
    """`read_submission`, except that a reference or a script brings along the code that it uses.

    For paths that the user chose. Other people's work goes through `read_submission`.
    """
    file = (path / "reference.py" if path.is_dir() else path).absolute()
    solutions = file.parent.parent
    if file.name == "reference.py" and solutions.name == "solutions" and file.is_file():
        files = [file, *sorted((solutions / SHARED).glob("*.py"))]
        contents = {f.relative_to(solutions.parent).as_posix(): f.read_bytes() for f in files}
        return Submission(file.name, contents)
    submission = read_submission(path)
    if path.is_dir() or has_plugin_mark(submission):
        return submission
    folder = file.resolve().parent
    if folder.name == "solutions" and any(
        folder == each.solutions.parent.resolve() for each in discover()
    ):
        return with_helpers(submission, [folder.parent, OUR_ROOT], from_course=True)
    return with_helpers(submission, [file.parent], from_course=False)
