"""Run an assignment's experiment, and show each item as soon as it is made."""

import importlib.util
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.text import Text

from grader.authoring.declaring import Hooks
from grader.course.assignment import Assignment, describe_bug
from grader.demo.display import print_item
from grader.demo.items import Figure, Item
from grader.model.errors import AuthorError, GraderError, UsageError
from grader.model.failures import WrongAnswer
from grader.model.text import printable
from grader.submissions.files import Submission
from grader.submissions.plugin.calling import GENEROUS_LIMITS, open_hooks

# Room for plain loops, yet an endless one is reported while the student is still looking.
LIMITS = GENEROUS_LIMITS._replace(call_seconds=15)
# Hooks are fed each other's answers, so the one that fails need not be the one at fault.
_ADVICE = "The experiment stops here. `grader check` shows which hooks need work."


def run_demo(
    assignment: Assignment, plugin: Path | None, folder: Path | None, terminal: Console
) -> None:
    """Print the experiment, and with a `folder`, also save each figure there."""
    find_experiment(assignment)  # before a folder is made for it
    if folder:
        _prepare(folder)
    with open_experiment(assignment, plugin) as items:
        source = plugin or ("the reference" if assignment.has_solutions else f"{assignment.id}.py")
        heading = f"{assignment.id}: {assignment.title}"
        terminal.print(Text.assemble((heading, "bold"), printable(f"\nRunning on {source}.")))
        for item in items:
            print_item(item, terminal)
            if folder and isinstance(item, Figure):
                from grader.demo.pictures import save_figure

                file = folder / f"{assignment.id}-{item.name}.png"
                save_figure(item, file)
                terminal.print(Text(printable(f"Saved {file}"), "dim"), soft_wrap=True)


@contextmanager
def open_experiment(
    assignment: Assignment, plugin: Path | Submission | None
) -> Iterator[Iterator[Item]]:
    """The experiment's items, each made when it is asked for."""
    experiment = find_experiment(assignment)
    with open_hooks(assignment, plugin, LIMITS) as hooks, _explained_failures(assignment):
        yield map(_as_item, experiment(hooks))


def _as_item(item: object) -> Item:
    if not isinstance(item, Item):
        raise TypeError(f"a demo yields strings, Tables and Figures, not {item!r:.60}")
    return item


def can_save_pictures() -> bool:
    return importlib.util.find_spec("matplotlib") is not None


def find_experiment(assignment: Assignment) -> Callable[[Hooks], Iterator[Item]]:
    module = assignment.module("demo")
    if module is None:
        raise UsageError(f"{assignment.id} has no experiment: its folder holds no demo.py.")
    if not hasattr(module, "demo"):
        raise AuthorError(f"The demo.py of {assignment.id} must define demo(hooks).")
    experiment: Callable[[Hooks], Iterator[Item]] = module.demo
    return experiment


def _prepare(folder: Path) -> None:
    if not can_save_pictures():
        raise UsageError(
            "--save needs matplotlib, which the `plots` extra brings. "
            "Install it with: python -m pip install matplotlib"
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the folder {folder}: {error.strerror}.") from error


@contextmanager
def _explained_failures(assignment: Assignment) -> Iterator[None]:
    """Tell an answer that the experiment cannot use from a bug in the experiment."""
    try:
        # Arithmetic on a huge answer may overflow. That shows in the tables as inf or nan.
        with np.errstate(all="ignore"):
            yield
    except WrongAnswer as wrong:
        raise UsageError(f"{wrong.message}\n{_ADVICE}") from None
    except UsageError as error:
        raise UsageError(f"{error}\n{_ADVICE}") from error
    except (GraderError, OSError):
        raise
    except Exception as error:
        raise AuthorError(f"The demo of {assignment.id} raised {describe_bug(error)}") from error
