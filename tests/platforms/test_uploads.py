"""The files of grades that platforms import."""

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from grader.classroom.grade_upload import GradeUpload
from grader.classroom.intake.roster import parse_roster
from grader.classroom.spreadsheets import read_number
from grader.model.errors import UsageError

from .helpers import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, read_class, upload

ROSTERS = {"canvas": CANVAS, "moodle": MOODLE, "blackboard": BLACKBOARD, "brightspace": BRIGHTSPACE}


def people(roster):
    found = parse_roster(roster, "roster.csv").people
    for person in found:
        person.key = person.name
    return {person.key: person for person in found}


def messages(made):
    return {key: " ".join(doubt.message for doubt in own) for key, own in made.doubts.items()}


def test_canvas_without_a_roster_gets_percentages(tmp_path):
    students = read_class(tmp_path, ["doejane_11_901_a.py", "smithbob_12_902_a.py", "cy.py"])
    made, rows = upload(students, None, {"doejane_11": 0.865, "cy": 1})
    assert rows[2:] == [["doejane", "11", "", "86.5%"]]
    assert "--roster" in made.advice[0]


def test_a_lower_grade_is_a_doubt_and_the_excused_stay_so():
    shares = {"Doe, Jane": 1.05, "Smith, Bob": 0.9, "Early, Eve": 1}
    made, rows = upload(people(CANVAS), CANVAS, shares)
    assert [row[1:] for row in rows[2:]] == [["11", "A", "21"], ["12", "A", "18"]]
    assert list(messages(made)) == ["Smith, Bob", "Early, Eve"]
    assert "lowers the roster's grade of 18.50 to 18." in messages(made)["Smith, Bob"]
    assert not upload(people(CANVAS), CANVAS, {"Smith, Bob": 0.925})[0].doubts


def test_ids_saved_as_decimals():
    roster = CANVAS.replace(",11,", ",11.0,")
    assert upload(people(roster), roster, {"Doe, Jane": 1})[1][2][1] == "11"


def test_blackboard():
    shares = {"Jane Doe": 0.5, "Bob Smith": 0.885, "Ann Lee": 0}
    made, rows = upload(people(BLACKBOARD), BLACKBOARD, shares)
    assert rows == [
        ["Last Name", "First Name", "Username", "Project 1 [Total Pts: 25 Score] |123456"],
        ["Doe", "Jane", "j_doe", "12.5"],
        ["Smith", "Bob", "bsmith", "22.12"],
    ]
    assert list(made.doubts) == ["Ann Lee"]
    assert made.files()["blackboard-upload.csv"].startswith(b'"Last Name","First')


def test_brightspace():
    _, rows = upload(people(BRIGHTSPACE), BRIGHTSPACE, {"Jane Doe": 0.5})
    assert rows[0][:2] + rows[0][3:] == ["OrgDefinedId", "Username", "End-of-Line Indicator"]
    assert rows[0][2].startswith("Project 1 Points Grade")
    assert rows[1:] == [["#102", "#jdoe", "3.75", "#"]]


@pytest.mark.parametrize("roster", [BLACKBOARD, BRIGHTSPACE], ids=["blackboard", "brightspace"])
def test_a_column_is_never_guessed(roster):
    other = roster.replace("Project 1", "Project 2")
    made = GradeUpload(parse_roster(other, "roster.csv"), 100, titles=["Project 1"])
    assert made.files() == {}
    assert "`column` to one of: 'Project 2" in made.advice[0]
    assert "Project 2" in str(upload({}, other, {}, column="project 2")[1][0])
    with pytest.raises(UsageError, match="`column`"):
        upload({}, other, {}, column="Project 3")


def test_what_cannot_take_points_is_explained():
    with pytest.raises(UsageError, match="grade it in points"):
        upload({}, BLACKBOARD.replace("25 Score] |1", "25 Percentage] |1"), {})
    with pytest.raises(UsageError, match="line 5"):
        upload({}, BRIGHTSPACE + "Total,,,,7,\n", {})


def test_moodle_caps_grades_and_warns_of_what_it_skips():
    made, rows = upload(people(MOODLE), MOODLE, {"Jane Doe": 1.1})
    assert [row[7] for row in rows[1:]] == ["50", "", ""]
    assert list(made.doubts) == ["Jane Doe"]
    assert "second upload" in made.advice[0] and "grade of 0" not in made.advice[0]
    assert "grade of 0" in upload(people(MOODLE), MOODLE, {"Jane Doe": 0})[0].advice[0]


def test_moodle_comments_are_added_once_and_stay_text():
    def comment(roster, text, share=1):
        return upload(people(roster), roster, {"Bob_Smith": share}, text)[1][2][-1]

    first = comment(MOODLE, "9 / 10\n<b>")
    assert first == "<p>Tidy work</p><p>Autograder: 9 / 10<br>&lt;b&gt;</p>"
    again = MOODLE.replace("<p>Tidy work</p>", first)
    assert comment(again, "9 / 10\n<b>") == comment(again, "none", None) == first
    assert comment(again, "10 / 10") == f"{first}<p>Autograder, again: 10 / 10</p>"


@pytest.mark.parametrize(
    ("cell", "number"),
    {
        "20": 20,
        "7,5": 7.5,
        "22.125": 22.125,
        "0.250": 0.25,
        "1,000": 1000,
        "1.000,50": 1000.5,
        "1 000,50": 1000.5,
        "16.66666667": 16.66666667,
        "(read only)": None,
        "": None,
    }.items(),
)
def test_numbers(cell, number):
    assert read_number(cell) == number


EDITS = st.tuples(st.integers(0, 400), st.integers(0, 12), st.text(',;"\n([|#:1a ', max_size=3))


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(ROSTERS)), st.lists(EDITS, max_size=3))
def test_fuzzed_rosters_give_a_table_or_a_message(platform, edits):
    text = ROSTERS[platform]
    for start, length, new in edits:
        text = text[:start] + new + text[start + length :]
    try:
        assume(parse_roster(text, "roster.csv").platform.takes_upload)
        _, rows = upload(people(text), text, dict.fromkeys(people(text), 1))
    except UsageError:
        reject()  # Hypothesis fails the test if every roster is refused
    assert len(set(map(len, rows))) <= 1
