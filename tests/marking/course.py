"""A small course with written questions, and work for it. The benchmark uses it too."""

import base64
import csv
import io
import json

from tests.classroom.classes import read_csv, write_files

HOOKSPECS = '''
from typing import Annotated
from grader.authoring import Floats, hookspec

Values = Annotated[Floats, "(n,)"]

@hookspec
def doubled(x: Values) -> Values:
    """Twice each value."""

@hookspec
def centred(x: Values) -> Values:
    """Each value less their mean."""
'''
CHECKS = '''
from grader.authoring import cases, check, expect_close

def values(draw):
    return {"x": draw.normal(draw.size(3, 9))}

@check("doubled", points=60, on=cases(values, 3))
def doubles(student, reference, x):
    """doubled doubles."""
    expected = reference.doubled(x)
    expect_close(student.doubled(x), expected, "the values")

@check("centred", points=40, on=cases(values, 3))
def centres(student, reference, x):
    """centred centres."""
    expected = reference.centred(x)
    expect_close(student.centred(x), expected, "the values", scale=abs(x).max())
'''
QUESTIONS = r"""
from grader.authoring import question

why = question("Why is the mean of $x - \\bar{x}$ zero? Show it with a plot.", points=4)
aside = question("What surprised you?", points=2, optional=True)
"""
RUBRIC = '[why]\n"The sum is linear" = 3\n"Has a plot" = 1\n"Confuses mean and median" = -1\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40">{}</svg>'


def code(doubles=True, centres=True):
    return (
        "from grader import hookimpl\n\n"
        f"@hookimpl\ndef doubled(x):\n    return {2 if doubles else 3} * x\n\n"
        f"@hookimpl\ndef centred(x):\n    return x {'-' if centres else '+'} x.mean()\n"
    )


def plugin(answer, **right):
    return f'{code(**right)}\nanswer_why = r"""\n{answer}\n"""\n'


def notebook(*cells):
    """A cell is Markdown text, or a pair of code and its outputs by media type."""
    saved = [
        {"cell_type": "markdown", "source": cell}
        if isinstance(cell, str)
        else {"cell_type": "code", "source": cell[0], "outputs": [{"data": d} for d in cell[1:]]}
        for cell in cells
    ]
    return json.dumps({"cells": saved, "nbformat": 4})


def png():
    from PIL import Image

    content = io.BytesIO()
    Image.new("RGB", (30, 20), "teal").save(content, "PNG")
    return base64.b64encode(content.getvalue()).decode()


def pdf(text, pages=1):
    """With a script that a viewer would run on opening it."""
    drawing = f"BT /F1 18 Tf 40 250 Td ({text}) Tj ET"
    font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R/OpenAction<</S/JavaScript/JS(app.alert(1))>>>>",
        f"<</Type/Pages/Count {pages}/Kids[{' 3 0 R' * pages}]>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 500 300]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
    ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n".encode()


def write_assignment(course, id, with_questions=True):
    own = {"__init__.py": f'"""The {id}."""\n', "hookspecs.py": HOOKSPECS, "checks.py": CHECKS}
    secret = {"__init__.py": "", "reference.py": code()}
    if with_questions:
        own["questions.py"], secret["rubric.toml"] = QUESTIONS, RUBRIC
    write_files(course / "assignments" / id, own)
    write_files(course / "solutions" / id, secret)


def read_marks(root):
    with (root / "marks.csv").open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def write_marks(root, rows):
    """As a spreadsheet would."""
    with (root / "marks.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def typed_in(rows, student, question="why", **cells):
    """The rows, with these cells of one changed, or with a new row."""
    if not any((row["student"], row["question"]) == (student, question) for row in rows):
        return [*rows, {"student": student, "question": question, **cells}]
    return [
        row | cells if (row["student"], row["question"]) == (student, question) else row
        for row in rows
    ]


def gradebook(root):
    return {row["student"]: row for row in read_csv(root / "gradebook.csv")}
