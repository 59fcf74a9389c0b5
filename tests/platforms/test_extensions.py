"""An installed package adds to the grader through the same hooks as its built-in parts."""

import sys

import pytest

from grader.cli.commands.check import command
from grader.platforms import grader_formats
from tests.classroom.classes import write_files
from tests.shipping.helpers import REFERENCE, run, succeeded

from .helpers import members

PROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "campus"
version = "1"

[project.entry-points.ml_course]
campus = "campus.plugin"
"""
PLUGIN = """
from campus import course
from campus.kinds import Ratio
from grader import hookimpl
from grader.classroom.intake.students import Student
from grader.classroom.platform import GradeColumn, Platform
from grader.report.formats import Format


class Campus(Platform):
    name = "campus"
    takes_upload = True

    def students(self, listing):
        students = []
        for entry in listing.entries:
            login, at, file = entry.name.partition("@")
            if at:
                students.append(Student(login, login, self.name, login, uploads={file: entry}))
                students[-1].feedback_names[self.name] = login
        return students

    def is_roster(self, header):
        return header == ["login", "campus mark"]

    def columns(self, roster):
        return [GradeColumn(1, "campus mark", "", 20)]

    def upload(self, roster, column, grades):
        return [roster.header, *([grade.student.id, grade.points] for grade in grades)]

    def feedback(self, name, returned):
        return f"{name}.html", returned.page.encode()


@hookimpl
def grader_assignments():
    return [course]


@hookimpl
def grader_kinds():
    return [Ratio]


@hookimpl
def grader_platforms():
    return [Campus()]


@hookimpl
def grader_formats():
    return [Format("score", lambda result: f"{result.score} of {result.max_score}")]
"""
KIND = """
from fractions import Fraction

from grader.authoring import Kind


class Ratio(Kind):
    words = "a fraction"
    declares = staticmethod(lambda annotation: annotation is Fraction)
    holds = staticmethod(lambda value: isinstance(value, Fraction))
    encode = staticmethod(lambda value: [value.numerator, value.denominator])
    decode = staticmethod(lambda simpler: Fraction(*simpler))
"""
HOOKSPECS = """
from fractions import Fraction

from grader.authoring import hookspec


@hookspec
def halve(x: Fraction) -> Fraction:
    "Half of x."
"""
CHECKS = """
from fractions import Fraction

from grader.authoring import check, examples, expect_equal


@check("halve", points=2.5, on=examples({"x": Fraction(1, 3)}, {"x": Fraction(4, 5)}))
def halves(student, reference, x):
    "halve is exact."
    expected = reference.halve(x)
    expect_equal(student.halve(x), expected, "the half")
"""
HALVE = "from grader import hookimpl\n\n@hookimpl\ndef halve(x):\n    return x / 2\n"
PACKAGE = {
    "__init__.py": "",
    "plugin.py": PLUGIN,
    "kinds.py": KIND,
    "course/__init__.py": "",
    "course/assignments/halving/__init__.py": '"Halving."',
    "course/assignments/halving/hookspecs.py": HOOKSPECS,
    "course/assignments/halving/checks.py": CHECKS,
    "course/solutions/halving/reference.py": HALVE,
}


@pytest.fixture(scope="module")
def with_campus(tmp_path_factory):
    """Runs the grader with the package installed."""
    folder = tmp_path_factory.mktemp("campus")
    write_files(folder / "source", {"pyproject.toml": PROJECT})
    write_files(folder / "source/campus", PACKAGE)
    options = ["--no-build-isolation", "--no-deps", "--no-index", "--target", "packages"]
    succeeded(run(sys.executable, "-m", "pip", "install", *options, "./source", cwd=folder))
    path = {"PYTHONPATH": str(folder / "packages")}
    return lambda *words, cwd: run(sys.executable, "-m", "grader", *words, cwd=cwd, env=path)


def test_a_platform(with_campus, tmp_path):
    files = {"class/ann@work.py": REFERENCE, "roster.csv": "login,campus mark\nann,\nbo,\n"}
    arguments = ["-a", "project1", "--out", "out", "--roster", "roster.csv", "--jobs", 1]
    succeeded(with_campus("grade", "class", *arguments, cwd=write_files(tmp_path, files)))
    assert (tmp_path / "out/campus-upload.csv").read_text() == "login,campus mark\nann,20\n"
    page = (tmp_path / "out/feedback/ann.html").read_bytes()
    assert members((tmp_path / "out/campus-feedback.zip").read_bytes()) == {"ann.html": page}


def test_a_format(with_campus, tmp_path):
    write_files(tmp_path, {"project1.py": REFERENCE})
    done = with_campus("check", "project1.py", "--format", "score", cwd=tmp_path)
    assert succeeded(done) == "100 of 100\n"
    done = with_campus("check", "project1.py", "--format", "scores", cwd=tmp_path)
    assert done.returncode == 2 and "prairielearn, score." in done.stderr


def test_an_assignment_with_a_kind_of_value(with_campus, tmp_path):
    write_files(tmp_path, {"right.py": HALVE, "rounded.py": HALVE.replace("/ 2", "* 0.5")})
    done = with_campus("check", "right.py", "--format", "score", cwd=tmp_path)
    assert succeeded(done) == "2.5 of 2.5\n"
    done = with_campus("check", "rounded.py", "-a", "halving", cwd=tmp_path)
    assert done.returncode == 1 and "should be a fraction" in done.stdout


def test_the_help_names_every_built_in_format():
    (option,) = [each for each in command.params if each.name == "format_name"]
    assert all(each.name in option.help for each in grader_formats())
