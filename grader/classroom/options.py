"""What a run is asked to do, and how its inputs are kept apart from its outputs."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from grader.classroom.folder import is_output
from grader.model.errors import UsageError
from grader.submissions.files import code_files


class Options(NamedTuple):
    submissions: Path
    out: Path
    roster: Path | None = None
    policy: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None
    regrade: bool = False
    unconfined: bool = False


def keep_apart(options: Options) -> None:
    if options.out.resolve() == options.submissions.resolve():
        raise UsageError("--out must be another folder than the submissions'.")
    for path in filter(None, [options.submissions, options.roster, options.policy]):
        if is_output(path, options.out):
            raise UsageError(f"{path} lies where this run writes. Move it, or change --out.")


def our_paths(options: Options) -> Callable[[Path], bool]:
    """The roster, the policy and --out may lie among the submissions."""
    out = options.out.resolve()
    named = {path.resolve() for path in (out, options.roster, options.policy) if path}
    names = {path.name for path in (*named, *out.parents)}

    def is_ours(entry: Path) -> bool:
        if entry.name not in names or entry.is_symlink():
            return False
        if entry.resolve() not in out.parents:
            return entry.resolve() in named
        if any(code_files(entry)):  # a student's folder, or one that wraps the class
            raise UsageError(f"--out lies inside {entry}, which holds submitted code.")
        return True

    return is_ours
