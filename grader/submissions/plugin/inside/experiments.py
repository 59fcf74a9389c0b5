"""Run a batch with a Variation: with edits of the submission's code, watched, or with stand-ins."""

import ast
import builtins
import contextlib
import inspect
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from grader.sandbox.calls import CallMaker
from grader.sandbox.protocol import Batch, Callback, Edit, Problem, Reply, Trace
from grader.submissions.plugin.inside.adding import NUMPY
from grader.submissions.plugin.inside.counting import LineCounter, LineRecorder
from grader.submissions.plugin.inside.editable import Editable, editables
from grader.submissions.plugin.inside.edits import slots
from grader.submissions.plugin.inside.marks import functions_in
from grader.submissions.plugin.inside.mending import Mend, Variables, mends
from grader.submissions.plugin.inside.observing import Observer
from grader.submissions.plugin.inside.plugin import Plugin
from grader.submissions.plugin.load_messages import Load
from grader.values import wire

_MAX_EDITS = 50_000
_NOT_PYTHON = (SyntaxError, ValueError, TypeError, RecursionError)


class Workshop:
    """What lasts from one experiment to the next."""

    def __init__(self, request: Load, plugin: Plugin, maker: CallMaker, root: str) -> None:
        self.request = request
        self.plugin = plugin
        self.maker = maker
        self.root = root
        self.edits: list[tuple[Editable, Mend]] = []
        self.lines_offered: set[tuple[str, int]] = set()

    @cached_property
    def functions(self) -> list[Editable]:
        vars(builtins)[NUMPY] = np
        return editables(self.root)

    @contextlib.contextmanager
    def edited(self, number: int) -> Iterator[None]:
        editable, mend = self.edits[number]
        code, old = editable.function.__code__, mend.slot.put(mend.new)
        try:
            for node in mend.new if isinstance(mend.new, list) else [mend.new]:
                _place(node, mend.line)
            editable.rebuild()
            yield
        finally:
            mend.slot.put(old)
            editable.function.__code__ = code

    @contextlib.contextmanager
    def standing_in(self, name: str, number: int) -> Iterator[None]:
        """Has the judge answer for a hook, wherever a module has it under a name."""
        own, parameters = self.plugin.functions[name], self.request.hooks[name].parameters

        def stand_in(*given: Any, **named: Any) -> Any:
            assert self.maker.call_back
            bound = inspect.signature(own).bind(*given, **named)
            bound.apply_defaults()
            try:
                call = wire.encode([bound.arguments[each] for each in parameters])
            except (KeyError, wire.UnusableError):
                call = b""
            reply = self.maker.call_back(Callback(number, call))
            return own(*given, **named) if reply.problem else wire.decode(reply.value)

        spaces = {id(f.function.__globals__): f.function.__globals__ for f in self.functions}
        held = [(s, key) for s in spaces.values() for key, value in s.items() if value is own]
        for space, key in held:
            space[key] = stand_in
        yield
        for space, key in held:
            space[key] = own


class Experiment:
    """One batch. The code is as it was again after `end`."""

    def __init__(self, batch: Batch, workshop: Workshop) -> None:
        assert batch.variation
        self._batch = batch
        self._variation = variation = batch.variation
        self._workshop = workshop
        self._undo = contextlib.ExitStack()
        self._observer = Observer(variation.shape)
        self._counter = LineCounter(workshop.root, variation.max_lines)
        self._is_python = True
        for n, name in enumerate(variation.stand_ins):
            self._undo.enter_context(workshop.standing_in(name, -1 - n))
        try:
            for number in variation.edits:
                self._undo.enter_context(workshop.edited(number))
        except _NOT_PYTHON:
            self._is_python = False
        if variation.watch:
            self._watch()

    def reply(self, step: int) -> Reply:
        if not self._is_python:
            return Reply(problem=Problem("error", "The edit is not Python."))
        if not self._variation.in_turn:
            return self._call(step)
        with (
            contextlib.suppress(*_NOT_PYTHON),
            self._workshop.edited(self._variation.in_turn[step]),
        ):
            return Reply(self._call(step).value)
        return Reply()

    def end(self) -> Trace:
        with self._undo:
            if not isinstance(recorder := self._counter, LineRecorder):
                return Trace(self._counter.total)
            workshop = self._workshop
            ran = [each for each in workshop.functions if each.name in recorder.variables]
            hooks = [
                name
                for name, own in workshop.plugin.functions.items()
                if any(each.function in functions_in(own) for each in ran)
            ]
            wanted = ran if self._variation.watch == "edits" else []
            edits = [edit for each in wanted for edit in self._edits(each, recorder)]
            workshop.lines_offered |= recorder.lines
            return Trace(recorder.total, hooks, edits, self._observer.origins)

    def _call(self, step: int) -> Reply:
        with self._counter if self._variation.max_lines else contextlib.nullcontext():
            return self._workshop.maker.reply(self._batch, self._batch.calls[step])

    def _watch(self) -> None:

        workshop = self._workshop
        if self._batch.seed is not None:
            workshop.lines_offered = set()
        hook = self._batch.hook.name.partition(".")[0]
        for editable in _within_reach(workshop, hook) if self._variation.watch != "lines" else ():
            self._undo.callback(setattr, editable.function, "__code__", editable.function.__code__)
            with contextlib.suppress(*_NOT_PYTHON):
                self._observer.watch(editable)
        max_lines, functions = self._variation.max_lines, workshop.functions
        self._counter = LineRecorder(workshop.root, max_lines, self._observer, functions)

    def _edits(self, editable: Editable, recorder: LineRecorder) -> Iterator[Edit]:
        workshop, file = self._workshop, editable.original.co_filename
        fresh = {line for f, line in recorder.lines - workshop.lines_offered if f == file}
        read = {
            getattr(node, "id", None) or f"self.{getattr(node, 'attr', '')}"
            for node in ast.walk(editable.tree)
            if isinstance(getattr(node, "ctx", None), ast.Load)
        }
        known = recorder.variables[editable.name].items()
        names = Variables(
            used={name: value for name, value in known if name in read},
            unused={name: value for name, value in known if name not in read and name != "_"},
        )
        for slot in slots(editable.tree):
            node = slot.get()
            if getattr(node, "lineno", 0) in fresh and len(workshop.edits) < _MAX_EDITS:
                for mend in mends(slot, self._observer.values, names):
                    yield Edit(len(workshop.edits), mend.rank, (file, mend.line, editable.name))
                    workshop.edits.append((editable, mend))


def _within_reach(workshop: Workshop, hook: str) -> list[Editable]:
    """The functions and methods that the hook names, and those that they name. It may call any if
    it is not itself a function of the submission's."""
    own = functions_in(workshop.plugin.functions.get(hook))
    found = [each for each in workshop.functions if each.function in own]
    for editable in found:  # grows as it goes
        names = {getattr(n, "id", None) or getattr(n, "attr", "") for n in ast.walk(editable.tree)}
        found += [f for f in workshop.functions if f not in found and names & {*f.name.split(".")}]
    return found or workshop.functions


def _place(node: ast.AST, line: int) -> None:
    """Gives a position to the nodes that an edit has made."""
    if node._attributes and not hasattr(node, "lineno"):
        vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    for child in ast.iter_child_nodes(node):
        _place(child, line)
