"""Whether a submission is a stand-alone script, and the files that a script brings along."""

import fnmatch
import itertools
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.course.assignment import Assignment
from grader.course.discovery import all_assignments
from grader.model.errors import AuthorError, SubmissionError
from grader.submissions.files import MAX_FILES, Submission, read_submission
from grader.submissions.outline import (
    code_lines,
    defined_hooks,
    exported_lines,
    imported_modules,
    signatures,
)
from grader.submissions.plugin.load_messages import Source
from grader.submissions.script.inside.run_messages import join_cells
from grader.submissions.sources import is_notebook, is_run, readable_sources, written_files

if TYPE_CHECKING:
    from grader.authoring.scripts import Script

PLUGIN_MARK = b"hookimpl"
_COURSE_PACKAGES = {"assignments", "grader", "solutions"}
_READS_COMMAND = re.compile(r"argv|argparse")
_SET_ASIDE = re.compile(
    r"(?<![a-z])(old|backup|bak|orig|original|starter|template|tests?)(?![a-z])"
)


def declared_script(assignment: Assignment) -> "Script | None":
    """None if the assignment takes no script."""
    if not (module := assignment.module("script")):
        return None
    script: Script | None = getattr(module, "SCRIPT", None)
    if script is None:
        raise AuthorError(f"script.py of {assignment.id} must define SCRIPT.")
    return script


def find_script(submission: Submission, assignment: Assignment, sure: bool = False) -> str | None:
    """The path of the assignment's script among the submission's files, if it is there.

    With `sure`, a script that could be any assignment's does not count.
    """
    if all(PLUGIN_MARK in content for content in submission.files.values()):
        return None
    if not (script := declared_script(assignment)):
        return None
    texts = _unmarked_code(submission)
    # Platforms and instructors rename files, so failing the name, go by what a script must hold.
    writers = _writers(texts, script)
    commands = [path for path, text in texts.items() if _READS_COMMAND.search(text)]
    complete = [path for path in writers if path in commands]

    name = PurePosixPath(script.name.lower())
    found = [path for path in texts if PurePosixPath(path.lower()).name == name.name]
    if found:
        found += [path for path in complete if _is_another_version(path, name.stem)]
    elif writers and not has_plugin_mark(submission):
        found = complete or commands or writers
    elif not (sure or submission.unread or has_plugin_mark(submission)):
        is_other_work = _defines_hooks(submission, assignment) or scripted_assignments(submission)
        found = [] if is_other_work else commands
    hooks = signatures(assignment)
    found = [
        path
        for path in found
        if path in commands
        or 2 * len(defined_hooks([Source(path, texts[path])], hooks)) <= len(hooks)
    ]
    return _only_version({path: texts[path] for path in found}, script.name)


def rival_scripts(submission: Submission, assignment: Assignment, entry: str) -> list[str]:
    """Other files that could be the script, as `final.py` could, and whose code differs."""
    if len(submission.files) == 1 or not (script := declared_script(assignment)):
        return []
    texts = _unmarked_code(submission)
    own = exported_lines([Source(entry, texts.get(entry, ""))])
    return [
        path
        for path in _writers(texts, script)
        if _READS_COMMAND.search(texts[path])
        and not _SET_ASIDE.search(path.lower())
        and PurePosixPath(path).stem not in re.findall(r"\w+", "\n".join(own))
        and exported_lines([Source(path, texts[path])]) != own
    ]


def _writers(texts: dict[str, str], script: "Script") -> list[str]:
    """Those that name one of the script's output files."""
    starts = "|".join(re.escape(pattern.partition("*")[0]) for pattern in script.outputs)
    names_output = re.compile(rf"""["'/\\}}](?:{starts})""", re.IGNORECASE).search
    return [path for path, text in texts.items() if names_output(text)]


def scripted_assignments(submission: Submission) -> list[Assignment]:
    """Those whose script it surely holds."""
    return [each for each in all_assignments() if find_script(submission, each, sure=True)]


