"""The `grader` command. Each module of `grader.commands` adds the subcommand of its name."""

import importlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from grader.errors import GraderError
from grader.text import printable


class _CannotGrade(click.ClickException):
    exit_code = 2


@contextmanager
def plain_errors() -> Iterator[None]:
    """Inside a click command: UTF-8 output, and a message in place of any traceback."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Exit code 1 means "less than full marks", so no failure of ours may end with it.
    try:
        yield
    except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
        raise
    except KeyboardInterrupt:
        raise click.exceptions.Exit(130) from None
    except GraderError as error:
        raise _CannotGrade(printable(str(error), 4000)) from error
    except OSError as error:
        raise _CannotGrade(printable(str(error))) from error
    except Exception as error:
        if os.environ.get("GRADER_TRACEBACK"):
            raise
        raise _CannotGrade(
            f"The grader itself failed ({printable(repr(error))}). This is not a grade. "
            "Set GRADER_TRACEBACK=1 to see where."
        ) from error


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(file.stem for file in Path(__file__).with_name("commands").glob("[!_]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"grader.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with plain_errors():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ml-course")
@click.option(
    "--course",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also use this course folder. Its code runs outside the sandbox.",
)
def main(course: Path | None) -> None:
    """An autograded machine-learning course.

    Students begin with `grader list`, then `show`, `start` and `check`.
    """
    # The judge's matrices are tiny, and starting BLAS threads takes longer than using them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _ignore_working_folder()
    if course:
        from grader.course.discovery import name_course

        name_course(course)


def _ignore_working_folder() -> None:
    """It may be a student's, yet `python -m` and worker processes would import from it."""
    os.environ["PYTHONSAFEPATH"] = "1"
    if Path(sys.path[0]) == Path.cwd() != Path(__file__).resolve().parents[1]:
        del sys.path[0]
