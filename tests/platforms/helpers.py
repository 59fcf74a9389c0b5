"""A download and a roster, taken to the files that go back, with made-up scores."""

import csv
import io
import zipfile

from grader.classroom.grade_upload import GradeUpload
from grader.classroom.intake.joining import join_roster
from grader.classroom.intake.layouts import open_download
from grader.classroom.intake.roster import parse_roster
from grader.classroom.intake.students import assign_keys
from tests.classroom.classes import write_files

CODE = b"x = 1\n"
CANVAS = """\
Student,ID,SIS Login ID,Section,Project 1 (77)
    Points Possible,,,,20.00
"Doe, Jane",11,jdoe,A,
"Smith, Bob",12,bsmith,A,18.50
"Early, Eve",1,eve,B,EX
"Year, Yan",2027,yan,B,
"""
MOODLE = """\
Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Group,Grade,\
Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),\
Feedback comments
Participant 21,Jane Doe,Submitted for grading,-,"Friday, 5 March 2027, 11:59 PM",-,Red,,50.00,Yes,\
"Wednesday, 3 March 2027, 10:00 AM",-,
Participant 22,Bob_Smith,"Submitted for grading - Extension granted until: Monday, 8 March 2027, \
12:30 AM",-,"Monday, 1 March 2027, 11:59 PM",-,Red,45.00,50.00,Yes,-,-,<p>Tidy work</p>
Participant 23,Ann Lee,Draft (not submitted),-,"Monday, 1 March 2027, 11:59 PM",-,Blue,,50.00,Yes,\
-,-,
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Availability",\
"Total [Total Pts: up to 25 Score] |7","Project 1 [Total Pts: 25 Score] |123456"
"Doe","Jane","j_doe","1001","Yes","","Needs Grading"
"Smith","Bob","bsmith","1002","Yes","","22.125"
"Lee","Ann","alee","1003","Yes","","Exempt"
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,\
Project 1 Points Grade <Numeric MaxPoints:7.5 Weight:10 Category:Labs>,End-of-Line Indicator
#102,#jdoe,Doe,Jane,,#
#101,#bsmith,Smith,Bob,,#
#103,#alee,Lee,Ann,7,#
"""
CLASSROOM50 = """\
username,first_name,last_name,email,section,github_id
ann,Ann,Lee,ann@example.edu,A,1
mary-ann,Mary,Ann,mary@example.edu,A,2
"""


def read_class(folder, names, roster=None, at="", stems=()):
    """The students by key. `names` are of files with a line of code, or a dict of contents."""
    write_files(folder, names if isinstance(names, dict) else dict.fromkeys(names, CODE))
    roster = roster and parse_roster(roster, "roster.csv")
    with open_download(folder / at, lambda path: False, roster, stems) as students:
        students = join_roster(students, roster) if roster else students
    return {student.key: student for student in assign_keys(students)}


def uploads(students):
    return {key: sorted(each.uploads) for key, each in students.items() if each.uploads}


def upload(students, roster, shares, comment="", **options):
    """The upload, and the rows of its file. `shares` are by key."""
    roster = roster and parse_roster(roster, "roster.csv")
    made = GradeUpload(roster, 100, titles=["Project 1"], **options)
    for key, student in students.items():
        made.add(student, shares.get(key), comment)
    content = b"".join(made.files().values())
    return made, list(csv.reader(io.StringIO(content.decode(), newline="")))


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
