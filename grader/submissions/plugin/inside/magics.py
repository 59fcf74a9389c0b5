"""Turn IPython's syntax into Python that has the same effect on what a notebook defines."""

import ast
import importlib.util
import re
import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType

from grader.submissions.plugin.load_messages import RUNNING_CELL_MAGICS

# Compiled on first use, so that plain files do not wait for them.
_WITHOUT_PERCENT = (
    r"\s*(?=(?:cd|conda|load_ext|ls|matplotlib|pip|pylab|run|time|timeit) +[^\s=(,].*\s*\Z)"
)
_PROFILER_OPTIONS = r"(?:-[lsTD] +\S+ +|-[rq] +)*"
_PYLAB = "import numpy, numpy as np"
_PYLAB_NAMES = (
    "; from numpy import *; from numpy.fft import *; from numpy.random import *"
    "; from numpy.linalg import *; from builtins import abs, bool, bytes, max, min, pow, round"
)


def as_python(cell: str) -> str:
    """The cell as IPython rewrites it, with each line still at its number."""
    if start := re.match(_WITHOUT_PERCENT, cell):  # IPython allows that in a cell of one line
        cell = f"{start[0]}%{cell[start.end() :]}"
    try:
        python = _transformer()(cell)
    except (SyntaxError, RuntimeError, IndexError):
        return cell  # for Python to say what is wrong
    return "\n" * cell[: len(cell) - len(cell.lstrip())].count("\n") + python


class Magics(ast.NodeTransformer):
    """Replaces the magics that run code, such as `%time`, with that code.

    `parse` is given the code and the number of its first line. Other magics stay as calls.
    """

    def __init__(self, parse: Callable[[str, int], list[ast.stmt]]) -> None:
        self._parse = parse

    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.stmt]:
        return self._code_of(node.value) or self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match self._code_of(node):
            case [ast.Expr(value)]:
                return value
        return self.generic_visit(node)

    def _code_of(self, node: ast.expr) -> list[ast.stmt]:
        match node:
            case ast.Call(
                ast.Attribute(ast.Call(ast.Name("get_ipython")), method),
                [ast.Constant(str(name)), ast.Constant(str(line)), *rest],
            ):
                match method, name, rest:
                    case "run_cell_magic", _, [ast.Constant(str(body))] if (
                        name in RUNNING_CELL_MAGICS
                    ):
                        return self._parse(body, node.lineno + 1)
                    case "run_line_magic", "time", []:
                        return self._parse(line.strip(), node.lineno)
                    case "run_line_magic", "prun", []:
                        return self._parse(
                            re.sub(_PROFILER_OPTIONS, "", line.strip(), count=1), node.lineno
                        )
                    case "run_line_magic", "pylab", []:
                        names = "" if "--no-import-all" in line else _PYLAB_NAMES
                        return self._parse(_PYLAB + names, node.lineno)
        return []


def ipython_package() -> ModuleType:
    """Left empty: its own code imports the whole shell, and libraries that are closed here."""
    if "IPython" not in sys.modules:
        spec = importlib.util.find_spec("IPython")
        assert spec, "the judge has made sure that it is installed"
        sys.modules["IPython"] = package = importlib.util.module_from_spec(spec)
        vars(package)["version_info"] = 9, 0, 0, ""  # matplotlib asks, and patches older ones
    return sys.modules["IPython"]


@cache
def _transformer() -> Callable[[str], str]:
    ipython_package()
    from IPython.core.inputtransformer2 import TransformerManager

    class KeepingLines(TransformerManager):
        def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
            """A magic that is continued over several lines becomes one line."""
            changed, new = super().do_one_token_transform(lines)  # type: ignore[no-untyped-call]
            if lost := len(lines) - len(new):
                at = next(n for n, (a, b) in enumerate(zip(lines, new, strict=False)) if a != b)
                new[at + 1 : at + 1] = ["\n"] * lost
            return changed, new

    return KeepingLines().transform_cell  # type: ignore[no-untyped-call]
