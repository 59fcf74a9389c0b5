"""Run one check on stored cases, with a plugin as `student` and the record as `reference`."""

import itertools
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from grader.authoring.checks import Check, Portion
from grader.authoring.declaring import Hooks
from grader.course.assignment import Assignment
from grader.engine.body import run_body
from grader.engine.cases import Case, CaseSet, text_checksum
from grader.engine.transcript import Exchange, NoAnswer, Runner, Transcript, exchanges
from grader.model.errors import AuthorError
from grader.model.failures import CheckFailed, WrongAnswer
from grader.sandbox.protocol import Problem
from grader.values import wire
from grader.values.hooks import Hook


class PluginFailure(NamedTuple):
    """A plugin's failure on one case."""

    error: CheckFailed
    case: Case | None = None
    """None if a hook could not be called at all."""
    exchanges: Sequence[Exchange] = ()
    """The case's calls so far. The last is the one to show."""

    @property
    def wrong(self) -> WrongAnswer | None:
        """Set if there was an answer to find fault with."""
        return self.error if isinstance(self.error, WrongAnswer) else None

    @property
    def problem(self) -> Problem:
        if isinstance(self.error, NoAnswer):
            return self.error.problem
        return Problem("failed", self.wrong.message if self.wrong else "")


class _Recorded:
    """The backend of `reference`: it gives the stored answers, in order."""

    def __init__(self, check: Check, case: Case, student: Transcript) -> None:
        self._check = check
        self._answers = iter(case.answers)
        self._asked = iter(case.asked)
        self._student = student

    def call(self, hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
        stored = list(itertools.islice(self._answers, len(calls)))
        checksum = next(self._asked, None)
        is_other_text = checksum is not None and checksum != text_checksum(calls)
        if len(stored) < len(calls) or is_other_text or self._student.exchanges:
            raise AuthorError(
                f"The check {self._check.id} calls `reference` otherwise than when its cases "
                "were stored. It must make the same calls on every run, all before `student`. "
                "Sort any set that it loops over: the order differs from run to run."
            )
        pairs = zip(stored, calls, strict=True)
        return [hook.conform(wire.decode(each), arguments, self.call) for each, arguments in pairs]


def failures(
    assignment: Assignment, check: Check, cases: Sequence[Case], runner: Runner
) -> Iterator[PluginFailure]:
    """Lazily, in the order of the cases."""
    own = {name: assignment.hooks[name] for name in check.hooks}
    seed = zlib.crc32(check.id.encode())
    for number, (case, ahead) in enumerate(_with_first_replies(own, cases, runner, seed)):
        replies = tuple([each.reply.value for each in ahead])
        if replies in case.passed_on:
            continue
        student = Transcript(runner, seed + number, ahead, lenient=True)
        reference = Hooks(assignment.hooks, _Recorded(check, case, student).call)
        values = case.values() | {"student": Hooks(own, student.call), "reference": reference}
        describe = partial(_failure, case, student)
        found = run_body(check, values, describe, case.small, student.has_loose_answers)
        if ahead and not found and student.exchanges == ahead:
            case.note_pass(replies)
        yield from found


def _failure(case: Case, student: Transcript, error: CheckFailed) -> PluginFailure:
    return PluginFailure(error, case, list(student.exchanges))


def replay(
    assignment: Assignment, check: Check, cases: Sequence[Case], runner: Runner
) -> PluginFailure | None:
    """The first failure, if there is any."""
    return next(failures(assignment, check, cases, runner), None)


def cases_of(case_set: CaseSet, check: Check, portion: Portion) -> list[Case]:
    if check.id not in case_set.cases:
        raise AuthorError(f"The stored cases of {case_set.assignment} lack the check {check.id}.")
    return [case for case in case_set.cases[check.id] if case.group in portion.groups]


def _with_first_replies(
    hooks: dict[str, Hook], cases: Sequence[Case], runner: Runner, seed: int
) -> Iterator[tuple[Case, list[Exchange]]]:
    """Each case with its first calls already made, in as few trips to the sandbox as can be."""
    streams: dict[str, Iterator[Exchange]] = {}
    for number, case in enumerate(cases):
        name, made = case.first_hook, []
        if name and name not in streams:
            calls = [
                c for each in cases[number:] if each.first_hook == name for c in each.first_calls
            ]
            streams[name] = exchanges(runner, hooks[name], calls, seed)
        for _ in case.first_calls:
            made.append(next(streams[name]))
            if made[-1].reply.problem:
                del streams[name]
                break
        yield case, made
