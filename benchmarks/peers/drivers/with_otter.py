"""otter-grader's Python API, with no container, on each submission as a notebook."""

import contextlib
import io
import os
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from otter.api import grade_submission

TEST = """
from otter.test_files import test_case

OK_FORMAT = False
name = "q{0}"

@test_case(points=10)
def test(env):
    import types, kmeans, {1} as work
    work.fixed_test({0}, types.SimpleNamespace(**env), kmeans)
"""

if sys.argv[1] == "prepare":
    Path("tests").mkdir()
    for n in range(10):
        Path("tests", f"q{n}.py").write_text(TEST.format(n, os.environ["WORK"]))
    subprocess.run([sys.executable, "-m", "otter", "generate"], capture_output=True, check=True)
for file in sys.argv[2:]:
    nbformat.write(new_notebook(cells=[new_code_cell(Path(file).read_text())]), "student.ipynb")
    with contextlib.redirect_stdout(io.StringIO()):
        results = grade_submission("student.ipynb", "autograder.zip", quiet=True)
    print(results.total == 100)
