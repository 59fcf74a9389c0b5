"""What a file defines and imports, read from its text.

Nothing here parses it: that is unsafe outside the sandbox, and fails on a syntax error.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping

from grader.course.assignment import Assignment
from grader.submissions.plugin.load_messages import Signature, Source
from grader.submissions.sources import MAX_SOURCE_CHARACTERS, is_run

_MAX_NAMES = 200
_DEFINITION = re.compile(r"^[ \t>]*+(?:def|class)[ \t]+(\w+)", re.MULTILINE)
_ASSIGNMENT = re.compile(r"^(\w[\w, ]*+)(?::[^=\n]*+)?=(?!=)", re.MULTILINE)
_MARKED = re.compile(r"^[ \t]*+@[\w.]*hookimpl[ \t]*\n[ \t]*(?:def|class)[ \t]+(\w+)", re.MULTILINE)
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*+(?:from[ \t]+([\w.]{1,200})[ \t]+)?import\b[ \t]*(\([^()]*\)|[\w., \t]*)",
    re.MULTILINE,
)
_STRING_OR_COMMENT = re.compile(
    r"""(?P<docstring>^[ \t]*+[rR]?)?(?P<quotes>\"\"\"|''')(?s:\\.|.)*?(?:(?P=quotes)|\Z)"""
    r"""|"(?:\\.|[^"\n])*+"?|'(?:\\.|[^'\n])*+'?|(?P<comment>\#.*)""",
    re.MULTILINE,
)
_IPYTHON_LINE = re.compile(r"\s*+(?:[\w, ]++=\s*)?(?:[%!?][\w%!?]|get_ipython\(\))|\S+\?$")
_NOT_BEGUN = re.compile(
    r"raise NotImplementedError\b.*|pass|\.\.\.|@.*|(?:def|class) .*[:(,]|.*,|\).*:|[\"'].*"
)


def signatures(assignment: Assignment) -> dict[str, Signature]:
    found = {}
    for name, hook in assignment.hooks.items():
        has_stars = any(each.startswith("*") for each in hook.target.passed)
        found[name] = Signature(hook.parameters, hook.sort, hook.target.passed * has_stars)
    return found


def defined_hooks(sources: Iterable[Source], hooks: Mapping[str, Signature]) -> set[str]:
    text = "\n".join(source.text for source in sources if is_run(source))
    names = set(_DEFINITION.findall(text))
    if variables := {name for name, hook in hooks.items() if hook.sort == "variable"}:
        names |= variables.intersection(re.findall(r"\w+", " ".join(_ASSIGNMENT.findall(text))))
    return names & hooks.keys()


def marked_names(sources: Iterable[Source]) -> set[str]:
    """Of the functions and classes directly under a plain @hookimpl."""
    return {name for source in sources for name in _MARKED.findall(source.text)}


def begun_hooks(sources: Iterable[Source], hooks: Mapping[str, Signature]) -> set[str]:
    """Those with a definition that is more than the starter's. One under `@hookimpl(...)` with
    options is left out, since pluggy lets it stand beside another."""
    sources = list(filter(is_run, sources))
    begun = set()
    variables = {name for name in defined_hooks(sources, hooks) if hooks[name].sort == "variable"}
    lines = [line for source in sources for line in code_lines(source.text)]
    begun |= {name for name in variables if f"{name} = ..." not in lines}
    begun |= {name for name in variables if sum(x.startswith(f"{name} =") for x in lines) > 1}
    name, indent = None, 0
    for above, line in zip(["", *lines], lines, strict=False):
        depth = len(line) - len(line.lstrip())
        if depth <= indent and not line.lstrip().startswith(")"):
            name = None
        found = _DEFINITION.match(line)
        if found and not name and found[1] in hooks and not re.search(r"hookimpl\(\w", above):
            name, indent = found[1], depth
        if name and not _NOT_BEGUN.fullmatch(line.strip()):
            begun.add(name)
    return begun


def code_lines(text: str) -> list[str]:
    """The lines without comments, docstrings and blank ones."""
    code = _STRING_OR_COMMENT.sub(_unless_prose, text)
    return [line.rstrip() for line in textwrap.dedent(code).split("\n") if line.strip()]


def exported_lines(sources: Iterable[Source]) -> list[str]:
    """The code lines that a notebook shares with its export, which spells magics another way."""
    plain = (source.text for source in sources if not source.text.lstrip().startswith("%%"))
    lines = (line.removeprefix(">>> ") for text in plain for line in code_lines(text))
    return [line for line in lines if not _IPYTHON_LINE.match(line)]


def imported_modules(content: bytes, package: tuple[str, ...] = ()) -> Iterator[list[str]]:
    """Each dotted name that the import statements may load, in parts."""
    text = content[:MAX_SOURCE_CHARACTERS].decode("utf-8-sig", "replace")
    for origin, names in dict.fromkeys(_IMPORT.findall(text)):
        dots = len(origin) - len(origin.lstrip("."))
        base = [*package[: len(package) + 1 - dots]] * bool(dots)
        base += filter(None, origin.split("."))
        for name in names.strip("()").split(",")[:_MAX_NAMES]:
            yield base + "".join(name.split()[:1]).split(".")


def _unless_prose(match: re.Match[str]) -> str:
    return match[0] if match["docstring"] is None and match["comment"] is None else ""
