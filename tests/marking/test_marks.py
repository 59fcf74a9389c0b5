"""What marks do to scores, gradebooks and feedback."""

import json

import pytest

from grader.classroom.intake.students import Student
from grader.classroom.marking.class_marks import ClassMarks
from grader.classroom.marking.rows import MarkEdit, MarkRow
from grader.classroom.stored import StoredClass

from .conftest import POLICY
from .course import gradebook, plugin, read_marks


def result(essay, key):
    return json.loads((essay.out / f"results/{key}.json").read_text("utf-8"))


def feedback(essay, key):
    return (essay.out / f"feedback/{key}.html").read_text("utf-8")


def test_unmarked_work_is_pending_and_never_a_zero(essay):
    rows = gradebook(essay.out)
    assert [row["status"] for row in rows.values()] == [*["pending"] * 4, "missing"]
    assert essay.scores() == {} and rows["ann"]["max_score"] == "104"
    assert essay.needs("ann") == "Not marked yet: question 1."
    assert "No score yet" in feedback(essay, "ann")


def test_a_question_worth_nothing_holds_nobody_up(essay):
    scores = essay.grade(policy="[points]\nwhy = 0")
    assert scores == {"ann": 100, "bo": 40, "cy": 100, "di": 100}
    essay.type("ann", "aside", comment="Me too.")
    assert essay.rescore() == scores and "Question 2: Me too." in feedback(essay, "ann")


def test_marks_count_before_lateness_and_bring_their_comments(essay):
    essay.type("ann", rubric="1 3", comment="<b>Nearly</b>")
    essay.type("bo", points="3")
    essay.type("cy", rubric="1 2")
    essay.type("di", rubric="3")
    # Bo's penalty of 52 stops at the 43 that he has, mark and all.
    assert essay.rescore() == {"ann": 102, "bo": 0, "cy": 104, "di": 100}
    assert result(essay, "bo")["lateness"]["penalty"] == 43
    words = "The sum is linear (+3)\nConfuses mean and median (-1)\n<b>Nearly</b>"
    row, check = gradebook(essay.out)["ann"], result(essay, "ann")["checks"][-1]
    assert (row["why"], row["comments"]) == ("2", f"Question 1: {words}")
    assert (check["id"], check["score"]) == ("why", 2) and words in check["message"]
    assert "&lt;b&gt;Nearly" in feedback(essay, "ann")
    assert "Has a plot (+1)" in feedback(essay, "cy")


def test_marks_follow_the_rubric_and_the_policy(essay):
    essay.type("ann", rubric="1")
    essay.type("cy", points="1")
    text = (essay.out / "marks.csv").read_text("utf-8")
    (essay.out / "marks.csv").write_text(text.replace("*,why,3,", "*,why,2,"), "utf-8")
    assert essay.rescore() == {"ann": 102, "cy": 101}
    assert essay.grade(policy=f"{POLICY}[points]\nwhy = 10") == {"ann": 105, "cy": 102.5}
    essay.type("di", points="7")
    assert essay.rescore()["di"] == 107


def test_a_mark_survives_new_work_and_is_flagged_if_the_answer_changed(essay):
    essay.type("ann", points="4")
    essay.type("bo", points="1")
    essay.type("bo", "doubles", points="30", comment="Half right")
    essay.type("bo", "bo.py:5", comment="Why 3?")
    essay.rescore()
    scores = essay.grade({"ann.py": plugin("Something else."), "bo.py": plugin("It just is.")}, "")
    assert scores == {"ann": 104, "bo": 101}
    assert "Question 1: The work has changed" in essay.needs("ann")
    assert "doubles: The override was for earlier code" in essay.needs("bo")
    assert "Question 1" not in essay.needs("bo")
    assert "line 5, as it was earlier: Why 3?" in feedback(essay, "bo")
    essay.type("bo", "doubles", answer="")
    assert essay.rescore() == {"ann": 104, "bo": 71}


def test_an_override_and_a_comment_on_code_reach_the_student(essay):
    essay.type("bo", points="0")
    essay.type("Bo Novak", "Doubles", points="60", comment="Our handout said 3")
    essay.type("bo", "bo.py:5", comment="Name this number.")
    assert essay.rescore() == {"bo": 48}
    page = feedback(essay, "bo")
    assert "from 0 to 60: Our handout said 3" in page and "costs you 60" not in page
    assert "Name this number." in page and "return 3 * x" in page


@pytest.mark.parametrize(
    ("question", "cells", "message"),
    [
        ("why", {"points": "40"}, "40 is not between 0 and 4"),
        ("why", {"points": "", "rubric": "7"}, "no item 7"),
        ("why", {"conflict": "Kim: 1 point"}, "The other was Kim: 1 point"),
        ("doubles", {"points": "10"}, "needs points, and a reason"),
    ],
)
def test_a_mark_that_cannot_be_used_holds_only_its_own_student(essay, question, cells, message):
    essay.type("ann", points="4")
    essay.type("cy", points="4")
    essay.type("ann", question, **cells)
    assert essay.rescore() == {"cy": 104}
    assert message in essay.needs("ann")


def test_rows_that_fit_nothing_are_kept_and_named(essay):
    essay.type("anne", points="4")
    essay.type("cy", "Q1", points="2")
    essay.type("cy", "tripled", points="2")
    assert essay.rescore() == {"cy": 102}
    assert "fit nobody's work here: anne" in " ".join(essay.report.advice)
    assert "tripled: marks.csv names it" in essay.needs("cy")
    assert "anne" in {row["student"] for row in read_marks(essay.out)}


def test_a_score_by_hand_needs_no_marks(essay):
    assert essay.grade(policy='[[scores]]\nstudent="ann"\npoints=90\nreason="Oral"') == {"ann": 90}


def test_teammates_share_a_mark_even_if_a_spreadsheet_drops_zeros(essay):
    stored = StoredClass(essay.out)
    work = stored.students["ann"].work
    team = [Student(key, key, key=key, work=work) for key in ("007", "008")]
    marks = ClassMarks(essay.assignment, stored.folder, team, {})
    marks.update([MarkEdit(MarkRow("8", "why"), MarkRow("8", "why", 3.0))])
    assert list(marks.owners) == ["007"] == [marks.owner("008")]
    assert marks.rows["007", "why", ""].points == 3
