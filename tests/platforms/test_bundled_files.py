"""What each bundle holds, and how Classroom 50 is given fractions of points."""

import importlib.metadata
import json

import pytest

from grader.classroom.platform import find_platform
from grader.course.discovery import course_folder
from grader.model.errors import UsageError
from grader.model.result import CheckResult, Result
from grader.platforms import classroom50
from grader.tools.shipping.scaffold import scaffold
from tests.classroom.classes import write_files
from tests.shipping.helpers import CLASSROOM50, files_in

from .helpers import members

HIDDEN = """
import numpy as np

from grader.authoring import check, examples, expect_close


@check("column_means", points=10, on=examples({"X": np.ones((2, 2))}))
def of_ones(student, reference, X):
    "A hidden check."
    expect_close(student.column_means(X), np.ones(2), "top_secret")
"""


def test_what_is_hidden_goes_to_gradescope_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CONFIG", str(tmp_path / "settings"))
    monkeypatch.setenv("GRADER_COURSE", str(tmp_path))
    scaffold("mine")
    about = (tmp_path / "assignments/mine/__init__.py").read_text() + 'IMPORTS = ["scipy"]\n'
    write_files(tmp_path / "assignments/mine", {"__init__.py": about})
    write_files(tmp_path / "solutions/mine", {"hidden_checks.py": HIDDEN, "y.csv": "top_secret"})
    (assignment,) = course_folder(tmp_path)

    assert "110 points" in find_platform("gradescope").bundle(assignment, tmp_path / "private.zip")
    find_platform("classroom50").bundle(assignment, tmp_path / "public")
    private, public = (
        members((tmp_path / "private.zip").read_bytes()),
        files_in(tmp_path / "public"),
    )
    holders = {name.rpartition("/")[2] for name in private if b"top_secret" in private[name]}
    assert holders == {"hidden_checks.py", "y.csv"}
    assert not any(b"top_secret" in content for content in public.values())
    assert b"of_ones" in private["private.bin"]
    assert b"of_ones" not in public["course/assignments/mine/cases.bin"]
    pin = f"scipy=={importlib.metadata.version('scipy')}".encode()
    assert pin in private["requirements.txt"] and pin in public["requirements.txt"]

    with pytest.raises(UsageError, match="These do: gradescope, classroom50"):
        find_platform("Canvas").bundle(assignment, tmp_path / "none")


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ([(7.6, 10), (10, 10)], (18, 20)),
        ([(9.75, 10), (10, 10)], (19, 20)),
        ([(0.29, 0.29), (1.25, 2.5)], (154, 279)),
    ],
)
def test_classroom50_gets_whole_numbers(monkeypatch, points, expected):
    for name, value in CLASSROOM50.items():
        monkeypatch.setenv(name, value)
    checks = [CheckResult("c", "C", [], "failed", *pair) for pair in points]
    score, most = map(sum, zip(*points, strict=True))
    about = {"assignment": "a", "title": "A", "submission": "a.py", "seed": 0}
    result = Result(**about, score=score, max_score=most, checks=checks)
    document = json.loads(classroom50.render(result))
    assert (document["score"], document["max-score"]) == expected
    for each in document, *document["tests"]:
        assert type(each["score"]) is type(each["max-score"]) is int
        assert 0 <= each["score"] <= each["max-score"]
