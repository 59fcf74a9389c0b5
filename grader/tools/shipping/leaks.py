"""Refuse to ship an assignment that holds a solution, or that needs code which stays behind."""

import ast
import importlib.util
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.course.assignment import SHARED, Assignment
from grader.course.discovery import is_ours
from grader.model.errors import AuthorError
from grader.submissions.files import is_code
from grader.submissions.sources import read_sources
from grader.tools.shipping.output import Files

_SOLUTION = re.compile(r"^[ \t]*@[\w.]*(hookimpl|mistake)\b", re.MULTILINE)


def refuse_leaks(assignment: Assignment, files: Files) -> None:
    """Raise AuthorError for the first leak among the files that an assignment would ship."""
    for path in filter(is_code, files):
        if any(_SOLUTION.search(source.text) for source in read_sources(path, files[path])):
            raise AuthorError(
                f"{path} implements a hook, and students would get it. Move it to solutions/."
            )
        for name in _imports(path, files[path]) if path.endswith(".py") else []:
            if not _is_shipped(name, PurePosixPath(path).parent.parts, assignment):
                raise AuthorError(
                    f"{path} imports {name}, which students will not have. An assignment imports "
                    f"from its own folder and from ..{SHARED}, with relative imports."
                )


def _imports(path: str, content: bytes) -> Iterator[str]:
    try:
        tree = ast.parse(content, path)
    except SyntaxError as error:
        raise AuthorError(f"Cannot read {path}: {error}") from error
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            prefix = "." * node.level + (f"{node.module}." if node.module else "")
            yield from (prefix + alias.name for alias in node.names)


def _is_shipped(name: str, package: tuple[str, ...], assignment: Assignment) -> bool:
    top = name.partition(".")[0]
    if top == "" or (top == "assignments" and is_ours(assignment)):
        try:
            parts = importlib.util.resolve_name(name, ".".join(package)).split(".")
        except ImportError:  # it climbs out of `assignments`
            return False
        return parts[1:2] in ([], [assignment.folder.name], [SHARED])
    return top not in ("assignments", "solutions", assignment.package.partition(".")[0])
