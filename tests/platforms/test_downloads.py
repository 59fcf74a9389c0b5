"""Whose work each entry of a download is."""

import json
import zipfile

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from grader.classroom.intake.joining import join_roster
from grader.classroom.intake.layouts import open_download
from grader.classroom.intake.roster import parse_roster
from grader.classroom.intake.students import Student
from grader.model.errors import UsageError
from grader.platforms.dates import iso_time
from tests.classroom.classes import zipped

from .helpers import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    CLASSROOM50,
    CODE,
    MOODLE,
    read_class,
    uploads,
)

PLAIN = "name,login\nAnn Lee,ann\nBo Li,bo\nCy Oh,cy\n"


@pytest.mark.parametrize("roster", [None, CANVAS])
@pytest.mark.parametrize(
    ("name", "key", "file"),
    [
        ("team_1_11_90210_a.py", "team_1_11", "a.py"),
        ("team_12_11_90210_a.py", "team_12_11", "a.py"),
        ("team_1_LATE_11_90210_a.py", "team_1_11", "a.py"),
        ("lab_2_team_3_11_90210_a.py", "lab_2_team_3_11", "a.py"),
        ("team_1_11_text.html", "team_1_11", "text.html"),
        ("team_1_11_90210_2_a.py", "team_1_11", "2_a.py"),
        ("doejane_11_90210_1_a.py", "doejane_11", "1_a.py"),
        ("doejane_11_90210_20270301_a.py", "doejane_11", "20270301_a.py"),
    ],
)
def test_numbers_in_a_canvas_name(tmp_path, roster, name, key, file):
    found = read_class(tmp_path, [name, "smithbob_12_90215_a.py"], roster)
    assert uploads(found) == {key: [file], "smithbob_12": ["a.py"]}
    assert found[key].id == "11"


@pytest.mark.parametrize("roster", [None, CANVAS])
def test_a_canvas_group_is_a_doubt(tmp_path, roster):
    found = read_class(tmp_path, ["team_1_11_901_a.py", "team_2_12_902_a.py"], roster)
    doubted = [(each.id, len(each.notes)) for each in found.values() if each.notes]
    assert doubted == [("11", 1), ("12", 1)]


@pytest.mark.parametrize(
    "file",
    ["x_assignsubmission_file_a.py", "bsmith_attempt_2027-03-01-10-00-00_a.py", "12_902_a.py"],
)
def test_one_students_file_name_changes_nothing_for_the_rest(tmp_path, file):
    found = read_class(tmp_path, [f"doejane_11_901_{file}", "smithbob_12_902_a.py"], CANVAS)
    assert uploads(found) == {"doejane_11": [file], "smithbob_12": ["a.py"]}


@pytest.mark.parametrize("roster", [None, CANVAS])
@pytest.mark.parametrize("others", [[], ["bo.py"], ["bo_2027_2_x.py"], ["doejane_11_901_a.py"]])
def test_a_date_is_no_canvas_id(tmp_path, roster, others):
    ann = read_class(tmp_path, ["ann_2027_1_x.py", *others], roster)["ann_2027_1_x"]
    assert (ann.platform, ann.line) == ("plain", None)


def test_but_a_canvas_id_can_look_like_a_year(tmp_path):
    assert uploads(read_class(tmp_path, ["yearyan_2027_9_x.py"], CANVAS)) == {
        "yearyan_2027": ["x.py"]
    }


def test_moodle_gives_deadlines_and_holds_drafts(tmp_path):
    folders = ["Jane Doe_21", "Bob Smith_22", "Ann Lee_23"]
    found = read_class(tmp_path, [f"{f}_assignsubmission_file/a.py" for f in folders], MOODLE)
    jane, bob, ann = (found[folder] for folder in folders)
    assert (jane.submitted, jane.due) == ("2027-03-03 10:00", "2027-03-05 23:59")
    assert bob.due == "2027-03-08 00:30"
    assert [bool(each.hold) for each in (jane, bob, ann)] == [False, False, True]


def test_under_blind_marking_a_student_is_found_again(tmp_path):
    blind = MOODLE.replace("Jane Doe", "")
    found = read_class(tmp_path, ["Participant_21_assignsubmission_file/a.py"], blind)
    again = join_roster([found["Participant_21"]], parse_roster(blind, "roster.csv"))[0]
    assert again.line and not again.notes


def test_a_moodle_draft_does_not_hold_work_that_came_by_email(tmp_path):
    ann = read_class(tmp_path, ["Ann Lee.py"], MOODLE)["Ann Lee"]
    assert ann.line and not ann.hold


