"""Run a submission's top-level code one statement at a time, so that a bad one is only skipped."""

import __future__

import ast
import linecache
import sys
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from types import ModuleType

from grader.sandbox.explain import explain
from grader.sandbox.protocol import PACKAGE, Problem
from grader.submissions.plugin.inside.syntax import parse
from grader.submissions.plugin.protocol import Load, Source

_MAX_PROBLEMS = 20


class Loader:
    def __init__(self, request: Load, root: Path, begin: Callable[[int], None]) -> None:
        """`begin` is told each statement's number just before it runs."""
        self.modules: dict[str, ModuleType] = {}
        self.problems: list[Problem] = []
        self.undefined: dict[str, Problem] = {}
        self._request = request
        self._root = root
        self._begin = begin
        self._step = 0
        self._flags = 0

    def run(self) -> None:
        # Helpers can then be imported relatively, by their own name, or through the folder's.
        package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
        package.__path__ = [str(self._root)]
        if "__init__.py" in self._request.files:
            sys.modules.setdefault(self._request.name, package)
        sys.path.insert(0, str(self._root))
        for source in self._request.sources:
            if source.path not in self.modules:
                self.modules[source.path] = self._new_module(PurePosixPath(source.path))
            self._run_source(source, self.modules[source.path])

    def _new_module(self, path: PurePosixPath) -> ModuleType:
        package = ".".join([PACKAGE, *path.parent.parts])
        module = ModuleType(package if path.stem == "__init__" else f"{package}.{path.stem}")
        module.__file__ = str(self._root / path)
        module.__package__ = package
        if path.stem == "__init__":
            module.__path__ = [str(self._root / path.parent)]
        sys.modules[module.__name__] = module
        sys.path.insert(0, str(self._root / path.parent))
        self._flags = 0
        return module

    def _run_source(self, source: Source, module: ModuleType) -> None:
        filename = str(self._root / source.label)
        linecache.cache[filename] = (0, None, source.text.splitlines(keepends=True), filename)
        if not self._begin_step(filename, 1, set()):
            return
        statements, broken = parse(source.text, filename, notebook=source.cell is not None)
        for error, names in broken:
            self._record(explain(error, "", {}), names)
        for statement in statements:
            names = _bound_names(statement)
            if not self._begin_step(filename, statement.lineno, names):
                continue
            try:
                tree = ast.Module([statement], [])
                code = compile(tree, filename, "exec", self._flags, dont_inherit=True)
                self._flags |= code.co_flags & __future__.annotations.compiler_flag
                exec(code, vars(module))
            except BaseException as error:
                self._record(explain(error, "Your top-level code", self.undefined), names)

    def _begin_step(self, filename: str, line: int, names: set[str]) -> bool:
        self._step += 1
        if earlier := self._request.skipped.get(self._step):
            message = f'{earlier.message} Put experiments under `if __name__ == "__main__":`.'
            self._record(Problem(earlier.status, message, [(filename, line, "")]), names)
            return False
        self._begin(self._step)
        return True

    def _record(self, problem: Problem, names: set[str]) -> None:
        self.undefined |= dict.fromkeys(names, problem)
        if len(self.problems) < _MAX_PROBLEMS:
            self.problems.append(problem)


def _bound_names(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return {statement.name}
        case ast.Import() | ast.ImportFrom():
            return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
        case ast.Assign():
            nodes = (node for target in statement.targets for node in ast.walk(target))
            return {node.id for node in nodes if isinstance(node, ast.Name)}
    return set()
