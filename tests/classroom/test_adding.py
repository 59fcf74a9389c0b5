"""A run adds to its folder: who is who, which work counts, and what is kept."""

import errno
import io
import json
import zipfile
from pathlib import Path

import pytest
from rich.console import Console

from grader.classroom.class_run import rescore
from grader.classroom.output_files import edited_copies
from grader.classroom.run_printing import print_run
from grader.classroom.stored import StoredClass
from grader.model.doubts import Topic
from grader.model.errors import UsageError
from tests.core.plugins import ROOT

from .classes import zipped
from .office import ROSTER, Office, bonus, by_hand, work
from .results import ASSIGNMENT

ANN, BO, CY = "leeann_11", "leebo_12", "leecy_13"
FIRST = {"ann": (901, False, work(80)), "bo": (902, True, work(60))}
LATE = "[late]\npercent = 10\n"


@pytest.fixture
def office(tmp_path, monkeypatch):
    return Office(tmp_path, monkeypatch)


@pytest.fixture
def graded(office):
    office.download("first.zip", FIRST)
    office.grade("first.zip", ROSTER, LATE)
    return office


def test_one_late_file_leaves_the_class_as_it_was(graded):
    page = (graded.out / f"feedback/{ANN}.html").stat().st_mtime_ns
    (graded.folder / "roster.csv").unlink()
    graded.write("cy.py", work(100))
    assert graded.grade("cy.py") == {"cy": 100, ANN: 80, BO: 50, "leedi_14": None}
    assert (graded.graded, graded.uploaded()) == (["cy"], {11: 16, 12: 10, 13: 20})
    assert (graded.report.moved, graded.report.removed) == ({"cy": (None, 100)}, [])
    assert (graded.out / f"feedback/{ANN}.html").stat().st_mtime_ns == page


def test_absent_students_are_rescored_regraded_and_compared(graded):
    graded.write("cy.py", work(100))
    (graded.folder / "first.zip").unlink()
    graded.harder_by = 5
    scores = graded.grade("cy.py", policy=LATE.replace("10", "20"))
    assert (scores[ANN], scores[BO]) == (75, 35)
    graded.grade(regrade=True)
    assert sorted(graded.graded) == ["cy", ANN, BO]
    assert StoredClass(graded.out).submission(BO).files == {"project1.py": work(60).encode()}
    graded.write("policy.toml", "")
    assert rescore(ASSIGNMENT, graded.out).moved == {BO: (35, 55)}


@pytest.mark.parametrize(
    ("name", "roster", "is_doubted"),
    [("bo.py", ROSTER, False), ("Bo Lee.py", ROSTER, False), ("bo_lee.py", None, True)],
)
def test_a_student_under_another_name_keeps_their_key_and_lateness(
    office, name, roster, is_doubted
):
    office.grade(office.download("first.zip", FIRST), roster, LATE)
    scores = office.grade(office.write(name, work(100)))
    assert {key: score for key, score in scores.items() if score} == {ANN: 80, BO: 90}
    assert "as late as the work before it" in office.needs(Topic.TIME)[BO]
    assert bool(office.needs(Topic.IDENTITY)) == is_doubted
    (replaced,) = office.out.glob(f"history/results/{BO}-*.json")
    assert json.loads(replaced.read_text())["score"] == 50


def test_two_students_with_one_name_are_never_taken_for_each_other(office):
    office.grade(office.write("a/leebo_12_902_project1.py", work(60)).parent)
    office.grade(office.write("b/leebo_99_903_project1.py", work(70)).parent)
    scores = office.grade(office.write("bo lee.py", work(80)))
    assert scores == {"bo lee": 80, BO: 60, "leebo_99": 70}
    assert "Added as a new student" in office.needs(Topic.IDENTITY)["bo lee"]
    assert office.grade("bo lee.py", student="99") == {BO: 60, "leebo_99": 80}


def test_a_file_that_names_nobody_takes_the_option(graded):
    graded.write("project1.py", work(100))
    with pytest.raises(UsageError, match="Add --student"):
        graded.grade("project1.py")
    with pytest.raises(UsageError, match=r"--student names 'cyy'.*Did you mean 'cy'"):
        graded.grade("project1.py", student="cyy")
    assert graded.grade("project1.py", student="cy")[CY] == 100