@pytest.mark.parametrize("workflow", [False, True])
@pytest.mark.parametrize("dates", [False, True])
@pytest.mark.parametrize("marker", [False, True])
def test_a_french_worksheet_with_any_optional_columns(workflow, dates, marker):
    columns = [
        ("Identifiant", "Participant 21"),
        ("Nom complet", "Jeanne Roux"),
        ("Statut", "Brouillon (non remis)"),
        *[("Dès le", "-"), ("Date limite", '"lundi 1 février 2027, 23:59"'), ("Fin", "-")] * dates,
        *[("Évaluateur", "Jo")] * marker,
        ("Note", '"3,00"'),
        ("Note maximale", '"20,00"'),
        *[("Statut du flux d'évaluation", "Non évalué")] * workflow,
        ("La note peut être modifiée", "Oui"),
        ("Dernière modification (travail remis)", '"mardi 3 août 2027, 09:05"'),
        ("Dernière modification (note)", "-"),
    ]
    roster = parse_roster("\n".join(map(",".join, zip(*columns, strict=True))), "roster.csv")
    (column,), (jeanne,) = roster.platform.columns(roster), roster.people
    assert (column.heading, column.maximum) == ("Note", 20)
    assert (jeanne.name, jeanne.submitted) == ("Jeanne Roux", "2027-08-03 09:05")
    assert jeanne.hold and jeanne.due == "2027-02-01 23:59" * dates


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Feb 28, 2027 900 PM", "2027-02-28 21:00"),
        ("Mar 1, 2027 1205 AM", "2027-03-01 00:05"),
        ("Mar 1, 2027 12_05 PM", "2027-03-01 12:05"),
        ("01 March, 2027 1305", "2027-03-01 13:05"),
        ("Montag, 1. März 2027, 10:00", "2027-03-01 10:00"),
        ("lunes, 1 de marzo de 2027, 10:00", "2027-03-01 10:00"),
        ("1. marraskuuta 2027, 10:00", None),
        ("Feb 30, 2027 900 PM", None),
    ],
)
def test_times(text, time):
    assert iso_time(text) == time


@pytest.mark.parametrize("clue", ["receipt", "roster", "classmate"])
def test_blackboard_counts_the_last_attempt(tmp_path, clue):
    first, last = (f"HW_1_j_doe_attempt_2027-03-0{day}-10-00-00" for day in (1, 2))
    files = dict.fromkeys([f"{first}_a.py", f"{first}_b.py", f"{last}_a.py"], CODE)
    if clue == "receipt":
        files[f"{last}.txt"] = "Name: Jane Doe (j_doe)\r\nAssignment: HW_1\r\n"
    if clue == "classmate":
        files["HW_1_bsmith_attempt_2027-03-01-11-00-00_a.py"] = CODE
    jane = read_class(tmp_path, files, BLACKBOARD if clue == "roster" else None)["j_doe"]
    assert [entry.name for entry in jane.uploads.values()] == [f"{last}_a.py"]
    assert jane.submitted == "2027-03-02 10:00:00"
    assert "an earlier one has more files" in jane.notes[0].message


@pytest.mark.parametrize("joint", [" - ", "/"])
def test_brightspace_counts_the_last_attempt_and_goes_by_name(tmp_path, joint):
    # In the order of the alphabet, February would come after April.
    attempts = [f"101-5 - Jane Doe - {t}" for t in ("Feb 28, 2027 900 PM", "Apr 1, 2027 100 AM")]
    files = ["index.html", *(f"{attempt}{joint}my - a.py" for attempt in attempts)]
    found = read_class(tmp_path, files, BRIGHTSPACE)
    assert list(uploads(found)) == ["Jane Doe_101"]
    jane = found["Jane Doe_101"]
    assert (jane.line, jane.submitted, jane.notes) == (2, "2027-04-01 01:00", [])


def test_brightspace_attempts_in_no_known_order_get_no_score(tmp_path):
    files = [f"101-5 - Jane Doe - {day} huhtikuuta 2027 900/a.py" for day in (9, 10)]
    assert read_class(tmp_path, files)["Jane Doe_101"].hold


def test_a_brightspace_export_without_names_is_explained(tmp_path):
    roster = "Username,P Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator\n#jdoe,,#\n"
    with pytest.raises(UsageError, match="Last Name and First Name"):
        read_class(tmp_path, ["101-5 - Jane Doe - Apr 1, 2027 100 AM - a.py"], roster)


@pytest.mark.parametrize("logins", [["ann", "mary-ann", "jo-ann"], ["mary-ann"], ["ann"]])
def test_classroom50_repositories_are_found_by_username(tmp_path, logins):
    found = read_class(tmp_path, [f"ml-2027-hw-1-{each}/a.py" for each in logins], CLASSROOM50)
    lines = {each.id: each.line for each in found.values() if each.uploads}
    assert lines == {login: {"ann": 2, "mary-ann": 3}.get(login) for login in logins}


def test_classroom50_clones_without_a_roster(tmp_path):
    files = [f"ml-hw-{each}/{file}" for each in ("ann", "bo-li") for file in ("a.py", ".git/HEAD")]
    assert [each.name for each in read_class(tmp_path, files).values()] == ["ann", "bo-li"]


