"""Parse a source so that a syntax error costs only the top-level block that holds it."""

import ast
import re
from typing import NamedTuple

_MAX_ERRORS = 20
_MAGIC = re.compile(r"^(\s*)(?:(\w+\s*=\s*)?%time(?:it)?\s+(?=\w)|(?:[\w, ]+=\s*)?[%!?].*|\S+\?$)")
_STARTS_BLOCK = re.compile(r"@|(?:def|class|import|from|if|for|try|with)\b|\w[\w, ]*=")
_BINDING = re.compile(r"^(?:def |class )?(\w+)|\bas (\w+)|^import (\w+)", re.MULTILINE)


class BrokenBlock(NamedTuple):
    error: SyntaxError
    names: set[str]
    """What it would have defined."""


def parse(text: str, filename: str, notebook: bool) -> tuple[list[ast.stmt], list[BrokenBlock]]:
    lines = text.split("\n")
    broken: list[BrokenBlock] = []
    while len(broken) < _MAX_ERRORS:
        tree = _try_parse(lines, filename)
        if isinstance(tree, ast.Module):
            return tree.body, broken
        at = min(tree.lineno or 1, len(lines)) - 1
        # Only a line that Python rejects is a magic: `% 2` may well continue an expression.
        if notebook and _MAGIC.match(lines[at]):
            lines[at] = _MAGIC.sub(_without_magic, lines[at])
            continue
        start, end = _block_around(lines, at)
        names = {"".join(groups) for groups in _BINDING.findall("\n".join(lines[start:end]))}
        broken.append(BrokenBlock(tree, names))
        lines[start:end] = [""] * (end - start)
    return [], broken


def _without_magic(match: re.Match[str]) -> str:
    indent, target = match[1], match[2] or ""
    keeps_statement = match.end() < len(match.string)  # as in `%time w = fit(X)`
    return indent + (target if keeps_statement else "pass")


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
