"""The student kit: a folder to install with pip, or to use as a template repository."""

import importlib.metadata

from grader.course.assignment import Assignment
from grader.course.starter import starter
from grader.tools.shipping.contents import DISTRIBUTION, requirements, student_packages
from grader.tools.shipping.output import Files, fill

_TEMPLATES = {
    "README.md": "README.md",
    "pyproject.toml": "pyproject.toml",
    ".gitattributes": "gitattributes",
    ".gitignore": "gitignore",
    ".github/workflows/grade.yml": "grade.yml",
    "tests/test_checks.py": "test_checks.py",
}
_STUDENT_EXTRAS = ("plots", "scripts")


def kit(assignments: list[Assignment]) -> Files:
    files = student_packages(assignments)
    files |= {f"{assignment.id}.py": starter(assignment).encode() for assignment in assignments}
    needs = requirements()
    return files | fill(
        "kit",
        _TEMPLATES,
        assignments=assignments,
        metadata=importlib.metadata.metadata(DISTRIBUTION),
        requirements=needs[""],
        extras={name: needs[name] for name in _STUDENT_EXTRAS},
    )
