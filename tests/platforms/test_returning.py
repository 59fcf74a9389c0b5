"""The zips of feedback, read as each platform reads them."""

import ast
import html
import json
import re

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grader.classroom.intake.students import Student
from grader.classroom.pages.feedback import feedback_page
from grader.classroom.platform import Returned
from grader.classroom.returning import feedback_zips
from grader.model.text import printable
from grader.platforms.annotating import page_lines, with_feedback
from grader.submissions.files import Submission
from tests.pages.records import failed, record

from .helpers import BRIGHTSPACE, CANVAS, CODE, MOODLE, members, read_class

AWKWARD = ["\n", "\r", "\f", "\0", "\x85", '"""', "\\", "```", "~~~", "<script>", "</pre>", "é"]
AWKWARD += ["import os", "coding: rot13", "# ", "    ", "word " * 30]
QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)
student_text = st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join).map(printable)


def page(text):
    return f"<main><p>{html.escape(text)}</p><pre>{html.escape(text)}</pre></main>"


def annotated(file, content, text="Mind the sign"):
    returned = Returned(Student("", ""), page(text), lambda: Submission(file, {file: content}))
    return with_feedback(file, returned)


def zips(students):
    returned = [
        Returned(student, page(f"For {key}"), lambda: Submission("", {"a.py": CODE, "b.py": b""}))
        for key, student in students.items()
        if student.handed_in
    ]
    assert feedback_zips(returned) == feedback_zips(returned)
    return {name: members(content) for name, content in feedback_zips(returned).items()}


def test_canvas_finds_the_student_and_their_own_attachment(tmp_path):
    files = {
        "doejane_LATE_11_901_report.pdf": b"%PDF" * 9,
        "doejane_LATE_11_902_a-1.py": CODE,
        "doejane_LATE_11_903_b.py": b"",
        "team_7_12_904_work.zip": b"",
        "42_1_905_a.py": CODE,
        "yan.py": CODE,
    }
    found = zips(read_class(tmp_path, files, CANVAS))["canvas-feedback.zip"]
    # Canvas takes the first two numbers in a name for the user and the attachment.
    by_ids = {tuple(filter(str.isdigit, name.split("_")))[:2]: found[name] for name in found}
    assert set(by_ids) == {("11", "902"), ("12", "904"), ("1", "905")}
    assert b"# For doejane_11\n" in by_ids["11", "902"] and by_ids["11", "902"].endswith(CODE)
    assert b"For team_7_12" in members(by_ids["12", "904"])["feedback.html"]


def test_each_member_of_a_moodle_group_gets_a_page(tmp_path):
    group = ["Red_23_assignsubmission_file/a.py"]
    found = zips(read_class(tmp_path, group, MOODLE))["moodle-feedback.zip"]
    assert sorted(found) == [
        "Bob Smith_22_assignsubmission_file/feedback.html",
        "Jane Doe_21_assignsubmission_file/feedback.html",
    ]
    # Without the worksheet, the group's page would go to participant 23.
    assert zips(read_class(tmp_path, group)) == {}


def test_brightspace_gets_the_last_attempts_folder(tmp_path):
    first, last = (f"101-5 - Jane Doe - Mar {day}, 2027 900 PM" for day in (9, 10))
    students = read_class(tmp_path, [f"{first} - a.py", f"{last} - a.py"], BRIGHTSPACE)
    assert list(zips(students)["brightspace-feedback.zip"]) == [f"{last}/feedback.html"]


@QUICK
@given(student_text)
def test_a_python_file_means_what_it_did(text):
    own = '# coding: latin-1\n"""Café."""\nfrom __future__ import annotations\n'.encode("latin-1")
    assert ast.dump(ast.parse(annotated("a.py", own, text))) == ast.dump(ast.parse(own))


@QUICK
@given(student_text, st.sampled_from([4, 5]))
def test_a_notebook_stays_valid_and_the_feedback_stays_text(text, minor):
    cell = {"cell_type": "code", "metadata": {}, "source": "x = 1", "execution_count": 1}
    cell |= {"outputs": []} | ({"id": "a"} if minor == 5 else {})
    own = {"nbformat": 4, "nbformat_minor": minor, "metadata": {}, "cells": [cell]}
    notebook = json.loads(annotated("a.ipynb", json.dumps(own).encode(), text))
    nbformat.validate(notebook)
    assert notebook["cells"][1:] == [cell]
    assert [token.type for token in MarkdownIt().parse(notebook["cells"][0]["source"])] == ["fence"]


@pytest.mark.parametrize("own", [b"", b"[]", b'{"cells": [1]}', b'{"worksheets": []}', b"[" * 9999])
def test_what_is_no_notebook_still_gets_one(own):
    notebook = json.loads(annotated("a.ipynb", own))
    nbformat.validate(notebook)
    assert "Mind the sign" in notebook["cells"][0]["source"]


@pytest.mark.parametrize("file", ["a.py", "a.ipynb"])
def test_new_feedback_replaces_the_old_in_a_file_that_is_handed_in_again(file):
    assert annotated(file, annotated(file, CODE, "old")) == annotated(file, CODE)


def test_a_page_as_text():
    markup = """<style>p {}</style><main><h1>Ann</h1>
        <table><tr><td>Fits  a\n line</td> <td>3 / 4</td></tr></table>
        <p>a &lt; <code>b</code></p><pre class="x">[1,\n 2]</pre></main>"""
    text = re.sub("\n+", "\n", "\n".join(page_lines(markup)))
    assert text == "Ann\nFits a line | 3 / 4\na < b\n    [1,\n     2]"


def test_the_text_has_what_the_feedback_page_has():
    lines = page_lines(feedback_page(record("Ann", failed("fit", diagnosis="Is a < b?"))))
    assert {"Ann", "75 / 100", "Diagnosis: Is a < b?", "    [17, 39]"} <= set(lines)
    assert not re.search("</|{", "".join(lines))
