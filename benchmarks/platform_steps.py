"""CPU time of the platforms' own steps, for a small class and a large one. Nothing is graded.

    python benchmarks/platform_steps.py [STUDENTS ...]

Half the class hands in a notebook with a plot, and the pages are those of a class with mistakes.
"""

import base64
import json
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from grader.classroom.grade_upload import GradeUpload
from grader.classroom.intake.joining import join_roster
from grader.classroom.intake.layouts import open_download
from grader.classroom.intake.roster import parse_roster
from grader.classroom.intake.students import assign_keys
from grader.classroom.pages.feedback import feedback_page
from grader.classroom.platform import Returned
from grader.classroom.returning import feedback_zips
from grader.submissions.files import Submission
from tests.classroom.classes import RIGHT, zipped
from tests.pages.records import mixed_class

PLOT = {"data": {"image/png": base64.b64encode(random.Random(0).randbytes(15_000)).decode()}}
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": RIGHT, "outputs": [PLOT]}]})
FILES = {"a.py": RIGHT.encode(), "a.ipynb": NOTEBOOK.encode()}
# The start of an entry's name, the roster's header and one of its rows, for student number {n}.
PLATFORMS = {
    "canvas": (
        "s{n}_{n}_{n}0_",
        "Student,ID,Section,P (7)\nPoints Possible,,,20",
        "S {n},{n},A,",
    ),
    "moodle": (
        "S {n}_{n}_assignsubmission_file/",
        "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments",
        'Participant {n},S {n},Submitted,,20.00,Yes,"Monday, 1 March 2027, 10:00 AM",-,',
    ),
    "blackboard": (
        "P_s{n}_attempt_2027-03-01-10-00-00_",
        "Last Name,First Name,Username,P [Total Pts: 20 Score] |7",
        "{n},S,s{n},",
    ),
    "brightspace": (
        "{n}-7 - S {n} - Mar 1, 2027 1000 AM/",
        "Username,Last Name,First Name,P Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator",
        "#s{n},{n},S,,#",
    ),
    "classroom50": ("ml-p-s{n}/", "username,first_name,last_name", "s{n},S,{n}"),
    "plain": ("s{n}/", "login", "s{n}"),
}


def steps(platform, size, folder):
    """Yields each step's name when it is done."""
    prefix, header, row = PLATFORMS[platform]
    numbers, names = range(10_000, 10_000 + size), list(FILES)
    download = folder / "submissions.zip"
    download.write_bytes(zipped({prefix.format(n=n) + names[n % 2]: "x" for n in numbers}))
    text = "\n".join([header, *(row.format(n=n) for n in numbers)])
    pages = list(map(feedback_page, mixed_class(map(str, numbers))))
    yield None
    roster = parse_roster(text, "roster.csv")
    yield "roster"
    with open_download(download, lambda path: False, roster) as found:
        students = assign_keys(join_roster(found, roster))
    assert all(each.uploads and each.line for each in students)
    yield "download"
    upload = GradeUpload(roster, 100, titles=["P"])
    for student in students:
        upload.add(student, 0.5, "50 / 100")
    upload.files()
    yield "upload"
    stored = partial(Submission, "work", FILES)
    feedback_zips(Returned(*pair, stored) for pair in zip(students, pages, strict=True))
    yield "feedback zip"


for size in map(int, sys.argv[1:] or [30, 3000]):
    for platform in PLATFORMS:
        with tempfile.TemporaryDirectory() as folder:
            shown, started = [], 0
            for step in steps(platform, size, Path(folder)):
                milliseconds = (time.process_time() - started) * 1000
                shown += [f"{step} {milliseconds:6.1f} ms"] * bool(step)
                started = time.process_time()
        print(f"{size:6,} {platform:12}", *shown, sep="  ", flush=True)
