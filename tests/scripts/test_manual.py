"""The example in docs/scripts.md is a whole script's checks."""

import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "scripts.md"
ASSIGNMENT = {
    "assignments/__init__.py": "",
    "assignments/centring/__init__.py": '"""Centring."""',
    "assignments/centring/hookspecs.py": '''
from grader.authoring import Floats, hookspec

@hookspec
def centre(x: Floats) -> Floats:
    """Subtracts the mean."""
''',
    "assignments/centring/checks.py": '''
import numpy as np
from grader.authoring import check, examples, expect_close

@check("centre", points=1, on=examples({"x": np.array([1.0, 2, 6])}))
def centred(student, reference, x):
    """centre subtracts the mean."""
    expected = reference.centre(x)
    expect_close(student.centre(x), expected, "the answer")
''',
    "solutions/__init__.py": "",
    "solutions/centring/__init__.py": "",
    "solutions/centring/reference.py": """
from grader import hookimpl

@hookimpl
def centre(x):
    return x - x.mean()
""",
    "solutions/centring/mistakes.py": """
import numpy as np
from grader.authoring import mistake

@mistake("centre", "You subtract the median.")
def median(x):
    return x - np.median(x)
""",
}


def test_the_example_passes_its_audit(grader, tmp_path):
    example = dict(re.findall(r"(?s)`([\w/.]+)`:\n\n```\w+\n(.*?)```", MANUAL.read_text("utf-8")))
    assert len(example) == 3
    for name, text in (ASSIGNMENT | example).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    done = grader("--course", ".", "audit", "centring", "--seeds", 2, "--jobs", 1)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "written_centred" in done.stdout
