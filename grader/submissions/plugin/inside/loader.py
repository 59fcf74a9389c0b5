"""Run a submission's top-level code one statement at a time, so that a bad one is only skipped."""

import __future__

import ast
import gc
import itertools
import linecache
import mmap
import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec.structs import replace

from grader.sandbox.channel import RawFrame
from grader.sandbox.explain import explain
from grader.sandbox.protocol import Problem
from grader.submissions.plugin.inside.effects import effects_of
from grader.submissions.plugin.inside.load_failures import Failures
from grader.submissions.plugin.inside.marks import is_stub, place_of
from grader.submissions.plugin.inside.needs import Needs
from grader.submissions.plugin.inside.syntax import (
    BrokenBlock,
    Statement,
    only_defines,
    parse,
    statements_of,
)
from grader.submissions.plugin.load_messages import Load, Need, Source, step_of

Namespace = dict[str, Any]
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_ANALYSIS = 1
"""The number under which needs are worked out. Sources and their statements follow."""
_ADVICE = ' Put experiments under `if __name__ == "__main__":`.'
_NO_TIME = Problem("timeout", f"Your top-level code took too long.{_ADVICE}")
_NO_ROOM = Problem("error", f"Your top-level code left the hooks too little memory.{_ADVICE}")


class Loader:
    def __init__(
        self, request: Load, root: Path, begin: Callable[[int], None], failures: Failures
    ) -> None:
        """`begin` is told each step's number just before it runs."""
        self.begin = begin
        self.out_of_memory: int | None = None
        self._request = request
        self._root = root
        self._failures = failures
        sources = [*request.helpers, *request.sources]
        # A source has fewer statements than characters, except for those that `%pylab` stands for.
        firsts = itertools.accumulate((len(source.text) + 10 for source in sources), initial=2)
        self._first_numbers = dict(zip(sources, firsts, strict=False))
        self._later_numbers = itertools.count(next(firsts))
        self._parsed: dict[Source, tuple[list[Statement], list[BrokenBlock]]] = {}
        self._step = 0
        self._flags: dict[str, int] = {}

    def run(self, source: Source, namespace: Namespace, after: Callable[[RawFrame], None]) -> None:
        """`after` is called after each statement, with its place."""
        outer_step = self._step
        if self._runs_whole(source, namespace):
            after((self.filename(source), 1, ""))
            return
        statements, broken = self._parse(source)
        for error, names in broken:
            self._failures.raised(error, names)
        # Jupyter drops the rest of a cell that fails. Here the rest may still add new names.
        earlier = namespace.copy() if source.cell else {}
        has_failed = bool(broken)
        for statement in statements:
            if self.out_of_memory is not None:
                return
            if has_failed and not _only_adds(statement, earlier, namespace):
                continue
            if self._may_run(statement):
                has_failed |= not self._execute(statement, namespace)
                if not isinstance(statement.node, (*_DEFINITIONS, ast.Import, ast.ImportFrom)):
                    self._leave_memory_for_hooks(statement, namespace)
                after(self._place(statement))
        self._begin_step(outer_step)

    def construct(self, cls: type) -> object:
        """An instance of a class that holds hooks, or the Problem that prevents one."""
        number, subject = next(self._later_numbers), f"Creating {cls.__name__}()"
        if problem := self._request.skipped.get(number):
            return Problem(problem.status, f"{subject} failed. {problem.message}", place_of(cls))
        self._begin_step(step_of(number, Need.ALWAYS))
        try:
            return cls()
        except BaseException as error:
            problem = explain(error, subject, self._failures.undefined)
            if problem.unwritten:
                problem = Problem("error", f"{subject} raised NotImplementedError.", problem.frames)
            return replace(problem, frames=[*place_of(cls), *problem.frames])

    def filename(self, source: Source) -> str:
        return f"{self._root}{os.sep}{source.label.replace('/', os.sep)}"

    @cached_property
    def _needs(self) -> Needs | None:
        """None for code so long that working them out has stopped a sandbox."""
        if _ANALYSIS in self._request.skipped:
            return None
        statements = [each for source in self._first_numbers for each in self._parse(source)[0]]
        modules = {part for s in self._first_numbers for part in _module_path(s.path)}
        self._begin_step(step_of(_ANALYSIS, Need.ALWAYS))
        return Needs(statements, self._request.hooks, modules)

    def _runs_whole(self, source: Source, namespace: Namespace) -> bool:
        """The usual plugin needs no syntax tree. If it fails, it loses nothing by a second run."""
        is_first_try = self._request.least_need is None and not self._request.helpers
        if not is_first_try or source.cell or not only_defines(source.text):
            return False
        try:
            exec(compile(source.text, self._cache_lines(source), "exec", 0, True), namespace)
        except BaseException:
            return False
        return True

    def _cache_lines(self, source: Source) -> str:
        """Lets tracebacks show its lines, under the file name that this returns."""
        filename = self.filename(source)
        linecache.cache[filename] = (0, None, source.text.splitlines(True), filename)
        return filename

    def _parse(self, source: Source) -> tuple[list[Statement], list[BrokenBlock]]:
        if source not in self._parsed:
            filename, number = self._cache_lines(source), self._first_numbers[source]
            if problem := self._request.skipped.get(number):
                self._failures.skipped(problem, (filename, 1, ""), set())
                self._parsed[source] = [], []
            else:
                self._begin_step(step_of(number, Need.ALWAYS))
                nodes, broken = parse(source.text, filename, notebook=source.cell is not None)
                self._parsed[source] = statements_of(nodes, source, number + 1), broken
        return self._parsed[source]

    def _may_run(self, statement: Statement) -> bool:
        least = self._request.least_need
        needs = self._needs if least is not None or statement.guarded else None
        need = needs.of(statement) if needs else Need.ALWAYS
        if statement.guarded and not (needs and need):
            return False
        problem = self._request.skipped.get(statement.number)
        if problem:
            problem = Problem(problem.status, problem.message + _ADVICE)
        elif least and need < least:
            problem = _NO_TIME
        else:
            self._begin_step(step_of(statement.number, need))
            return True
        self._failures.skipped(problem, self._place(statement), effects_of([statement.node]).binds)
        return False

    def _execute(self, statement: Statement, namespace: Namespace, flags: int = 0) -> bool:
        """False if it failed as it would have outside the sandbox."""
        step, path = self._step, statement.source.path
        try:
            tree, filename = ast.Module([statement.node], []), self.filename(statement.source)
            may_await = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if statement.source.cell else 0
            all_flags = flags | may_await | self._flags.get(path, 0)
            code = compile(tree, filename, "exec", all_flags, True)
            if not flags:
                self._flags[path] = code.co_flags & _LAZY_ANNOTATIONS
            if coroutine := eval(code, namespace):
                import asyncio

                asyncio.run(coroutine)
        except MemoryError:
            self.out_of_memory = step
        except BaseException as error:
            # An annotation may name a library that is closed here.
            if isinstance(statement.node, _DEFINITIONS) and type(error) is NameError and not flags:
                return self._execute(statement, namespace, _LAZY_ANNOTATIONS)
            self._failures.raised(error, effects_of([statement.node]).binds)
            return self._failures.is_sandboxs_doing(error)
        else:
            if self._failures.undefined:
                self._failures.defined(effects_of([statement.node]).binds)
        return True

    def _leave_memory_for_hooks(self, statement: Statement, namespace: Namespace) -> None:
        """If memory is short, forget the variables that nothing needs."""
        try:
            mmap.mmap(-1, self._request.reserved_bytes or 1).close()
        except (OSError, MemoryError):
            needs = self._needs if self.out_of_memory is None else None
            if needs and (unused := needs.unused & namespace.keys()):
                self._failures.skipped(_NO_ROOM, self._place(statement), unused)
                for name in unused:
                    del namespace[name]
                gc.collect()

    def _begin_step(self, step: int) -> None:
        self._step = step
        self.begin(step)

    def _place(self, statement: Statement) -> RawFrame:
        return self.filename(statement.source), statement.node.lineno, ""


def _only_adds(statement: Statement, earlier: Namespace, now: Namespace) -> bool:
    """Whether it changes something, and only what is new since `earlier` or still the starter's."""
    effects = effects_of([statement.node])
    replaced = [earlier[name] for name in effects.binds & earlier.keys()]
    return (
        bool(effects.changes)
        and all(name in now and name not in earlier for name in effects.alters)
        and all(value is ... or is_stub(value) for value in replaced)
    )


def _module_path(path: str) -> tuple[str, ...]:
    return PurePosixPath(path).with_suffix("").parts
