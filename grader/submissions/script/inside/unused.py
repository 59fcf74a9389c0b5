"""Let a script import what is not available here, as long as it never uses it."""

import ast
import builtins
import sys
import traceback
from pathlib import Path
from types import FrameType, SimpleNamespace
from typing import Any

from grader.submissions.plugin.inside.syntax import parse


class _Absent:
    """Takes the place of a module, and of any module in it."""

    __all__: tuple[str, ...] = ()

    def __getattr__(self, name: str) -> "_Absent":
        return self


def forgive_unused_imports(folder: Path, trees: dict[str, list[ast.stmt]]) -> None:
    """For the files in `folder`. `trees` holds those that are not on disk: a notebook's cells."""
    real_import, prefix = builtins.__import__, str(folder)

    def forgiving_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        caller = sys._getframe(1)
        if not caller.f_code.co_filename.startswith(prefix):
            return real_import(name, globals, locals, fromlist, level)
        try:
            module = real_import(name, globals, locals, fromlist, level)
        except ImportError as error:
            # A module of the script's own that fails to import something is not unavailable.
            files = (
                frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)
            )
            missing = set(fromlist or [name])
            if any(f.startswith(prefix) for f in files) or not _unused(
                missing, caller, folder, trees
            ):
                raise
            return _Absent()
        missing = {each for each in fromlist or () if each != "*" and not hasattr(module, each)}
        if missing and _unused(missing, caller, folder, trees):
            return SimpleNamespace(**{each: getattr(module, each, None) for each in fromlist})
        return module

    builtins.__import__ = forgiving_import


def _unused(
    imported: set[str], caller: FrameType, folder: Path, cells: dict[str, list[ast.stmt]]
) -> bool:
    """Whether the line in hand gives these only names that none of the script's code reads."""
    trees = dict(cells)
    for file in folder.rglob("*.[pP][yY]"):
        trees[str(file)] = parse(file.read_text("utf-8-sig", "replace"), str(file), False)[0]
    nodes = {name: [n for top in tree for n in ast.walk(top)] for name, tree in trees.items()}
    own, line = nodes.get(caller.f_code.co_filename, []), caller.f_lineno
    if any(isinstance(n, ast.Try) and n.lineno < line <= (n.body[-1].end_lineno or 0) for n in own):
        return False  # the script has its own plan for that
    imports = [n for n in own if isinstance(n, ast.Import | ast.ImportFrom) and n.lineno == line]
    aliases = [alias for node in imports for alias in node.names if alias.name in imported]
    bound = {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
    everywhere = [node for each in nodes.values() for node in each]
    read = {n.id for n in everywhere if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    if "*" in bound:
        return read <= {name for node in everywhere for name in _bound(node)} | set(dir(builtins))
    return bool(bound) and bound.isdisjoint(read)


def _bound(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
            return [name]
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.alias(name, other_name):
            return [(other_name or name).partition(".")[0]]
    return ["__name__", "__file__"]
