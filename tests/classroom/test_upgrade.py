"""Folders that the first release wrote, from Canvas and from Moodle, lose nobody.

Those in version1/ are for the assignment in tests/stored/1. They lack their cases and pages.
"""

import shutil
from pathlib import Path

import pytest

from grader.classroom.stored import StoredClass

from .classes import read_csv, write_files

STORED = Path(__file__).parents[1] / "stored/1"
RIGHT, WRONG = ((STORED / f"class/{name}.py").read_text() for name in ("right", "wrong"))
POLICY = 'due = 2027-03-01T23:59:59\ntimezone = "America/New_York"\n[late]\npercent_per_day = 10\n'


@pytest.fixture
def grade(tmp_path, grader):
    for package in "assignments", "solutions":
        shutil.copytree(STORED / package, tmp_path / package)
    shutil.copytree(Path(__file__).with_name("version1"), tmp_path, dirs_exist_ok=True)

    def run(out, files, policy=POLICY):
        shutil.rmtree(tmp_path / "new", ignore_errors=True)
        write_files(tmp_path, {"policy.toml": policy} | {f"new/{n}": files[n] for n in files})
        options = ["--out", out, "--policy", "policy.toml", "--jobs", "1"]
        done = grader("--course", tmp_path, "grade", "new", "-a", "centre", *options)
        assert done.returncode == 0, done.stderr
        return " ".join(done.stdout.split())

    return run


def test_one_late_file_keeps_a_canvas_class_and_its_column(grade, tmp_path):
    write_files(tmp_path, {"canvas/feedback/leeann_11.html": "Perhaps edited"})
    names = "gradebook.csv", "canvas-upload.csv", "feedback/leeann_11.html"
    before = {name: (tmp_path / "canvas" / name).read_bytes() for name in names}
    write_files(tmp_path, {"canvas/feedback/general.html": "Mine", "canvas/results/my.json": "[]"})
    output = grade("canvas", {"Di Lee.py": RIGHT}, POLICY.replace("= 10", "= 20"))
    uploaded = read_csv(tmp_path / "canvas/canvas-upload.csv")
    assert {row["ID"]: row["Centring data (77)"] for row in uploaded} == {
        "": "20",
        "11": "20",
        "12": "6",
        "14": "20",
    }
    assert "Scores that moved leebo_12: 40 → 30 Di Lee: none → 100 Needs you" in output
    assert "leecy_13: There is no .py file or notebook, but work.rar may" in output
    assert "leeann_11, leebo_12: This folder has no copy of the work" in output
    for name, content in before.items():
        assert (tmp_path / "canvas/history/before-upgrade" / name).read_bytes() == content
    assert not (tmp_path / "canvas/edited").exists()
    assert (tmp_path / "canvas/feedback/general.html").read_text() == "Mine"
    assert (tmp_path / "canvas/results/my.json").read_text() == "[]"


def test_the_download_again_finds_each_member_of_a_moodle_group(grade, tmp_path):
    def scores():
        return {row["student"]: row["score"] for row in read_csv(tmp_path / "moodle/gradebook.csv")}

    before = scores()
    output = grade("moodle", {"Red_5_assignsubmission_file/centre.py": WRONG})
    assert scores() == before
    assert "Needs you: 1 student Which work counts Ann Lee_21: This folder has no copy" in output
    grades = [row["Grade"] for row in read_csv(tmp_path / "moodle/moodle-upload.csv")]
    assert grades == ["20", "8", "8", ""]


@pytest.mark.parametrize("data", ["labels/mean.txt", "../../data/mean.txt"])
def test_once_its_work_is_stored_an_edited_data_file_regrades_the_absent(grade, tmp_path, data):
    hidden = (
        "from pathlib import Path\nimport numpy as np\n"
        "from grader.authoring import check, examples, expect_close\n"
        f"MEAN = float((Path(__file__).parent / '{data}').read_text())\n"
        "@check('column_means', points=100, on=examples({'X': np.array([[MEAN]])}))\n"
        "def secret(student, X):\n"
        "    'It is the mean.'\n"
        "    expect_close(student.column_means(X), np.array([MEAN]), 'the mean')\n"
    )
    solutions = tmp_path / "solutions/centre"
    write_files(solutions, {"hidden_checks.py": hidden, data: "4321"})
    clipping = RIGHT.replace("X.mean(axis=0)", "X.mean(axis=0).clip(None, 1000)")
    grade("canvas", {"leeann_11_951_centre.py": clipping})
    assert StoredClass(tmp_path / "canvas").records["leeann_11"].score == 100
    for page in "index.html", "feedback/leeann_11.html":
        assert "4321" not in (tmp_path / "canvas" / page).read_text()
    assert "drawing" not in grade("canvas", {"leeann_11_951_centre.py": clipping})
    write_files(solutions, {data: "7"})
    assert "leeann_11: 100 → 200" in grade("canvas", {"Di Lee.py": RIGHT})


@pytest.mark.parametrize("folder", [STORED / "grades", Path(__file__).parent / "version1/canvas"])
def test_such_a_folder_can_be_read_as_it_is(folder):
    stored, rows = StoredClass(folder), read_csv(folder / "gradebook.csv")
    assert list(stored.students) == list(stored.records) == [row["student"] for row in rows]
    assert [each.status for each in stored.records.values()] == [row["status"] for row in rows]
    assert not any(map(stored.submission, stored.students))
