import os
import subprocess
import sys
import textwrap

import pytest

from grader.course.discovery import find_assignment
from grader.engine import drawing  # noqa: F401 - before any test runs Hypothesis, so draws repeat
from grader.preparing import public_cases
from grader.session import Session
from grader.submissions.files import Submission


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One cache for the whole run, shared by pytest-xdist's workers."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    os.environ["GRADER_CACHE"] = str(shared / "cache")
    os.environ["GRADER_CONFIG"] = str(shared / "config")
    os.environ.pop("GITHUB_ACTIONS", None)  # it changes the terminal report
    # Otherwise every command in a test would compile the grader anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session")
def session():
    with Session() as started:
        yield started


@pytest.fixture
def grade_text(session):
    """Grades source text in the sandbox, on the public cases, and returns the Result."""

    def run(text, assignment_id="project1", **options):
        assignment = find_assignment(assignment_id)
        name = f"{assignment_id}.py"
        submission = Submission(name, {name: textwrap.dedent(text).encode()})
        return session.grade(submission, assignment, public_cases(assignment), **options)

    return run


@pytest.fixture
def grader(tmp_path):
    """Runs the command in tmp_path, and returns the CompletedProcess."""

    def run(*arguments, env=None, **options):
        options.setdefault("cwd", tmp_path)
        done = subprocess.run(
            [sys.executable, "-m", "grader", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"COLUMNS": "80"} | (env or {}),
            **options,
        )
        assert "The grader itself failed" not in done.stderr, done.stderr
        return done

    return run
