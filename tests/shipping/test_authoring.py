"""`grader new`, the authors' guide, and how an instructor's own course is found."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from grader.course.discovery import all_assignments, course_folder, find_assignment
from grader.course.trust import trust
from grader.model.errors import AuthorError, UsageError
from grader.platforms.gradescope import Gradescope
from grader.tools.shipping.kit import kit
from grader.tools.shipping.output import write_folder
from grader.tools.shipping.scaffold import scaffold
from tests.shipping.helpers import REPOSITORY, files_in, result_of, run, succeeded


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The working folder, with the scaffold `mine`."""
    folder = tmp_path / "course"
    folder.mkdir()
    monkeypatch.chdir(folder)
    scaffold("mine")
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def test_a_scaffold_works_with_every_command(grader, tmp_path):
    """The tests below audit, bundle and release one."""
    succeeded(grader("new", "Week-1"))
    assert "Week-1" in succeeded(grader("list", cwd=tmp_path / "solutions"))
    assert "column_means(X)" in succeeded(grader("show", "Week-1"))
    succeeded(grader("start", "Week-1"))
    assert result_of(grader("check", "Week-1.py", "--format", "json"))["score"] == 0
    assert "centred" in succeeded(grader("demo", "Week-1"))

    (tmp_path / "class").mkdir()
    plugin = tmp_path / "class" / "student-a.py"
    plugin.write_bytes((tmp_path / "solutions/week_1/reference.py").read_bytes())
    (tmp_path / "data.csv").write_text("1,2\n3,6\n")
    succeeded(grader("run", "Week-1", "data.csv", "--plugin", plugin))
    assert (tmp_path / "centred.csv").read_text() == "-1.0,-2.0\n1.0,2.0\n"
    succeeded(grader("grade", "class", "-a", "Week-1", "--out", "marks", "--jobs", 1))
    assert json.loads((tmp_path / "marks/results/student-a.json").read_text())["score"] == 100


def test_a_bug_in_run_py_is_located_for_its_author(course, grader):
    edit(course / "assignments/mine/run.py", ", hooks.column_means(X)", "")
    (course / "data.csv").write_text("1,2\n3,6\n")
    done = grader("run", "mine", "data.csv", cwd=course)
    assert done.returncode == 2 and "run.py, line" in done.stderr


def test_an_own_course_runs_on_gradescope(course, session, tmp_path):
    if sys.platform != "linux" or session.launcher.confinement == "none":
        pytest.skip("this machine cannot confine a sandbox")
    with open(course / "solutions/mine/mistakes.py", "a") as mistakes:
        mistakes.write("from ...assignments.mine import checks\n")
    root = tmp_path / "autograder"
    Gradescope().bundle(find_assignment("mine"), tmp_path / "mine.zip")
    shutil.unpack_archive(tmp_path / "mine.zip", root / "source")
    shutil.copy(root / "source/run_autograder", root)
    write_folder(
        {"mine.py": (course / "solutions/mine/reference.py").read_bytes()}, root / "submission"
    )
    (root / "runtime").mkdir()
    (root / "runtime/venv").symlink_to(sys.prefix)  # in place of setup.sh
    succeeded(run("bash", root / "run_autograder", cwd=root))
    assert json.loads((root / "results/results.json").read_text("utf-8"))["score"] == 100


def test_following_the_guide(tmp_path):
    guide = (REPOSITORY / "docs/authors.md").read_text("utf-8").partition("## Where courses")[0]
    folder, lines = tmp_path, 0
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for name, kind, text in re.findall(
        r"(?:^`(\S+)`\n\n)?^```(\w+)\n(.*?)^```", guide, re.M | re.S
    ):
        if kind == "sh":
            output = succeeded(run("bash", "-ec", text, cwd=folder, env=path))
            assert "Sound." in output
            folder = tmp_path / "my-course"
        else:
            (folder / name).write_text(text, "utf-8")
            lines += sum(kind == "python" and bool(line) for line in text.splitlines())
    assert 30 < lines < 60

    student = tmp_path / "softmax-kit"
    naive = "return np.exp(z) / np.exp(z).sum()"
    starter = (student / "softmax.py").read_text("utf-8")
    (student / "softmax.py").write_text(
        starter.replace("raise NotImplementedError\n", naive + "\n", 1)
    )
    done = run(
        sys.executable, "-m", "grader", "check", "softmax.py", "--format", "json", cwd=student
    )
    assert "exp overflows" in result_of(done)["checks"][0]["diagnosis"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("checks.py", "X, means), expected", "X, means), -expected", "reference fails the check"),
        ("checks.py", "    return {", "    draw.assume(False)\n    return {", "rejects every case"),
        ("checks.py", '"centre", points=50', '"centre", points=-5', "positive number of points"),
        ("hookspecs.py", "import Annotated", "import Annotate", "hookspecs.py, line 1"),
    ],
)
def test_an_authors_error_is_reported_as_the_authors(grader, course, file, old, new, message):
    edit(course / "assignments/mine" / file, old, new)
    done = grader("check", "solutions/mine", "-a", "mine", cwd=course)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "author to fix" in done.stderr


