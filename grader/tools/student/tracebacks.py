"""An exception from code that `grader debug` runs in this process."""

import pdb
import traceback
from pathlib import Path

import click

_OUR_FOLDER = Path(__file__).parents[2]


def show_exception(error: BaseException, post_mortem: bool) -> None:
    """Python's own traceback, less the frames that lead from us to the student's code."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not _is_ours(frame.filename)]
    click.echo("".join(report.format()), nl=False)
    if post_mortem:
        pdb.post_mortem(error.__traceback__)


def _is_ours(filename: str) -> bool:
    path = Path(filename)
    return filename.startswith("<") or _OUR_FOLDER in path.parents or "pluggy" in path.parts
