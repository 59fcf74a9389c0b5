"""Parse a source so that a syntax error costs only the top-level block that holds it."""

import ast
import contextlib
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.submissions.plugin.inside.magics import Magics, as_python
from grader.submissions.plugin.load_messages import Source

_MAX_ERRORS = 20
_STARTS_BLOCK = re.compile(r"@|(?:def|class|import|from|if|for|try|with)\b|\w[\w, ]*=")
_DOCSTRING = re.compile(r'\A""".*?"""', re.DOTALL)
_UNINDENTED = re.compile(r"^[^\s#)].*", re.MULTILINE)
_BINDING = re.compile(r"^(?:[ \t]*+def |class )?(\w+)|\bas (\w+)|^import (\w+)", re.MULTILINE)


class BrokenBlock(NamedTuple):
    error: SyntaxError
    names: set[str]
    """What it would have defined."""


class Statement(NamedTuple):
    number: int
    """The same in every sandbox. Those of one file are in order."""
    node: ast.stmt
    source: Source
    guarded: bool
    """Whether it is under a notebook's `if __name__ == "__main__":`, which Jupyter enters."""


def statements_of(nodes: list[ast.stmt], source: Source, first: int) -> list[Statement]:
    """In as small parts as can fail alone: `import pandas, numpy` is two."""
    parts = enumerate(_parts(nodes, source.cell is not None, False), start=first)
    return [Statement(number, node, source, guarded) for number, (node, guarded) in parts]


def only_defines(text: str) -> bool:
    """Whether it has imports, then functions with names of their own, and nothing else."""
    lines = _UNINDENTED.findall(_DOCSTRING.sub("", text, count=1))
    rest = list(itertools.dropwhile(lambda line: line.startswith(("import ", "from ")), lines))
    names = [line.partition("(")[0] for line in rest if line != "@hookimpl"]
    return len(set(names)) == len(names) and all(name.startswith("def ") for name in names)


def parse(text: str, filename: str, notebook: bool) -> tuple[list[ast.stmt], list[BrokenBlock]]:
    lines = text.split("\n")
    tree = _try_parse(lines, filename)
    if notebook and isinstance(tree, SyntaxError):
        lines = as_python(text).split("\n")
        tree = _try_parse(lines, filename)
    broken: list[BrokenBlock] = []
    while isinstance(tree, SyntaxError):
        start, end = _block_around(lines, min(tree.lineno or 1, len(lines)) - 1)
        if len(broken) == _MAX_ERRORS:
            end = len(lines)
        names = {"".join(groups) for groups in _BINDING.findall("\n".join(lines[start:end]))}
        broken.append(BrokenBlock(tree, names))
        lines[start:end] = [""] * (end - start)
        tree = _try_parse(lines, filename)

    def parse_inner(code: str, line: int) -> list[ast.stmt]:
        nodes, errors = parse("\n" * (line - 1) + code, filename, notebook=True)
        broken.extend(errors)
        return nodes

    if any("get_ipython" in line for line in lines):  # a notebook's export has such lines too
        with contextlib.suppress(RecursionError):  # its magics then do nothing
            Magics(parse_inner).visit(tree)
    return tree.body, broken


def _parts(nodes: list[ast.stmt], is_cell: bool, guarded: bool) -> Iterator[tuple[ast.stmt, bool]]:
    for node in nodes:
        match node:
            case ast.Import([_, _, *_] as names):
                yield from ((ast.copy_location(ast.Import([n]), node), guarded) for n in names)
            case ast.If(test, body) if is_cell and _is_main_guard(test):
                yield from _parts(body, is_cell, True)
            case _:
                yield node, guarded


def _is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False


def _try_parse(lines: list[str], filename: str) -> ast.Module | SyntaxError:
    try:
        return ast.parse("\n".join(lines), filename)
    except SyntaxError as error:
        error.filename = filename
        return error
    except (ValueError, RecursionError, MemoryError):
        longest = lines.index(max(lines, key=len)) + 1  # Python does not say where
        return SyntaxError("this is nested too deeply", (filename, longest, 1, ""))


def _block_around(lines: list[str], at: int) -> tuple[int, int]:
    """From the last place where the code above still parses, to where the next block starts."""
    starts = (n for n in range(at, 0, -1) if lines[n][:1] not in " \t#")
    start = next((n for n in starts if isinstance(_try_parse(lines[:n], ""), ast.Module)), 0)
    header = start
    while header < len(lines) - 1 and lines[header].startswith("@"):
        header += 1
    ends = (n for n in range(header + 1, len(lines)) if _STARTS_BLOCK.match(lines[n]))
    end = next(ends, len(lines))
    if not any(line.strip() for line in lines[start:end]):
        end = len(lines)
    return start, end
