"""Decide which of a submission's files hold its hooks."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from grader.model.errors import SubmissionError
from grader.submissions.files import Submission
from grader.submissions.plugin.protocol import Source
from grader.submissions.sources import read_sources

_DEFINITION = re.compile(r"^[ \t]*def[ \t]+(\w+)", re.MULTILINE)
_MARKED = re.compile(r"^[ \t]*@[\w.]*hookimpl[ \t]*\n[ \t]*def[ \t]+(\w+)", re.MULTILINE)


def readable_sources(submission: Submission) -> dict[str, list[Source]]:
    """An unreadable file is passed over, unless it may hold hooks or there is no other."""
    sources, errors = {}, []
    for path, content in submission.files.items():
        try:
            sources[path] = read_sources(path, content)
        except SubmissionError as error:
            if b"hookimpl" in content.replace(b"\0", b""):
                raise
            errors.append(error)
    if errors and not sources:
        raise errors[0]
    return sources


def defined_names(sources: list[Source]) -> set[str]:
    return {name for source in sources for name in _DEFINITION.findall(source.text)}


def marked_names(sources: list[Source]) -> set[str]:
    """Of the functions directly under @hookimpl."""
    return {name for source in sources for name in _MARKED.findall(source.text)}


def find_entries(
    sources: dict[str, list[Source]], hooks: Collection[str], starter: str
) -> list[Source]:
    """What to run. Hooks may be spread over files, but two versions of one are an error."""
    texts = {
        path: "\n".join(cell.text for cell in cells).strip() for path, cells in sources.items()
    }
    defines = {path: defined_names(cells) & set(hooks) for path, cells in sources.items()}
    # Identical copies count once, and an untouched starter only if there is nothing else.
    distinct = sorted({text: path for path, text in reversed(texts.items())}.values())
    # A student's repository holds their other assignments too.
    marks = {path: marked_names(sources[path]) for path in distinct}
    relevant = [path for path in distinct if not marks[path] or marks[path] & defines[path]]
    if any(defines[path] for path in relevant):
        distinct = relevant
    written = [path for path in distinct if texts[path] != starter.strip()]
    marked = [path for path in written if "hookimpl" in texts[path]]
    mentions_a_hook = re.compile(rf"\b({'|'.join(hooks)})\b").search
    entries = (
        [path for path in marked if mentions_a_hook(texts[path])]
        or [path for path in written if defines[path]]
        or [path for path in distinct if defines[path]]
        or marked
        or (distinct if len(distinct) == 1 else [])
    )
    owners: dict[str, str] = {}
    for path in entries:
        for hook in sorted(defines[path]):
            if owners.setdefault(hook, path) != path:
                raise SubmissionError(
                    f"Both {owners[hook]} and {path} define {hook}, so it is unclear which to "
                    "grade. Keep one of them."
                )
    # A package's own module runs last: it usually imports the others.
    entries.sort(key=lambda path: PurePosixPath(path).stem == "__init__")
    return [source for path in entries for source in sources[path]]
