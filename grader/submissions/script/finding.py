"""Whether a submission is a stand-alone script, and the modules that a script brings along."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from grader.course.assignment import MAX_SCORE, Assignment
from grader.model.errors import AuthorError, SubmissionError
from grader.submissions.entries import defined_names, readable_sources
from grader.submissions.files import MAX_FILES, Submission, read_submission
from grader.submissions.sources import MAX_SOURCE_CHARACTERS

if TYPE_CHECKING:
    from grader.authoring.scripts import Script

PLUGIN_MARK = b"hookimpl"
_COURSE_PACKAGES = {"assignments", "grader", "solutions"}
_MAX_NAMES = 200
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]{1,200})[ \t]+)?import\b[ \t]*(\([^()]*\)|[\w., \t]*)",
    re.MULTILINE,
)


def declared_script(assignment: Assignment) -> "Script | None":
    """None if the assignment takes no script."""
    if not (module := assignment.module("script")):
        return None
    script: Script | None = getattr(module, "SCRIPT", None)
    if script is None:
        raise AuthorError(f"script.py of {assignment.id} must define SCRIPT.")
    if (total := sum(check.points for check in script.checks)) != MAX_SCORE:
        raise AuthorError(f"The points of {script.name} add up to {total}, not {MAX_SCORE}.")
    return script


def find_script(submission: Submission, assignment: Assignment, sure: bool = False) -> str | None:
    """The path of the assignment's script among the submission's files, if it is there.

    With `sure`, a script that could be any assignment's does not count.
    """
    candidates = {
        path: content
        for path, content in sorted(submission.files.items())
        if path.lower().endswith(".py") and PLUGIN_MARK not in content
    }
    if not candidates or not (script := declared_script(assignment)):
        return None
    # Platforms and instructors rename files, so failing the name, go by what a script must hold.
    marks = [pattern.partition("*")[0].lower().encode() for pattern in script.outputs]
    found = [path for path in candidates if PurePosixPath(path).name.lower() == script.name.lower()]
    if submission.name in candidates:  # one file was named, and any others are its helpers
        candidates = {submission.name: candidates[submission.name]}
        submission = Submission(submission.name, candidates)
        found = [path for path in found if path in candidates]
    if not found and not has_plugin_mark(submission):
        writers = [p for p, text in candidates.items() if any(m in text.lower() for m in marks)]
        commands = [p for p, text in candidates.items() if b"argv" in text or b"argparse" in text]
        if writers:
            found = [path for path in writers if path in commands] or commands or writers
        elif not sure and not _defines_hooks(submission, assignment):
            found = commands
    depth = min((path.count("/") for path in found), default=0)
    versions = {candidates[path]: path for path in reversed(found) if path.count("/") == depth}
    if len(versions) > 1:
        raise SubmissionError(
            f"{' and '.join(sorted(versions.values())[:2])} could both be {script.name}, so it is "
            "unclear which to grade. Keep one of them."
        )
    return next(iter(versions.values()), None)


def has_plugin_mark(submission: Submission) -> bool:
    return any(PLUGIN_MARK in content for content in submission.files.values())


def holds_plugin(submission: Submission, assignment: Assignment) -> bool:
    """Whether a folder that holds the script has a plugin for the assignment too."""
    marked = {path: text for path, text in submission.files.items() if PLUGIN_MARK in text}
    is_folder = submission.name not in submission.files
    return is_folder and _defines_hooks(Submission(submission.name, marked), assignment)


def _defines_hooks(submission: Submission, assignment: Assignment) -> bool:
    sources = readable_sources(submission).values()
    return any(defined_names(cells) & assignment.hooks.keys() for cells in sources)


def imported_modules(content: bytes, package: tuple[str, ...] = ()) -> Iterator[list[str]]:
    """Each dotted name that the import statements may load, in parts.

    Found without parsing, which is unsafe outside the sandbox and fails on Python 2.
    """
    text = content[:MAX_SOURCE_CHARACTERS].decode("utf-8-sig", "replace")
    for origin, names in dict.fromkeys(_IMPORT.findall(text)):
        dots = len(origin) - len(origin.lstrip("."))
        base = [*package[: len(package) + 1 - dots]] * bool(dots)
        base += filter(None, origin.split("."))
        for name in names.strip("()").split(",")[:_MAX_NAMES]:
            yield base + "".join(name.split()[:1]).split(".")


def with_helpers(script: Submission, roots: list[Path], from_course: bool) -> Submission:
    """The script, and the modules under `roots` that it imports, directly or not.

    The course's own packages are left out unless the script is itself `from_course`.
    """
    files = dict(script.files)
    pending: list[tuple[bytes, tuple[str, ...]]] = [(content, ()) for content in files.values()]
    while pending and len(files) < MAX_FILES:
        for parts in imported_modules(*pending.pop()):
            if parts[0] in _COURSE_PACKAGES and not from_course:
                continue
            for path, root in itertools.product(_files_of(parts), roots):
                if path not in files and (root / path).is_file():
                    (files[path],) = read_submission(root / path).files.values()
                    pending.append((files[path], PurePosixPath(path).parent.parts))
    return Submission(script.name, files)


def _files_of(parts: list[str]) -> Iterator[str]:
    for end, part in enumerate(parts, start=1):
        if not part.isidentifier() or len(part) > 100:
            return
        yield "/".join(parts[:end]) + ".py"
        yield "/".join(parts[:end]) + "/__init__.py"
