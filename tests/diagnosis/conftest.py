"""Small courses with a catalogue, written for the tests and graded in this process."""

import textwrap

import pytest

from grader.course.discovery import course_folder
from grader.preparing import draw_cases
from grader.submissions.files import Submission
from tests.engine.conftest import AUTHOR

from . import plain_course

NUMPY = "import numpy as np\n"


class Course:
    def __init__(self, root, session):
        self.root = root
        self.session = session
        self.assignment = course_folder(root)[0]
        self.case_set = draw_cases(self.assignment, 0)
        self.right = (self.assignment.solutions / "reference.py").read_text()

    def grade(self, text, **options):
        submission = Submission("work.py", {"work.py": text.encode()})
        return self.session.grade(submission, self.assignment, self.case_set, **options)

    def failed(self, *edits, **options):
        """The checks that the reference fails, by id, after each (old, new) replacement."""
        result = self.grade(edited(self.right, *edits), **options)
        return {check.id: check for check in result.checks if check.status != "passed"}


def edited(text, *edits):
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="session")
def write_course(tmp_path_factory, session):
    def write(hookspecs, checks, reference, mistakes="", about=""):
        root = tmp_path_factory.mktemp("course")
        header = f"{NUMPY}from grader.authoring import mistake\nfrom .. import reference as right\n"
        files = {
            "assignments/small/__init__.py": AUTHOR + about,
            "assignments/small/hookspecs.py": AUTHOR + textwrap.dedent(hookspecs),
            "assignments/small/checks.py": AUTHOR + textwrap.dedent(checks),
            "solutions/small/reference.py": NUMPY + textwrap.dedent(reference),
            "solutions/small/mistakes/all.py": header + textwrap.dedent(mistakes),
        }
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        return Course(root, session)

    return write


@pytest.fixture(scope="session")
def plain(write_course):
    """Hooks of several sorts, with almost no catalogue."""
    return write_course(
        plain_course.HOOKSPECS, plain_course.CHECKS, plain_course.REFERENCE, plain_course.MISTAKES
    )
