"""The scripts and `grader run`, as processes."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from grader.course.discovery import find_assignment

FILES = ["X_train.csv", "y_train.csv", "X_test.csv"]
ITERATIONS = range(1, 11)
CLUSTERING = {
    f"{name}-{t}.csv": shape
    for t in ITERATIONS
    for name, shape in {"centroids": (5, 2), "pi": (5, 1), "mu": (5, 2)}.items()
} | {f"Sigma-{k}-{t}.csv": (2, 2) for k in range(1, 6) for t in ITERATIONS}
FACTORS = {f"{name}-{t}.csv": (n, 5) for name, n in [("U", 30), ("V", 20)] for t in (10, 25, 50)}
JOBS = {
    "project1": (
        "hw1_regression.py",
        ["2", "3", *FILES],
        {"wRR_2.csv": (5, 1), "active_2_3.csv": (1, 10)},
    ),
    "project2": ("hw2_classification.py", FILES, {"probs_test.csv": (20, 10)}),
    "project3": ("hw3_clustering.py", ["X.csv"], CLUSTERING),
    "project4": ("hw4_PMF.py", ["ratings.csv"], FACTORS | {"objective.csv": (50, 1)}),
}


def script(project, arguments, folder):
    path = find_assignment(project).solutions.with_name(JOBS[project][0])
    command = [sys.executable, path, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def copy_sample(project, folder):
    shutil.copytree(find_assignment(project).folder / "sample", folder, dirs_exist_ok=True)
    return set(os.listdir(folder))


@pytest.mark.parametrize("project", JOBS)
def test_the_script_writes_the_courses_files_and_a_plugin_agrees(grader, tmp_path, project):
    _, arguments, shapes = JOBS[project]
    inputs = copy_sample(project, tmp_path)
    done = script(project, arguments, tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert set(os.listdir(tmp_path)) - inputs == set(shapes)

    plugin = find_assignment(project).solutions / "reference.py"
    done = grader("run", project, *arguments, "--plugin", plugin, "--out", "plugin")
    assert (done.returncode, done.stderr) == (0, "")
    for name, shape in shapes.items():
        ours, theirs = (
            np.loadtxt(tmp_path / folder / name, delimiter=",", ndmin=2)
            for folder in (".", "plugin")
        )
        assert ours.shape == shape
        np.testing.assert_allclose(theirs, ours, atol=1e-10)


def test_an_unfinished_plugin_writes_nothing(grader, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from grader import hookimpl\n@hookimpl\ndef ridge_fit(X, y, lam):\n    return X[0]\n"
    )
    before = copy_sample("project1", tmp_path)
    done = grader("run", "project1", 2, 3, *FILES, "--plugin", "mine.py")
    assert done.returncode == 2
    assert "needs a working active_select in mine.py" in done.stderr
    assert set(os.listdir(tmp_path)) == before


def test_a_script_refuses_a_bad_file_plainly(tmp_path):
    (tmp_path / "X.csv").write_text("1,2\n3,\x1b[2J\n")
    done = script("project3", ["X.csv"], tmp_path)
    assert done.returncode == 2
    assert done.stderr == "Error: X.csv, row 2, column 2: '\\x1b[2J' is not a number.\n"


def test_an_input_is_never_overwritten(grader, tmp_path):
    (tmp_path / "mu-1.csv").write_text("1\n2\n4\n")
    done = grader("run", "project3", "mu-1.csv", "-k", 1)
    assert done.returncode == 2
    assert "mu-1.csv is an input" in done.stderr
    assert os.listdir(tmp_path) == ["mu-1.csv"]


def test_help_and_an_assignment_without_data(grader):
    shown = grader("run", "project3", "--help").stdout
    assert all(word in shown for word in ("--clusters", "--seed", "--out", "--plugin", "sample"))
    done = grader("run", "lab1", "X.csv")
    assert done.returncode == 2
    assert "lab1 does not run on data files. These do: project1, project2, project3" in done.stderr
