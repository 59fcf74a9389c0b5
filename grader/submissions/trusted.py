"""Read work that the user vouches for: their own, or the course's solutions."""

from pathlib import Path

from grader.course.assignment import SHARED, Assignment
from grader.course.discovery import OUR_ROOT, discover
from grader.submissions.files import Submission, read_submission
from grader.submissions.script.finding import has_plugin_mark, with_helpers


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