@pytest.mark.parametrize(
    "name", ["project1", "LAB1", "mine", "shared", "random", "class", "1st", "../up", "a b", ""]
)
def test_new_refuses_an_unusable_id(course, name):
    before = files_in(course)
    with pytest.raises(UsageError):
        scaffold(name)
    assert {p: c for p, c in files_in(course).items() if "__pycache__" not in p} == before


def test_new_adds_to_the_enclosing_course_and_keeps_its_files(course, monkeypatch):
    (course / "assignments/__init__.py").write_text("# mine\n")
    monkeypatch.chdir(course / "assignments")
    scaffold("second")
    assert find_assignment("second").folder == course / "assignments/second"
    assert (course / "assignments/__init__.py").read_text() == "# mine\n"


def test_a_folder_is_not_loaded_until_it_is_trusted_or_named(grader, course, tmp_path):
    loaded = tmp_path / "loaded"
    edit(
        course / "assignments/mine/__init__.py", "ID =", f"open({str(loaded)!r}, 'w').close()\nID ="
    )
    colleague = {"GRADER_CONFIG": str(tmp_path / "other-settings")}
    done = grader("show", "mine", cwd=course, env=colleague)
    assert done.returncode == 2 and "--course" in done.stderr
    assert not loaded.exists()
    # The audit's workers must find it too.
    for module in "numpy", "pickle":  # a student's files, which no process of ours may import
        (tmp_path / f"{module}.py").write_text("raise SystemExit('imported')")
    succeeded(grader("--course", course, "audit", "mine", "--quick", "--jobs", 1, env=colleague))
    assert loaded.exists()


def test_a_folder_inside_a_course_is_not_trusted_with_it(course, monkeypatch):
    theirs = course / "submissions/student-a/assignments/theirs"
    theirs.mkdir(parents=True)
    (theirs / "hookspecs.py").touch()
    (theirs.parents[1] / "solutions").mkdir()
    monkeypatch.chdir(theirs.parents[1])
    ids = {assignment.id for assignment in all_assignments()}
    assert "mine" in ids and "theirs" not in ids


def test_a_course_folder_hides_an_installed_id(course):
    edit(course / "assignments/mine/__init__.py", '"mine"', '"lab1"')
    assert find_assignment("lab1").folder == course / "assignments/mine"
    assert [assignment.id for assignment in all_assignments()].count("lab1") == 1


@pytest.mark.parametrize("content", ["", "[]", '{"format_version": 2, "folders": []}'])
def test_unreadable_settings_are_named_and_kept(course, tmp_path, content):
    settings = tmp_path / "settings/courses.json"
    settings.write_text(content)
    with pytest.raises(UsageError, match=r"courses\.json"):
        trust(tmp_path)
    assert settings.read_text() == content


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@hookimpl\ndef centre(X, means): ...", "implements a hook"),
        ("from ...solutions.mine import reference", "students will not have"),
        ("def late():\n    import solutions.shared.kmeans", "students will not have"),
        ("from ..other import checks", "students will not have"),
        ("from assignments.shared import matrices", "students will not have"),
        (None, "is a link"),
    ],
)
def test_a_leak_stops_the_release(course, text, message):
    extra = course / "assignments/mine/extra.py"
    if text is None:
        extra.symlink_to(course / "solutions/mine/reference.py")
    else:
        extra.write_text(text)
    with pytest.raises(AuthorError, match=message):
        kit(course_folder(course))


def test_a_stray_file_stops_the_release_unless_the_handout_links_to_it(course):
    folder = course / "assignments/mine"
    (folder / "labels.csv").write_text("1")
    with pytest.raises(AuthorError, match=r"Students would get assignments/mine/labels\.csv"):
        kit(course_folder(course))
    (folder / "handout.md").write_text("[The labels](labels.csv)")
    assert "assignments/mine/labels.csv" in kit(course_folder(course))


def test_data_lies_beside_the_starters(course):
    scaffold("other")
    for name in "mine", "other":
        (course / "assignments" / name / "data").mkdir()
        (course / "assignments" / name / "data/a.csv").write_text(name)
    assert kit([find_assignment("mine")])["data/a.csv"] == b"mine"
    with pytest.raises(AuthorError, match=r"a different data/a\.csv"):
        kit(course_folder(course))


def test_shared_code_is_released_and_clutter_is_not(course):
    clutter = ["mine/.secret", "mine/checks.py~", "mine/old.pyc"]
    for name in "shared/grids.py", "mine/data/a.csv", *clutter:
        (course / "assignments" / name).parent.mkdir(exist_ok=True)
        (course / "assignments" / name).touch()
    files = kit([find_assignment("mine"), find_assignment("project1")])
    assert not any(b"X - means" in content for content in files.values())
    assert not any("lab1" in path for path in files)
    assert {"assignments/shared/grids.py", "assignments/shared/matrices.py"} <= files.keys()
    assert {Path(path).name for path in files if "/mine/" in path} == {
        *["__init__.py", "hookspecs.py", "checks.py", "demo.py", "run.py", "handout.md"],
        *["cases.bin", "a.csv"],
    }
