"""Run one check on its stored cases. The verdict comes from here and nowhere else."""

import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from grader.authoring.checks import Check
from grader.authoring.expect import WrongAnswer
from grader.authoring.hooks import Hook, Hooks
from grader.course.assignment import Assignment, describe_bug
from grader.engine.cases import Case
from grader.engine.running import run_body
from grader.model.errors import AuthorError, GraderError
from grader.sandbox.protocol import Problem, Reply
from grader.submissions.plugin.sandboxed import HaltedError
from grader.values import wire


class Runner(Protocol):
    def run(self, hook: str, calls: list[bytes]) -> list[Reply]:
        """Replies to the first of the calls. May raise HaltedError."""


class Exchange(Struct, frozen=True):
    hook: Hook
    call: bytes
    reply: Reply


class Failure(NamedTuple):
    case: Case
    exchanges: list[Exchange]
    """The case's calls so far. The last is the one to show."""
    problem: Problem
    wrong: WrongAnswer | None
    """Set if there was an answer to find fault with."""


class NoAnswerError(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Student:
    """The backend of `Hooks` for a plugin under test. It keeps the calls that it makes."""

    def __init__(self, runner: Runner) -> None:
        self.exchanges: list[Exchange] = []
        self._runner = runner

    def call(self, hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
        """Raises NoAnswerError, or WrongAnswer for one that breaks the hookspec."""
        answers = []
        try:
            for arguments, exchange in zip(calls, self._exchange(hook, calls), strict=True):
                self.exchanges.append(exchange)
                if exchange.reply.problem:
                    raise NoAnswerError(exchange.reply.problem)
                answers.append(hook.conform(wire.decode(exchange.reply.value), arguments))
        except wire.UnusableError as error:
            raise NoAnswerError(Problem("failed", f"{hook.name} returned {error}.")) from None
        return answers

    def _exchange(self, hook: Hook, calls: list[Sequence[Any]]) -> Iterator[Exchange]:
        return exchanges(self._runner, hook, [wire.encode(arguments) for arguments in calls])


def exchanges(runner: Runner, hook: Hook, calls: list[bytes]) -> Iterator[Exchange]:
    """Lazily, so that the calls after a problem are made only if they are wanted.

    If the sandbox dies, the call that it died in comes next, out of turn, and is the last.
    """
    done = 0
    while done < len(calls):
        try:
            replies = runner.run(hook.name, calls[done:])
        except HaltedError as halted:
            yield Exchange(hook, halted.call, halted.reply)
            return
        for reply in replies:
            yield Exchange(hook, calls[done], reply)
            done += 1


class _Replay(Student):
    """Sends the openings of all cases as one batch, and later calls as the check makes them."""

    def __init__(self, runner: Runner, cases: list[Case]) -> None:
        super().__init__(runner)
        self._cases = cases
        self._batches: dict[str, Iterator[Exchange]] = {}
        self._opening: Iterator[Exchange] = iter(())
        self._answers: deque[Any] = deque()

    def begin(self, case: Case, hook: Hook) -> bool:
        """Whether the case needs judging: not if the replies are the reference's, bit for bit."""
        self.exchanges = []
        if hook.name not in self._batches:
            calls = [c for x in self._cases if x.opening_hook == hook.name for c in x.opening]
            self._batches[hook.name] = exchanges(self._runner, hook, calls)
        batch, seen = self._batches[hook.name], []
        for right in case.passing:
            seen.append(next(batch))
            if seen[-1].reply.problem or seen[-1].reply.value != right:
                break
        else:
            if case.passing:
                return False
        self._opening = itertools.chain(seen, batch)
        self._answers = deque(case.decoded[1])
        return True

    def recorded(self, hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
        if self.exchanges:
            raise RuntimeError("a check must call `reference` before `student`")
        return [hook.pack(self._answers.popleft()) for _ in calls]

    def _exchange(self, hook: Hook, calls: list[Sequence[Any]]) -> Iterator[Exchange]:
        if self.exchanges:
            return super()._exchange(hook, calls)
        return itertools.islice(self._opening, len(calls))


def replay(
    assignment: Assignment, check: Check, cases: list[Case], runner: Runner
) -> Failure | None:
    """The first case that fails, if any does."""
    backend = _Replay(runner, cases)
    sides = {
        "student": Hooks([assignment.hooks[name] for name in check.hooks], backend.call),
        "reference": Hooks(assignment.hooks.values(), backend.recorded),
    }
    for case in cases:
        try:
            if backend.begin(case, assignment.hooks[case.opening_hook]):
                run_body(check, case.decoded[0] | sides, case.small)
        except WrongAnswer as wrong:
            return Failure(case, backend.exchanges, Problem("failed", wrong.message), wrong)
        except NoAnswerError as error:
            return Failure(case, backend.exchanges, error.problem, None)
        except GraderError:
            raise
        except Exception as error:
            raise AuthorError(f"The check {check.id} raised {describe_bug(error)}") from error
    return None
