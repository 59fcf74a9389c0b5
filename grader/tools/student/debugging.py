"""`grader debug`: make a counterexample's calls in this process, with no sandbox."""

import bdb
from pathlib import Path

import click

from grader.course.assignment import Assignment
from grader.engine.grading import select_checks, verdict
from grader.engine.replay import Exchange, Failure
from grader.engine.store import public_book
from grader.model.errors import UsageError
from grader.sandbox.calls import received
from grader.sandbox.launcher import Launcher
from grader.submissions.plugin.counterexample import arguments_of, calls_to_repeat, show
from grader.submissions.plugin.explaining import smaller
from grader.submissions.plugin.inside.plugin import load_plugin
from grader.submissions.plugin.inside.registry import Function
from grader.submissions.plugin.sandboxed import SandboxedPlugin
from grader.submissions.script.finding import declared_script, find_script, holds_plugin
from grader.tools.student.checking import open_submission
from grader.tools.student.script_debugging import debug_script
from grader.tools.student.tracebacks import show_exception


def debug_path(
    path: Path, only: tuple[str, ...], assignment_id: str | None, seed: int, post_mortem: bool
) -> bool:
    """Whether there was a failure to rerun."""
    submission, assignment = open_submission(path, assignment_id)
    book = public_book(assignment, seed)
    entry = find_script(submission, assignment)
    # Of a folder with both, the check's name says which is meant.
    if entry and (
        _names_script_check(assignment, only) or not holds_plugin(submission, assignment)
    ):
        return debug_script(submission, entry, assignment, book, only, post_mortem)
    with Launcher() as launcher:
        plugin = SandboxedPlugin(submission, assignment, launcher)
        verdicts = (
            (c, verdict(assignment, c, book, plugin)) for c in select_checks(assignment, only)
        )
        failed = [(check, found) for check, found in verdicts if found]
        if not failed:
            click.echo("These checks pass, so there is nothing to debug.")
            return False
        check, failure = min(failed, key=lambda each: _is_unwritten(each[1]))
        if not isinstance(failure, Failure):
            raise UsageError(f"There is no call to rerun. {plugin.text(failure.message)}")
        failure = smaller(assignment, check, failure, plugin)

    click.echo(f"{check.title}\n{plugin.text(failure.problem.message)}")
    root = (path if path.is_dir() else path.parent).absolute()
    hooks = load_plugin(plugin.loading.request, root, lambda _: None).hooks
    for exchange in calls_to_repeat(failure.exchanges):
        _call(hooks[exchange.hook.name], exchange, post_mortem)
    if failure.wrong and failure.wrong.expected is not None:
        click.echo(f"\nThe check expected\n{show(failure.wrong.expected, 8)}")
        click.echo(f"and found\n{show(failure.wrong.actual, 8)}")
    return True


def _names_script_check(assignment: Assignment, only: tuple[str, ...]) -> bool:
    script = declared_script(assignment)
    return script is not None and any(check.id in only for check in script.checks)


def _is_unwritten(found: object) -> bool:
    return not isinstance(found, Failure) or found.problem.status == "missing"


def _call(function: Function, exchange: Exchange, post_mortem: bool) -> None:
    arguments = arguments_of(exchange)
    click.echo(f"\nCalling {exchange.hook.signature} with")
    for name, value in arguments.items():
        click.echo(f"  {name} = " + show(value).replace("\n", "\n" + " " * (len(name) + 5)))
    try:
        answer = function(*received(arguments.values()))
    except bdb.BdbQuit:
        raise click.exceptions.Exit(1) from None
    except (Exception, KeyboardInterrupt) as error:
        show_exception(error, post_mortem)
    else:
        click.echo(f"It returned\n{answer!r}")
