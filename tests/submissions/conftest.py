import json

import pytest

from grader.course.discovery import find_assignment
from grader.preparing import public_cases
from grader.submissions.files import read_submission
from tests.classroom.classes import write_files

HEAD = "import numpy as np\nfrom grader import hookimpl\n"
ENTROPY = "0.5 * np.linalg.slogdet(2 * np.pi * np.e * cov)[1]"


def entropy(extra="0", mark="@hookimpl\n"):
    """A hook that is right if `extra` is zero."""
    return f"{mark}def entropy(cov):\n    return {ENTROPY} + ({extra})\n"


def notebook(*cells):
    """A cell is its code, or a dict as Jupyter saves it."""
    saved = [c if type(c) is dict else {"cell_type": "code", "source": c} for c in cells]
    return json.dumps({"cells": saved, "nbformat": 4})


def is_right(result):
    assert [check.message for check in result.checks if check.status != "passed"] == []
    return True


@pytest.fixture
def grade_files(tmp_path_factory, session):
    """Grades a folder with these files, or one plugin's text. By default, only `entropy`."""

    def run(files, only=("entropy_value",), assignment=None, **options):
        files = {"project1.py": files} if type(files) is str else files
        contents = {name: x if type(x) is bytes else x.encode() for name, x in files.items()}
        submission = read_submission(write_files(tmp_path_factory.mktemp("work"), contents))
        found = assignment or find_assignment("project1")
        return session.grade(submission, found, public_cases(found), only=only, **options)

    return run
