"""What a run refuses before it can do harm. These run in this process, to save start-ups."""

import multiprocessing
import os
import shutil

import psutil
import pytest

from grader.classroom.class_run import grade_class
from grader.classroom.folder import open_folder
from grader.classroom.job import Worker
from grader.classroom.options import Options
from grader.model.errors import UsageError
from grader.sandbox.launcher import Launcher
from tests.core.plugins import RIGHT

from .classes import write_files
from .results import ASSIGNMENT

# Python 3.12 warns of forking beside the idle threads of other tests' sessions.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture
def run(desk, monkeypatch):
    monkeypatch.chdir(desk.folder)
    write_files(desk.folder, {"class/ann.py": RIGHT})

    def grade(submissions="class", out="out", **more):
        options = Options(desk.folder / submissions, desk.folder / out, **more)
        return grade_class(ASSIGNMENT, options, lambda *progress: None)

    return grade


def test_no_confinement_no_grading_unless_asked(run, desk, monkeypatch):
    real = Launcher.confinement
    monkeypatch.setattr(
        Launcher, "confinement", property(lambda self: real.__get__(self) and "none")
    )
    with pytest.raises(UsageError, match="--unconfined"):
        run()
    assert not desk.saved()
    descriptors = psutil.Process().num_fds()
    assert run(unconfined=True).summary.scores() == [100]
    assert psutil.Process().num_fds() <= descriptors
    assert not multiprocessing.active_children()


def test_a_worker_that_keeps_dying_is_our_fault(run, monkeypatch):
    monkeypatch.setattr(Worker, "grade", lambda *arguments: os._exit(1))
    row = run().summary.rows["ann"]
    assert (row.status, row.score) == ("fault", None)


def test_our_own_files_among_the_submissions_are_not_students(run, desk):
    shutil.copytree(desk.out, desk.folder / "class/grades/first")
    write_files(desk.folder / "class", {"rules.toml": "", "list.csv": "name\nann\nbo"})
    given = {"policy": desk.folder / "class/rules.toml", "roster": desk.folder / "class/list.csv"}
    for _ in range(2):
        summary = run(out="class/grades/first", **given).summary
        assert summary.statuses() == [("graded", 1), ("missing", 1)]


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({}, ("nowhere", "out"), "no file or folder"),
        ({"none/.hidden": ""}, ("none", "out"), "no submissions"),
        ({}, ("policy.toml", "out"), "not a zip"),
        ({}, ("class", "class"), "another folder"),
        ({"class/bo/a.py": ""}, ("class", "class/bo/out"), "holds submitted code"),
        ({"out/results/ann.py": ""}, ("out/results", "out"), "where this run writes"),
        ({"mine/results/data.json": ""}, ("class", "mine"), "would be replaced"),
        ({"out/private/run.json": '{"format_version": 3}'}, (), "a later release"),
        ({"out/private/run.json": "{"}, (), "Cannot read"),
    ],
)
def test_refusals(run, desk, files, arguments, words):
    write_files(desk.folder, files)
    with pytest.raises(UsageError, match=words):
        run(*arguments)
    assert all((desk.folder / name).read_text() == text for name, text in files.items())


def test_a_folder_holds_one_assignment(desk):
    with pytest.raises(UsageError, match="grades of project1"), open_folder(desk.out, "lab1"):
        pass
