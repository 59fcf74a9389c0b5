"""Stand-ins for what Jupyter gives a notebook: `display`, `get_ipython` and `IPython.display`."""

import builtins
import shlex
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from grader.submissions.plugin.inside.magics import ipython_package

RunFile = Callable[[str, dict[str, Any], bool], None]
"""Takes a path, the namespace that gets the file's names, and whether to run in that namespace."""


def _nothing(*arguments: object, **options: object) -> None:
    pass


class _Shell:
    """Carries out `%run`. Shell commands and all other magics do nothing."""

    events = SimpleNamespace(register=_nothing, unregister=_nothing)  # for matplotlib

    def __init__(self, run_file: RunFile) -> None:
        self._run_file = run_file

    def run_line_magic(self, name: str, line: str) -> None:
        words = shlex.split(line) if name == "run" else []
        if path := next((word for word in words if not word.startswith("-")), None):
            if not path.endswith((".py", ".ipynb")):
                path += ".py"
            shared = "-i" in words or path.endswith(".ipynb")
            self._run_file(path, sys._getframe(1).f_globals, shared)

    def getoutput(self, command: str) -> list[str]:
        return []

    def __getattr__(self, name: str) -> Callable[..., None]:
        return _nothing


def _display(*values: object, **options: object) -> None:
    for value in values:
        print(value)


def _display_object(data: object = "", *arguments: object, **options: object) -> object:
    return data


def install_shell(run_file: RunFile) -> None:
    shell = _Shell(run_file)
    names = {"display": _display, "get_ipython": lambda: shell}
    vars(builtins).update(names)
    display = sys.modules.setdefault("IPython.display", ModuleType("IPython.display"))
    if not display.__spec__:  # the real one stays, where `grader debug` runs inside Jupyter
        kinds = "Audio HTML Image JSON Javascript Latex Markdown Math Pretty SVG Video"
        vars(display).update(dict.fromkeys(kinds.split(), _display_object))
        vars(display).update(display=_display, clear_output=_nothing)
        vars(ipython_package()).update(names, display=display)
