import html
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from grader.classroom.pages.feedback import feedback_page
from grader.model.record import Adjustment, Lateness
from grader.model.result import Frame, Notice
from tests.pages.records import failed, record, ungraded


def words(student):
    body = feedback_page(student).partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def test_a_failure_shows_what_the_terminal_shows():
    text = words(
        record(
            "a",
            failed("select", cause="fit", message="Only a consequence."),
            failed("fit", diagnosis="Swapped."),
            failed("update", status="missing", unwritten=True),
            notices=[Notice("Skipped.", Frame("work.ipynb", 2, 3, "", "open('x')"))],
        )
    )
    for expected in [
        "Note Skipped. work.ipynb, cell 3, line 2 open('x')",
        "fit costs you 50 points The check of fit Wrong value. Diagnosis: Swapped.",
        "Input to fit(X, y) X [[1, 2], [3, 4]] y [5, 6] Expected [-4, 4.5] Yours [17, 39]",
        "work.py, line 12, in fit return X @ y You printed left-over debugging",
        "These also depend on fit The check of select",
        "paste this into Python import numpy as np print(fit(X, y))",
        "Not written yet update",
    ]:
        assert expected in text
    assert "Only a consequence." not in text


def test_the_score_is_accounted_for():
    student = record(
        "a",
        failed("fit"),
        score=69.5,
        submitted=datetime(2030, 1, 2, 3, 4, tzinfo=UTC),
        lateness=Lateness(1, 7.5),
        adjustments=[Adjustment(5, "Regraded"), Adjustment(-3, "No report")],
    )
    assert "handed in 2030-01-02 03:04 UTC" in words(student)
    assert (
        "From the checks 75 Late by 1 day −7.5 Adjustment: Regraded +5 Adjustment: No report −3 "
        "Score 69.5 / 100"
    ) in words(student)


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("empty", "0 / 100 There is no code in what you handed in The reason."),
        ("unreadable", "No score yet What you handed in could not be graded The reason."),
        ("missing", "No score yet Nothing was handed in"),
        ("fault", "No score yet The grader failed That is no fault of yours"),
    ],
)
def test_each_status_is_explained(status, expected):
    assert expected in words(ungraded("a", status, reason="The reason."))


def test_our_own_error_is_not_handed_back():
    assert "reference.py" not in feedback_page(ungraded("a", "fault", reason="in reference.py"))


def test_a_really_graded_submission(grade_text):
    result = grade_text((Path(__file__).parents[2] / "docs/examples/project1.py").read_text())
    student = record("a", checks=result.checks, score=result.score, earned=result.score)
    page = feedback_page(student)
    assert "Diagnosis: You use an inner product" in words(student)
    assert set(re.findall('href="#(.*?)"', page)) == set(re.findall('id="(.*?)"', page)) != set()
    assert "solutions" not in page
    assert "seed" not in page