def test_earlier_work_does_not_replace_later_unless_asked(graded):
    graded.grade(graded.write("ann.py", work(100)))
    assert graded.grade("first.zip")[ANN] == 100
    assert list(graded.needs(Topic.WORK)) == [ANN]
    assert graded.grade(graded.write("old/project1.py", work(80)), student="ann")[ANN] == 80


def test_worse_work_that_may_be_the_earlier_is_listed(graded):
    graded.grade(graded.download("second.zip", {"bo": (950, True, work(20))}))
    assert graded.needs(Topic.WORK) == {}
    graded.grade(graded.write("ann.py", work(30)))
    assert "replaced work that scored 80" in graded.needs(Topic.WORK)[ANN]
    graded.grade("ann.py", student="ann")
    assert graded.needs(Topic.WORK) == {}


@pytest.mark.parametrize("name", ["ann.py", "Ann Lee_21_assignsubmission_file/project1.py"])
@pytest.mark.parametrize("older_score", [60, 95])
def test_an_older_zip_does_not_replace_a_newer(office, name, older_score):
    for file, day, points in ("old.zip", 1, older_score), ("new.zip", 3, 80), ("last.zip", 5, 90):
        member = zipfile.ZipInfo(name, (2027, 3, day, 12, 0, 0))
        office.write(file, zipped([(member, work(points))]))
    office.grade("new.zip")
    assert list(office.grade("old.zip").values()) == [80]
    assert "earlier work" in "".join(office.needs(Topic.WORK).values())
    assert list(office.grade("last.zip").values()) == [90]


def test_worse_work_is_listed_while_marks_are_pending_too(office):
    office.write("ann.py", work(80))
    office.grade("ann.py", policy="[points]\nfirst_picks = 2")
    office.write("ann.py", work(30))
    assert office.grade("ann.py") == {"ann": None}
    assert "scored 80" in office.needs(Topic.WORK)["ann"]


def test_a_doubt_about_the_time_ends_when_the_time_comes(office):
    policy = f"due = 2027-03-02T00:00:00Z\ntimezone = 'UTC'\n{LATE}"
    office.write("ann.py", work(50))
    office.grade("ann.py", "student,submitted\nann,2027-03-01 10:00", policy)
    office.write("ann.py", work(80))
    assert (office.grade("ann.py"), list(office.needs(Topic.TIME))) == ({"ann": 80}, ["ann"])
    assert office.grade("ann.py", "student,submitted\nann,2027-03-03 10:00") == {"ann": 70}
    assert office.needs(Topic.TIME) == {}


def test_the_policy_takes_a_name_in_either_order(graded):
    assert graded.grade(policy=bonus("Ann Lee", 2) + bonus("lee, ann", 1))[ANN] == 83
    with pytest.raises(UsageError, match=r"not in this class\.$"):
        graded.grade(policy=bonus("Zacharias", 2))


def test_brightspaces_namesakes_are_told_apart_once_and_keep_their_times(office):
    roster = (
        "Username,Last Name,First Name,Project 1 Points Grade <Numeric MaxPoints:100>,"
        "End-of-Line Indicator\n#bo1,Lee,Bo,,#\n#bo2,Lee,Bo,,#\n"
    )
    policy = f"due = 2027-03-02T00:00:00Z\ntimezone = 'UTC'\n{LATE}"

    def uploaded(first, second):
        files = {
            f"101-5 - {first} - Mar 1, 2027 900 AM/a.py": work(80),
            f"102-5 - {second} - Mar 3, 2027 900 AM/a.py": work(60),
        }
        office.grade(office.write("in.zip", zipped(files)), roster, policy)
        return (office.out / "brightspace-upload.csv").read_text().splitlines()[1:]

    assert uploaded("Bo Lee", "Bo Lee") == []
    assert uploaded("bo2", "bo1") == uploaded("Bo Lee", "Bo Lee") == ["#bo2,80,#", "#bo1,50,#"]
    assert len(office.scores()) == 2


