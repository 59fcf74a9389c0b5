"""This project and an instructor's course package, installed and used outside the checkout."""

import shutil
import sys

import pytest

from grader.course.discovery import find_assignment
from grader.tools.shipping.kit import kit
from grader.tools.shipping.scaffold import scaffold
from tests.shipping.helpers import REPOSITORY, files_in, reader_of, result_of, run, succeeded

COURSE_PROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "my-course"
version = "1"

[project.entry-points.ml_course]
my_course = "my_course"

[tool.hatch.build.targets.wheel]
packages = ["my_course"]
"""


def test_the_wheel_hides_its_solutions_and_releases_the_same_kit(install, session, tmp_path):
    succeeded(
        run(
            sys.executable,
            "-m",
            "hatchling",
            "build",
            "-t",
            "wheel",
            "-d",
            tmp_path,
            cwd=REPOSITORY,
        )
    )
    ours = install(*tmp_path.glob("*.whl"))

    secret = ours.packages / "solutions/project1_regression/reference.py"
    assert secret.is_file()
    (tmp_path / "project1.py").write_text(reader_of([secret]))
    arguments = ["check", "project1.py", "--only", "entropy_value", "--format", "json"]
    message = result_of(ours.grader(*arguments, cwd=tmp_path))["checks"][0]["message"]
    assert "ImportError" in message
    if session.launcher.confinement == "full":
        assert "PermissionError ImportError" in message

    succeeded(ours.grader("release", "-a", "project1", "--out", "kit", cwd=tmp_path))
    assert files_in(tmp_path / "kit") == kit([find_assignment("project1")])


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url_with_a_course_package(install, tmp_path, monkeypatch):
    source = tmp_path / "source"
    for name in "assignments", "docs", "grader", "solutions":
        shutil.copytree(REPOSITORY / name, source / name, ignore=shutil.ignore_patterns("*.pyc"))
    for name in "pyproject.toml", "README.md", ".gitignore":
        shutil.copy(REPOSITORY / name, source)
    author = ["-c", "user.name=Example", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=0"]
    for step in ["init"], ["add", "."], [*author, "commit", "-m", "Example"]:
        succeeded(run("git", *step, cwd=source))

    project = tmp_path / "project"
    with monkeypatch.context() as patch:
        patch.setenv("GRADER_COURSE", str(project / "my_course"))
        scaffold("mine")
    (project / "pyproject.toml").write_text(COURSE_PROJECT)
    both = install(f"git+{source.as_uri()}", project)

    secrets = [
        "solutions/project1_regression/reference.py",
        "my_course/solutions/mine/reference.py",
    ]
    assert all((both.packages / name).is_file() for name in secrets)
    (tmp_path / "project1.py").write_text(reader_of(both.packages / name for name in secrets))
    arguments = ["check", "project1.py", "--only", "entropy_value", "--format", "json"]
    result = result_of(both.grader(*arguments, cwd=tmp_path))
    refusals = "PermissionError PermissionError " * (result["confinement"] == "full")
    assert f"{refusals}ImportError" in result["checks"][0]["message"]

    succeeded(both.grader("release", "-a", "mine", "--out", "kit", cwd=tmp_path))
    plugin = project / "my_course/solutions/mine/reference.py"
    arguments = [sys.executable, "-m", "grader", "check", plugin, "--format", "json"]
    assert result_of(run(*arguments, cwd=tmp_path / "kit"))["score"] == 100