@pytest.mark.parametrize(
    ("files", "roster"),
    [
        (["Section 1/ann.py", "Section 1/bo/a.py", "sec02/cy.py"], None),
        (["A/ann.py", "A/bo.py", "B/cy.py", "B/di.py"], None),
        (["early/ann/a.py", "early/bo/a.py", "late/cy/a.py", "late/di.zip"], None),
        (["early/ann.py", "early/bo.py", "late/cy/a.py"], PLAIN),
        (["all/early/ann.py", "all/early/bo.py", "all/late/cy.py"], PLAIN),
        (["early/ann.py", "early/bo.py", "cy.py"], PLAIN),
    ],
)
def test_section_folders(tmp_path, files, roster):
    assert set(uploads(read_class(tmp_path, files, roster))) - {"di"} == {"ann", "bo", "cy"}


def test_a_download_for_each_section(tmp_path):
    found = read_class(tmp_path, ["am/doejane_11_901_a.py", "pm/smithbob_12_902_a.py"])
    assert list(found) == ["doejane_11", "smithbob_12"]


@pytest.mark.parametrize(
    "files",
    [
        ["ann/main.py", "ann/tools.py", "bo/hw.py", "bo/helpers.py"],
        ["ann/src/a.py", "ann/tests/a.py", "bo/src/a.py", "bo/old/a.py"],
        ["ann/doejane_11_901_a.py", "ann/smithbob_12_902_a.py", "bo/a.py"],
        ["ann/submission_metadata.yml", "bo/a.py"],
    ],
)
def test_a_students_own_folder_is_no_section(tmp_path, files):
    assert list(read_class(tmp_path, dict.fromkeys(files, "a: ["))) == ["ann", "bo"]


@pytest.mark.parametrize(
    ("name", "files", "roster", "keys"),
    [
        ("ann.py", None, None, ["ann"]),
        ("doejane_11_901_a.ipynb", None, None, ["doejane_11"]),
        ("doejane_11_901_a.zip", ["a.py", "b.py"], None, ["doejane_11"]),
        ("ann.zip", ["a.py", "b.py"], PLAIN, ["ann"]),
        ("ann.zip", ["hw.py", "helpers.py"], None, ["ann"]),
        ("ann.zip", ["README.md", "a.py", "grader/__main__.py"], None, ["ann"]),
        ("ann.zip", ["bo.py", "cy.py"], PLAIN, ["bo", "cy"]),
        ("hw_1_22_all.zip", ["doejane_11_901_a.py"], None, ["doejane_11"]),
        ("submissions.zip", ["hw.py", "ann.py"], None, ["ann", "hw"]),
    ],
)
def test_one_file(tmp_path, name, files, roster, keys):
    content = zipped(dict.fromkeys(files, CODE)) if files else CODE
    assert list(uploads(read_class(tmp_path, {name: content}, roster, name, ["hw"]))) == keys


def test_a_starter_among_a_small_class(tmp_path):
    assert list(read_class(tmp_path, ["ann.py", "hw.py"], stems=["hw"])) == ["ann", "hw"]


def test_a_student_is_stored_whole(tmp_path):
    student = read_class(tmp_path, ["team_1_LATE_99_901_a.py"], CANVAS)["team_1_99"]
    stored = Student.from_stored(json.loads(json.dumps(student.stored())))
    assert student.notes and vars(stored) == vars(student) | {"uploads": {}}


PIECES = [
    *["_", "-", " - ", "/", ".", "1", "11", "2027", "9" * 30, "٣", "a", "é", "\n", " ", ".py"],
    *["_11_901_", "_LATE", "anon_abcde", "text.html", "_21_assignsubmission_file", "Red", ".txt"],
    *["_attempt_2027-03-01-10-00-00", "101-5 - Jane Doe - ", "Mar 1, 2027 1000 AM", "ml-hw-ann"],
    *["Section 1/", "j_doe"],
]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join)
ROSTERS = [parse_roster(text, "r") for text in (CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE, PLAIN)]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sets(NAMES, min_size=1, max_size=4), st.sampled_from([None, *ROSTERS]))
def test_fuzzed_names_give_no_file_to_two_students(tmp_path_factory, names, roster):
    file = tmp_path_factory.getbasetemp() / "fuzzed.zip"
    file.write_bytes(zipped([(zipfile.ZipInfo(name), CODE) for name in sorted(names)]))
    try:
        with open_download(file, bool, roster) as students:
            entries = [entry for student in students for entry in student.uploads.values()]
            lines = [each.line for each in join_roster(students, roster)] if roster else []
    except UsageError:
        reject()  # Hypothesis fails the test if every download is refused
    assert len(set(entries)) == len(entries) >= len(students)
    assert len(set(lines) - {None}) == len(lines) - lines.count(None)
