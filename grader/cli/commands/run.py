from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from grader.authoring.declaring import Hooks
    from grader.course.assignment import Assignment

_BUGS = (ArithmeticError, AttributeError, LookupError, NameError, TypeError, ValueError)
_PLUGIN = click.Option(
    ["--plugin"],
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="Use this plugin's hooks. By default the reference's, or in the student kit ./ID.py's.",
)


class _Assignments(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from grader.course.discovery import all_assignments

        return [assignment.id for assignment in all_assignments() if assignment.module("run")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        from grader.course.discovery import find_assignment
        from grader.datafiles.command import complete
        from grader.model.errors import UsageError

        assignment = find_assignment(cmd_name)
        if (run := assignment.module("run")) is None:
            raise UsageError(
                f"{assignment.id} does not run on data files. "
                f"These do: {', '.join(self.list_commands(ctx))}."
            )
        return complete(run, partial(_open_hooks, assignment), _PLUGIN)


@contextmanager
def _open_hooks(
    assignment: "Assignment", inputs: list[Path], plugin: Path | None
) -> Iterator["Hooks"]:
    from grader.course.assignment import describe_bug
    from grader.model.errors import AuthorError
    from grader.sandbox.limits import MEGABYTE, Limits
    from grader.submissions.plugin.calling import open_hooks

    megabytes = sum(path.stat().st_size for path in inputs) // MEGABYTE
    seconds = 30 + 30 * megabytes
    limits = Limits(seconds, 4096 + 64 * megabytes, answer_mb=1024, total_seconds=5 * seconds)
    with open_hooks(assignment, plugin, limits) as hooks:
        try:
            yield hooks
        except _BUGS as error:
            raise AuthorError(f"The run of {assignment.id} raised {describe_bug(error)}") from error


@click.group("run", cls=_Assignments, subcommand_metavar="ID ARGS...")
def command() -> None:
    """Run a project on your own CSV files.

    `grader run ID --help` shows the project's arguments and options.
    """
