"""A small, working assignment for an author to change into their own."""

import keyword
import os
import re
import sys
from pathlib import Path

from grader.course.assignment import SHARED
from grader.course.discovery import OUR_ROOT, discover, named_courses
from grader.course.trust import enclosing_course, trust
from grader.model.errors import UsageError
from grader.tools.shipping.output import fill, write_folder

_ID = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
# The starter ID.py would hide a module of that name from the student's own programs.
_TAKEN = {SHARED, "assignments", "grader", "numpy", "solutions", "tests", *sys.stdlib_module_names}


def scaffold(assignment_id: str) -> list[Path]:
    """Write a new assignment into the course in use, or the working folder. Returns its files."""
    name = _folder_name(assignment_id)
    root = next(iter(named_courses()), None) or enclosing_course() or Path.cwd()
    if (root / "grader" / "__main__.py").exists() and not (root / "solutions").is_dir():
        raise UsageError(f"{root} is a student kit. Make your course in a folder of its own.")
    for folder in root / "assignments" / name, root / "solutions" / name:
        if os.path.lexists(folder):
            raise UsageError(f"{folder} is already there, and was left as it is.")
    if named_courses():
        (root / "assignments").mkdir(parents=True, exist_ok=True)
    for other in discover():
        if name in (other.id.lower(), other.folder.name) or other.id == assignment_id:
            raise UsageError(f"There is already an assignment {other.id}. Choose another id.")

    public = ["hookspecs.py", "checks.py", "handout.md", "demo.py", "run.py"]
    templates = {f"assignments/{name}/__init__.py": "about.py"}
    templates |= {f"assignments/{name}/{file}": file for file in public}
    templates |= {f"solutions/{name}/{file}": file for file in ("reference.py", "mistakes.py")}
    files = fill("assignment", templates, id=assignment_id)
    # With these, a build tool finds the folders as packages.
    markers = [
        f"{folder}/__init__.py" for folder in ("assignments", "solutions", f"solutions/{name}")
    ]
    if root.resolve() != OUR_ROOT:
        trust(root)
    write_folder(files | {path: b"" for path in markers if not (root / path).exists()}, root)
    return [root / path for path in files]


def _folder_name(assignment_id: str) -> str:
    if not _ID.fullmatch(assignment_id):
        raise UsageError(
            f"{assignment_id!r} cannot be an id. Use a letter, then up to 39 letters, digits, "
            "hyphens and underscores."
        )
    name = assignment_id.lower().replace("-", "_")
    if name in _TAKEN or keyword.iskeyword(name):
        raise UsageError(f"Python or the grader already uses the name {name}. Choose another id.")
    return name