def script_files(submission: Submission, entry: str, script: "Script") -> dict[str, bytes]:
    """What to put beside the script, by path from its folder: modules, and the student's data."""
    # Outputs of the student's own runs would pass for this one's.
    outputs = [pattern.lower() for pattern in script.outputs]
    files = {
        path: content
        for path, content in submission.data.items()
        if not any(fnmatch.fnmatch(PurePosixPath(path.lower()).name, each) for each in outputs)
    }
    folder = entry.removesuffix(PurePosixPath(entry).name)
    return {
        path.removeprefix(folder): content
        for path, content in (files | script_code(submission, entry)).items()
        if path.startswith(folder)
    }


def script_code(submission: Submission, entry: str) -> dict[str, bytes]:
    """The Python files in the script's folder and below. Of a notebook, only its code."""
    code = {path: text for path, text in submission.files.items() if not is_notebook(path)}
    if entry not in code:
        sources = readable_sources(submission)
        written = written_files(cell for cells in sources.values() for cell in cells)
        code |= {path: source.text.encode() for path, source in written.items()}
        if is_notebook(entry):
            code[entry] = join_cells({c.cell or 0: c.text for c in sources[entry] if is_run(c)})
    folder = entry.removesuffix(PurePosixPath(entry).name)
    return {path: content for path, content in code.items() if path.startswith(folder)}


def _unmarked_code(submission: Submission) -> dict[str, str]:
    """The text of each file that could be a script. A `%%writefile` cell is such a file too."""
    # Where one file was named, any others are its helpers.
    paths = [submission.name] if submission.name in submission.files else sorted(submission.files)
    sources = readable_sources(submission)
    paths = [p for p in paths if p in sources and PLUGIN_MARK not in submission.files[p]]
    written = written_files(cell for path in paths for cell in sources[path])
    texts = {path: source.text for path, source in written.items() if path.endswith(".py")}
    return texts | {p: "\n".join(c.text for c in sources[p] if is_run(c)) for p in paths}


def _is_another_version(path: str, stem: str) -> bool:
    """As `name (1).py` and `name_final.py` are, and `name_old.py` is not."""
    before, found, after = PurePosixPath(path.lower()).stem.partition(stem)
    return bool(found) and not _SET_ASIDE.search(f"{before} {after}")


def _only_version(texts: dict[str, str], name: str) -> str | None:
    """The outermost, and a Python file before the notebook that it was probably made from."""
    ranks = {path: (path.count("/"), is_notebook(path)) for path, text in texts.items()}
    best = [path for path in texts if ranks[path] == min(ranks.values())]
    if len(best) > 1:
        versions = {tuple(code_lines(texts[path])): path for path in reversed(best)}
        if len(versions) > 1:
            raise SubmissionError(
                f"{' and '.join(sorted(versions.values())[:2])} could both be {name}, so it is "
                "unclear which to grade. Keep one of them."
            )
    return next(iter(best), None)


def has_plugin_mark(submission: Submission) -> bool:
    return any(PLUGIN_MARK in content for content in submission.files.values())


def holds_plugin(submission: Submission, assignment: Assignment) -> bool:
    """Whether a folder that holds the script has a plugin for the assignment too."""
    marked = {path: text for path, text in submission.files.items() if PLUGIN_MARK in text}
    is_folder = submission.name not in submission.files
    return is_folder and _defines_hooks(Submission(submission.name, marked), assignment)


def _defines_hooks(submission: Submission, assignment: Assignment) -> bool:
    sources = (cell for cells in readable_sources(submission).values() for cell in cells)
    return bool(defined_hooks(sources, signatures(assignment)))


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
    return replace(script, files=files)


def _files_of(parts: list[str]) -> Iterator[str]:
    for end, part in enumerate(parts, start=1):
        if not part.isidentifier() or len(part) > 100:
            return
        yield "/".join(parts[:end]) + ".py"
        yield "/".join(parts[:end]) + "/__init__.py"
