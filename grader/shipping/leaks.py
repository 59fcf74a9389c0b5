"""Refuse to ship an assignment that holds a solution, or that needs code which stays behind."""

import ast
import importlib.util
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.course.assignment import SHARED, Assignment
from grader.errors import AuthorError
from grader.shipping.output import Files
from grader.submission.files import is_code
from grader.submission.sources import read_sources

_SOLUTION = re.compile(r"^[ \t]*@[\w.]*(hookimpl|mistake)\b", re.MULTILINE)


def refuse_leaks(assignment: Assignment, files: Files) -> None:
    """`files` are the assignment's and its course's shared ones, under `assignments/`."""
    for path in filter(is_code, files):
        if any(_SOLUTION.search(source.text) for source in read_sources(path, files[path])):
            raise AuthorError(
                f"{path} implements a hook, and students would get it. Move it to solutions/."
            )
        if path.endswith(".py"):
            for name in _imports(path, files[path]):
                if _stays_behind(name, assignment):
                    raise AuthorError(
                        f"{path} imports {name}, which students will not have. An assignment "
                        f"imports from its own folder and from ..{SHARED}, with relative imports."
                    )


def _imports(path: str, content: bytes) -> Iterator[str]:
    """Full names, as in the kit. One that climbs out of `assignments` keeps its dots."""
    try:
        tree = ast.parse(content, path)
    except SyntaxError as error:
        raise AuthorError(f"Cannot read {path}: {error}") from error
    package = PurePosixPath(path).parent.parts
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            if node.level <= len(package):
                module = importlib.util.resolve_name(module, ".".join(package))
            yield from (f"{module}.{alias.name}" for alias in node.names)


def _stays_behind(name: str, assignment: Assignment) -> bool:
    top, _, rest = name.partition(".")
    if top == "assignments":
        return rest.partition(".")[0] not in ("", assignment.folder.name, SHARED)
    return top in ("", "solutions", assignment.package.partition(".")[0])