def test_a_file_that_is_changed_back_in_its_folder_counts(office):
    for points in 80, 100, 80:
        office.write("class/ann.py", work(points))
        assert office.grade("class") == {"ann": points}
    assert "went back" in office.needs(Topic.WORK)["ann"]


def test_a_time_stays_with_its_work(office):
    def roster(time):
        return f"student,submitted\nann,2027-03-{time}\nbo,2027-03-01 10:00\n"

    policy = "due = 2027-03-01T23:59:00Z\ntimezone = 'UTC'\n" + LATE
    office.write("class/ann.py", work(80))
    office.grade("class", roster("01 10:00"), policy)
    assert office.grade(office.write("bo.py", work(50)), roster("05 10:00"))["ann"] == 80
    assert "another time" in office.needs(Topic.TIME)["ann"]
    office.write("class/ann.py", work(100))
    assert office.grade("class")["ann"] == 90
    office.write("older/ann.py", work(20))
    assert office.grade("older", roster("02 10:00"))["ann"] == 90
    assert office.grade("class", roster("01 09:00"))["ann"] == 100


def test_only_prune_removes_anyone(office):
    office.write("class/ann.py", work(80))
    office.write("class/bo.py", work(60))
    office.grade("class", "student\nann\nbo\ncy\n")
    (office.folder / "class/bo.py").unlink()
    assert office.grade("class", "student\nann\n") == {"ann": 80, "bo": 60, "cy": None}
    assert office.grade("class", prune=True) == {"ann": 80}
    assert office.report.removed == ["bo", "cy"]
    assert [file.name for file in office.out.glob("feedback/*")] == ["ann.html"]
    assert list(office.out.glob("history/results/bo-*"))


def test_files_that_people_wrote_or_changed_are_kept(graded):
    theirs = ["feedback/general.html", "results/notes.json", "moodle-upload.csv"]
    changed = ["gradebook.csv", f"feedback/{BO}.html", f"results/{ANN}.json"]
    for name in theirs + changed:
        graded.write(f"out/{name}", f"My {name}")
    graded.grade(graded.download("ann.zip", {"ann": FIRST["ann"]}), prune=True)
    assert all((graded.out / name).read_text() == f"My {name}" for name in theirs)
    assert graded.grade()[ANN] == 80
    copies = edited_copies(graded.out)
    assert sorted(copy.read_text() for copy in copies) == sorted(f"My {name}" for name in changed)
    # Any later run names them, since the one that set them aside may have died, or had no terminal.
    terminal = Console(record=True, width=500, file=io.StringIO())
    print_run(graded.report, graded.out, terminal)
    assert all(str(copy) in terminal.export_text(clear=False) for copy in copies)


def test_a_refused_run_changes_nothing(graded):
    before = graded.files()
    graded.download("second.zip", {"ann": (950, False, work(5))})
    with pytest.raises(UsageError, match="not in this class"):
        graded.grade("second.zip", policy=bonus("nobody", 1))
    assert before.items() <= graded.files().items()
    assert graded.grade(policy=LATE)[ANN] == 80


LAB = (ROOT / "solutions/lab3_bandit/reference.py").read_text()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("lab3.py", LAB, "for lab3: 2 of its 3"),
        ("report.pdf", "%PDF-1.7", "for some other assignment: 2 of its 3"),
        ("sorting.py", "def quicksort(items): pass", "for some other assignment: 2 of its 3"),
    ],
    ids=["ours", "reports", "another course's"],
)
def test_a_download_for_another_assignment_changes_nothing(graded, name, content, words):
    before = graded.files()
    files = {f"{ANN}_951_{name}": content, f"{BO}_952_{name}": content, f"{CY}_953_a.py": work(9)}
    with pytest.raises(UsageError, match=words):
        graded.grade(graded.write("wrong.zip", zipped(files)))
    assert graded.files() == before


def test_a_lone_report_gets_no_score_but_is_kept_for_a_person(graded):
    assert graded.grade(graded.write("ann.pdf", "%PDF-1.7"), student="ann")[ANN] is None
    assert "ann.pdf may hold the work" in graded.needs(Topic.NO_SCORE)[ANN]
    assert list(StoredClass(graded.out).submission(ANN).documents) == ["ann.pdf"]


