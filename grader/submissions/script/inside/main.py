"""Run a script, or a notebook that holds one, as the main program."""

import ast
import linecache
import runpy
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.submissions.plugin.inside.shell import install_shell
from grader.submissions.plugin.inside.syntax import parse
from grader.submissions.script.inside.run_messages import split_cells
from grader.submissions.script.inside.unused import forgive_unused_imports


def run_as_main(script: Path) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, content = str(script), script.read_bytes()
    trees: dict[str, list[ast.stmt]] = {}
    forgive_unused_imports(script.parent, trees)
    if script.suffix.lower() == ".ipynb":
        cells = {f"{script}, cell {n}": text for n, text in split_cells(content).items()}
    elif b"get_ipython()." in content:  # a notebook's export
        cells = {str(script): content.decode("utf-8-sig", "replace")}
    else:
        exec(compile(content, script, "exec", dont_inherit=True), vars(main))
        return

    install_shell(_run_file)
    parsed = {name: parse(text, name, notebook=True) for name, text in cells.items()}
    trees |= {name: nodes for name, (nodes, _) in parsed.items()}
    for name, (nodes, broken) in parsed.items():
        linecache.cache[name] = (0, None, cells[name].splitlines(keepends=True), name)
        if broken:  # as "Run All" stops
            raise broken[0].error
        exec(compile(ast.Module(nodes, []), name, "exec", dont_inherit=True), vars(main))


def _run_file(path: str, namespace: dict[str, Any], shared: bool) -> None:
    names = runpy.run_path(path, namespace if shared else None, "__main__")
    namespace |= {name: value for name, value in names.items() if not name.startswith("__")}
