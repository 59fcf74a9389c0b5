import html
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from msgspec.structs import replace

from grader.classroom.pages.feedback import feedback_page
from grader.model.record import Adjustment, Lateness, LateRule, ScoreByHand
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
    ("lateness", "expected"),
    [
        (Lateness(2, 25), "Yours comes to 25%. −25"),
        (Lateness(9, 50), "Yours comes to 95%, capped at 50%. −50"),
        (Lateness(None, 15), "which counts as one day. Yours comes to 15%. −15"),
        (Lateness(2, 7), "Yours comes to 25%. The penalty stops at the points that you had. −7"),
    ],
)
def test_the_late_rate_cap_and_floor_are_explained(lateness, expected):
    due, rule = datetime(2030, 1, 2, 3, 4, tzinfo=UTC), LateRule(5, 10, 50, 15)
    text = words(record("a", lateness=lateness, due=due, late_rule=rule))
    assert (
        "It was due 2030-01-02 03:04 UTC, with 15 minutes of grace. Late work loses, of the 100 "
        "points, 5% once and 10% for each day begun, up to 50%."
    ) in text
    assert expected in text


def test_a_page_agrees_with_a_score_given_by_hand():
    given = {"by_hand": ScoreByHand(90, "Read it."), "reason": "Damaged."}
    text = words(replace(ungraded("a", "unreadable", **given), score=90))
    assert "90 / 100 Your instructor scored this by hand Read it. Given by hand 90 Score" in text
    assert "Damaged" not in text
    text = words(record("a", failed("fit"), score=90, **given))
    assert "Given by hand, in place of 75 from the checks 90" in text
    assert "costs you" not in text


def test_partial_scores_the_condition_and_the_line():
    suspect = Frame("work.py", 7, None, "fit", "n = len(y) - 1")
    check = failed("fit", score=12.5, when="only when `y` has one row", suspect=suspect)
    text = words(record("a", check))
    assert "partly right 12.5 / 25" in text
    assert "costs you 12.5 points" in text
    assert "When: only when y has one row The line to look at work.py, line 7, in fit n =" in text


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


def test_a_second_mistake_in_one_hook_has_its_own_example():
    checks = failed("fit", diagnosis="Swapped."), failed("fit", "again", diagnosis="Halved.")
    text = words(record("a", *checks))
    assert "Also wrong: The check of again Wrong value. Diagnosis: Halved. Input to fit" in text
    assert "may hide faults" not in text
