"""Put together what a plugin's sandbox needs: the code to run, and the files beside it."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from grader.course.assignment import Assignment
from grader.model.errors import SubmissionError
from grader.sandbox.limits import FILE_BYTES, MEGABYTE, Limits
from grader.sandbox.protocol import Problem
from grader.submissions.entries import Sources, find_entries, find_helpers
from grader.submissions.files import Submission
from grader.submissions.inference import require_work_for
from grader.submissions.outline import begun_hooks, defined_hooks, signatures
from grader.submissions.plugin.load_messages import Load, Need, Signature, Source
from grader.submissions.sources import (
    is_notebook,
    is_run,
    notebook_cells,
    readable_sources,
    written_files,
)


def load_request(submission: Submission, assignment: Assignment, limits: Limits) -> Load:
    """Raises SubmissionError if it is unclear what to grade, or if the work is not here."""
    hooks, sources = signatures(assignment), readable_sources(submission)
    require_work_for(assignment, submission, sources)
    entries = find_entries(sources, hooks)
    written = written_files(cell for cells in entries.values() for cell in cells)
    sources |= {path: [file] for path, file in written.items() if path.endswith(".py")}
    files = submission.data | {
        p: text for p, text in submission.files.items() if not is_notebook(p)
    }
    files |= {path: file.text.encode() for path, file in written.items()}
    if large := [path for path, content in files.items() if len(content) > FILE_BYTES]:
        raise SubmissionError(f"{large[0]} is larger than {FILE_BYTES // MEGABYTE} MB.")
    folder = _working_folder(entries, submission.data)
    # Variables take time to compute, so a short first try would only be wasted.
    has_variables = any(hook.sort == "variable" for hook in hooks.values())
    return Load(
        submission.name,
        {folder + path: content for path, content in assignment.data.items()} | files,
        [cell for cells in entries.values() for cell in cells if is_run(cell)],
        hooks,
        limits.answer_mb * MEGABYTE,
        imports=assignment.imports,
        helpers=[
            c for cells in find_helpers(sources, entries).values() for c in cells if is_run(c)
        ],
        folder=folder,
        misplaced=_misplaced(submission, hooks),
        call_seconds=limits.call_seconds,
        reserved_bytes=limits.memory_mb * MEGABYTE * 3 // 4,
        least_need=Need.NONE if has_variables else None,
    )


def _working_folder(entries: Sources, data: Mapping[str, bytes]) -> str:
    """The code's own folder, unless it was plainly run from above, as `python src/main.py`."""
    entry = next(reversed(entries), "")
    own = entry.removesuffix(PurePosixPath(entry).name)
    if not data or is_notebook(entry) or any("../" in each.text for each in entries.get(entry, [])):
        return own
    above = [f"{parent}/" for parent in PurePosixPath(entry).parents[:-1]]
    return next((each for each in [*above, ""] if any(p.startswith(each) for p in data)), own)


def _misplaced(submission: Submission, hooks: Mapping[str, Signature]) -> dict[str, Problem]:
    """The hooks that are written in a notebook's cells that do not run."""
    problems = {}
    for path in filter(is_notebook, submission.files):
        try:
            code, prose = notebook_cells(path, submission.files[path])
        except SubmissionError:
            continue
        reasons = dict.fromkeys(prose, "is not a code cell. Change the cell's type to Code")
        for cell in (cell for cell in code if not is_run(cell)):
            magic = cell.text.split()[0][:30]
            reasons[cell] = f"defines nothing under {magic}. Remove that line"
        for cell, reason in reasons.items():
            as_code = [Source(path, cell.text)]
            for hook in begun_hooks(as_code, hooks) if defined_hooks(as_code, hooks) else ():
                message = f"{hook} is in cell {cell.cell} of {path}, which {reason}."
                problems[hook] = Problem("missing", message)
    return problems
