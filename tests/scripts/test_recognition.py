"""Which submissions are scripts, what they bring along, and the commands on them."""

import json

import pytest

from grader.course.discovery import find_assignment
from grader.course.starter import starter
from grader.model.errors import SubmissionError
from grader.preparing import public_cases
from grader.session import Session
from grader.submissions.files import Submission
from grader.submissions.inference import infer_assignment
from grader.submissions.outline import imported_modules
from grader.submissions.script.finding import find_script
from grader.submissions.script.runtime import libraries_used
from grader.submissions.trusted import read_plugin

from .conftest import first_failure, plain

PROJECT1 = find_assignment("project1")
PLUGIN = (PROJECT1.solutions / "reference.py").read_text("utf-8")


def folder(files):
    return Submission("folder", {path: text.encode() for path, text in files.items()})


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        (
            {"work/HW1_Regression.py": "", "work/old/hw1_regression.py": "1"},
            "work/HW1_Regression.py",
        ),
        ({"student_a.py": plain()}, "student_a.py"),
        ({"main.py": "import sys, io; io.save(sys.argv)", "io.py": "'wRR_'"}, "main.py"),
        ({"student_a.py": "import sys; print sys.argv"}, "student_a.py"),
        ({"hw1_regression.py": PLUGIN}, None),
        ({"project1.py": "import sys\ndef ridge_fit(X, y, lam): sys.argv"}, None),
        ({"project1.py": PLUGIN, "try_it.py": "import sys; sys.argv"}, None),
    ],
)
def test_the_script_is_found(files, entry):
    assert find_script(folder(files), PROJECT1) == entry


def test_two_versions_are_refused():
    with pytest.raises(SubmissionError, match="unclear"):
        find_script(folder({"a/hw1_regression.py": "1", "b/hw1_regression.py": "2"}), PROJECT1)


@pytest.mark.parametrize("assignment_id", ["project1", "project2", "project3"])
def test_the_assignment_is_inferred_from_a_renamed_script(assignment_id):
    assert infer_assignment(folder({"mine.py": plain(assignment_id)})).id == assignment_id


def test_imports_are_found_without_parsing():
    text = b"print 'a'\r\nimport a.b as c, d  # e\r\nif x: from .f import (g,\n h)\n# import i\n"
    assert list(imported_modules(text, ("p",))) == [
        ["a", "b"],
        ["d"],
        ["p", "f", "g"],
        ["p", "f", "h"],
    ]
    assert libraries_used([b"# import scipy\nfrom pylab import *"]) == {"matplotlib"}
    assert libraries_used([b"import pandas\nframe.plot()"]) == {"pandas", "matplotlib"}


def test_helpers_in_a_folder_and_errors_in_them(grade_script):
    files = {
        "work/hw1_regression.py": "import csv",
        "work/csv.py": plain(),
        "work/numpy/notes.py": "",
    }
    assert grade_script(files).score == 100
    result = grade_script(files | {"work/csv.py": "\n1 / 0"}, only=["written_weights"])
    assert str(first_failure(result).location) == "work/csv.py, line 2"


def test_of_a_plugin_and_a_script_the_better_counts(grade_script):
    result = grade_script({"project1.py": starter(PROJECT1), "hw1_regression.py": plain()})
    assert result.score == 100 and "better one" in result.notices[0].message
    assert grade_script({"project1.py": PLUGIN, "hw1_regression.py": ""}).score == 100


def test_a_plugin_starts_no_second_launcher():
    with Session() as session:
        session.grade(folder({"project1.py": PLUGIN}), PROJECT1, public_cases(PROJECT1))
        assert not session.launchers._others


def test_a_learners_script_gets_its_helpers_and_never_the_solutions(tmp_path, session):
    own = PROJECT1.solutions.parent / "hw1_regression.py"
    place = tmp_path / "solutions"
    (place / "solutions").mkdir(parents=True)
    (place / "solutions" / "__init__.py").touch()
    (place / "helper.py").write_text("import other")
    (place / "other.py").touch()
    (place / "unused.py").touch()
    (place / own.name).write_text(f"import helper, solutions; solutions\n{own.read_text('utf-8')}")
    submission = read_plugin(place / own.name)
    assert set(submission.files) == {own.name, "helper.py", "other.py"}
    result = session.grade(submission, PROJECT1, public_cases(PROJECT1))
    assert result.score == 0 and "No module named 'solutions'" in first_failure(result).message


def test_a_script_cannot_read_the_solutions(grade_script, session):
    if session.launcher.confinement != "full":
        pytest.skip("needs Landlock")
    result = grade_script(f"open({str(PROJECT1.solutions / 'reference.py')!r})")
    assert "PermissionError" in first_failure(result).message


def test_check_and_debug(grader, tmp_path):
    own = grader("check", PROJECT1.solutions.parent / "hw1_regression.py", "--format", "json")
    assert (own.returncode, json.loads(own.stdout)["score"]) == (0, 100)

    (tmp_path / "hw1_regression.py").write_text(plain("project1", ("picks = []", "np.int(1)")))
    done = grader("debug", "hw1_regression.py", "written_picks", env={"TMPDIR": str(tmp_path)})
    assert done.returncode == 1 and "np.int(1)" in done.stdout
    (kept,) = tmp_path.glob("project1-*")
    assert {"X_train.csv", "wRR_2.csv"} <= {file.name for file in kept.iterdir()}


def test_where_there_is_no_fork_each_run_is_spawned(monkeypatch):
    monkeypatch.setattr("grader.sandbox.launcher.CAN_FORK", False)
    with Session() as session:
        case_set, only = public_cases(PROJECT1), ["written_least_squares"]
        result = session.grade(folder({"a.py": plain()}), PROJECT1, case_set, only=only)
    assert (result.score, result.confinement) == (10, "none")