def test_feedback_that_the_zip_cannot_carry_is_listed(graded):
    graded.write("late.zip", zipped({"leecy_13_903_report.pdf": "%PDF-1.4"}))
    graded.grade("late.zip")
    assert graded.grade(policy=by_hand("cy", 90))[CY] == 90
    assert list(graded.needs(Topic.UPLOAD)) == [CY]


def test_a_bonus_is_no_score(graded):
    assert graded.grade(policy=bonus("cy", 5) + bonus("ann", 90))[CY] is None
    assert 13 not in graded.uploaded()
    assert graded.needs(Topic.POLICY).keys() == {CY, ANN}


def test_a_score_by_hand_takes_the_penalty_and_ends_with_its_work(graded):
    policy = LATE + by_hand("bo", 90) + by_hand("cy", 70) + bonus("bo", 1)
    scores = graded.grade(policy=policy)
    assert (scores[BO], scores[CY]) == (81, 70)
    assert "scored this by hand" in (graded.out / f"feedback/{CY}.html").read_text()
    graded.download("second.zip", {"bo": (950, True, work(100)), "cy": (951, False, work(40))})
    scores = graded.grade("second.zip")
    assert (scores[BO], scores[CY]) == (91, 40)
    again = f'work = "{StoredClass(graded.out).records[CY].work}"'
    assert again in graded.needs(Topic.POLICY)[CY]
    assert graded.grade(policy=by_hand("cy", 70, again))[CY] == 70


def test_a_score_by_hand_is_for_the_work_that_the_instructor_saw(graded):
    graded.download("second.zip", {"ann": (950, False, work(100))})
    assert graded.grade("second.zip", policy=by_hand("ann", 85))[ANN] == 100


def test_a_score_by_hand_for_unreadable_work_ends_with_it_too(office):
    office.write("class/ann.zip", "damaged")
    assert office.grade("class", policy=by_hand("ann", 85)) == {"ann": 85}
    assert not office.report.summary.needs()
    office.write("class/ann.zip", "damaged in another way")
    assert office.grade("class") == {"ann": None}


def test_every_zero_and_every_lowered_grade_is_listed(office):
    attempts = {"ann": (901, False, work(0)), "bo": (902, True, work(5)), "cy": (903, False, "")}
    roster = ROSTER.replace("ann,A,", "ann,A,18.00")
    office.grade(office.download("first.zip", attempts), roster, LATE)
    assert office.needs(Topic.ZERO).keys() == {ANN, BO, CY}
    assert office.needs(Topic.UPLOAD).keys() == {ANN}


def test_an_input_that_this_machine_cannot_read_loses_no_score(office, monkeypatch):
    def fail(path):
        raise OSError(errno.EIO, "Input/output error")

    office.grade(office.write("class/ann.py", work(80)).parent)
    monkeypatch.setattr(Path, "read_bytes", fail)
    assert office.grade("class") == {"ann": 80}
    assert "Input/output error" in office.needs(Topic.WORK)["ann"]


def test_nor_does_a_damaged_download(graded):
    content = bytearray((graded.folder / "first.zip").read_bytes())
    content[70] ^= 0xFF
    assert graded.grade(graded.write("again.zip", bytes(content)))[ANN] == 80
    assert "damaged" in graded.needs(Topic.WORK)[ANN]


def test_a_regrade_that_fails_keeps_the_scores_and_is_taken_up_again(graded):
    graded.is_broken = True
    assert graded.grade(regrade=True)[ANN] == 80
    assert graded.needs(Topic.FAULT).keys() == {ANN, BO}
    graded.is_broken = False
    for expected in [ANN, BO], []:
        graded.grade()
        assert graded.graded == expected


def test_a_damaged_copy_of_the_work_loses_no_score(graded):
    for file in graded.out.glob("private/work/*"):
        file.write_bytes(file.read_bytes().replace(b"worth", b"wroth"))
    assert graded.grade(regrade=True)[ANN] == 80
    assert graded.needs(Topic.WORK).keys() == {ANN, BO}
    graded.grade("first.zip")
    assert (graded.graded, graded.needs(Topic.WORK)) == ([ANN, BO], {})
