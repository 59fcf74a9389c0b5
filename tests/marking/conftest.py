import shutil

import pytest

from grader.classroom.class_run import grade_class, rescore
from grader.classroom.options import Options
from grader.course.discovery import course_folder
from tests.classroom.classes import write_files

from .course import (
    SVG,
    code,
    gradebook,
    notebook,
    pdf,
    plugin,
    png,
    read_marks,
    typed_in,
    write_assignment,
    write_marks,
)

POLICY = 'due = 2027-03-01T12:00:00\ntimezone = "UTC"\n[late]\npercent_per_day = 50\n'
ROSTER = """name,username,submitted
Ann Lee,ann,2027-03-01 09:00
Bo Novak,bo,2027-03-02 09:00
Cy Okafor,cy,2027-03-01 09:00
Di Silva,di,2027-03-01 09:00
Ed Weber,ed,
"""
ACTIVE = (
    "<script>document.title = 'ran'</script> <img src=x onerror=\"document.title = 'ran'\">\n\n"
    "[link](javascript:void(0)) ![picture](/fetched.png) <style>* {display: none}</style>"
)


def work():
    plot = {"image/svg+xml": SVG.format("<script>top.document.title = 'ran'</script>")}
    quoted = {"image/png": "x\" onerror=\"document.title = 'ran'"}
    outputs = plot, {"image/png": png()}, quoted, {"text/html": ACTIVE}, {"text/markdown": ACTIVE}
    return {
        "ann.py": plugin("By Ann Lee. The sum is *linear*, so $\\sum_i x_i - n\\bar{x} = 0$."),
        "bo.py": plugin("It just is.", doubles=False),
        "cy.ipynb": notebook((code(),), f"### Question 1 (`why`)\n{ACTIVE}", ("'<b>'", *outputs)),
        "di/essay.py": code(),
        "di/answers.pdf": pdf("Deviations cancel."),
    }


class Class:
    """Five students of the assignment `essay`, whose first question is worth 4 points."""

    def __init__(self, folder, assignment):
        self.folder, self.out, self.assignment = folder, folder / "out", assignment

    def grade(self, files=None, policy=POLICY):
        write_files(self.folder, {"policy.toml": policy, "roster.csv": ROSTER})
        handed_in = files and write_files(self.folder / "work", files)
        given = {"roster": self.folder / "roster.csv", "policy": self.folder / "policy.toml"}
        options = Options(handed_in, self.out, jobs=1, **given)
        self.report = grade_class(self.assignment, options, lambda *progress: None)
        return self.scores()

    def rescore(self):
        self.report = rescore(self.assignment, self.out)
        return self.scores()

    def type(self, student, question="why", **cells):
        write_marks(self.out, typed_in(read_marks(self.out), student, question, **cells))

    def scores(self):
        rows = gradebook(self.out).items()
        return {key: float(row["score"]) for key, row in rows if row["score"]}

    def needs(self, key):
        return " ".join(doubt.message for doubt in self.report.summary.doubts.get(key, []))


@pytest.fixture(scope="session")
def graded_essay(tmp_path_factory):
    folder = tmp_path_factory.mktemp("essay")
    write_assignment(folder / "course", "essay")
    graded = Class(folder / "class", course_folder(folder / "course")[0])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_COURSE", str(folder / "course"))
        graded.grade(work())
    return graded


@pytest.fixture
def essay(graded_essay, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_COURSE", str(graded_essay.folder.with_name("course")))
    shutil.copytree(graded_essay.out, tmp_path / "out")
    copy = Class(tmp_path, graded_essay.assignment)
    copy.grade()
    return copy
