"""One `nbgrader autograde` for all the submissions, each as a notebook."""

import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.api import Gradebook


def cell(source, name, **marks):
    flags = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
    return new_code_cell(source, metadata={"nbgrader": flags | marks | {"grade_id": name}})


def save(notebook, folder):
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "kmeans.ipynb")


def nbgrader(*arguments):
    subprocess.run([sys.executable, "-m", "nbgrader", *arguments], capture_output=True, check=True)


if sys.argv[1] == "prepare":
    test = "import __main__, kmeans, work\nwork.fixed_test({}, __main__, kmeans)"
    tests = [cell(test.format(n), f"t{n}", grade=True, locked=True, points=10) for n in range(10)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    cells = [cell("pass", "answer", solution=True), *tests]
    save(new_notebook(cells=cells, metadata=kernel), Path("source/hw"))
    nbgrader("generate_assignment", "hw")
else:
    notebook = nbformat.read("release/hw/kmeans.ipynb", 4)
    students = [Path(file) for file in sys.argv[2:]]
    for student in students:
        notebook.cells[0].source = student.read_text()
        save(notebook, Path("submitted", student.stem, "hw"))
    nbgrader("autograde", "hw")
    with Gradebook("sqlite:///gradebook.db") as gradebook:
        for student in students:
            print(gradebook.find_submission("hw", student.stem).score == 100)
