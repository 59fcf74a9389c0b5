"""How whole cases go for a plugin, in a form that can be stored and compared."""

import contextlib
from collections.abc import Iterator, Sequence

from grader.authoring.checks import Check
from grader.course.assignment import Assignment
from grader.diagnosis.answers import as_answer, digest, same
from grader.engine.cases import Answer, Case, NoValue
from grader.engine.replay import PluginFailure, failures
from grader.engine.transcript import Runner
from grader.model.errors import AuthorError, GraderError
from grader.sandbox.protocol import Reply
from grader.values import wire
from grader.values.scalars import Nothing

_STORED_BYTES = 8000
_STORED_ANSWERS = 30


class Outcomes:
    """Runs each case at most once. After one that ends the sandbox, it runs no more."""

    def __init__(self, assignment: Assignment, runner: Runner) -> None:
        self.assignment = assignment
        self.runner = runner
        self.has_stopped = False
        self._known: dict[tuple[str, int], tuple[Case, PluginFailure | None]] = {}

    def of(self, check: Check, case: Case) -> PluginFailure | None:
        """Its first failure on the case. Raises Stopped in place of waiting for a timeout again."""
        key = check.id, id(case)
        if key not in self._known:
            if self.has_stopped:
                raise Stopped
            failure = trial(self.assignment, check, case, self.runner)
            self.has_stopped = failure is not None and failure.error.ends_case
            self._known[key] = case, failure
        return self._known[key][1]

    def failures(self, check: Check, cases: list[Case]) -> Iterator[PluginFailure]:
        with contextlib.suppress(Stopped):
            yield from filter(None, (self.of(check, case) for case in cases))


class Stopped(GraderError):
    """An experiment cannot go on. As a GraderError it passes through a check's body."""


def tried(
    assignment: Assignment, check: Check, cases: Sequence[Case], runner: Runner
) -> Iterator[PluginFailure]:
    """The failures in an experiment. Edited code gives answers that no author has foreseen, so
    a check that raises on one ends only the experiment, and never the grading."""
    try:
        yield from failures(assignment, check, cases, runner)
    except AuthorError as error:
        raise Stopped from error


def trial(assignment: Assignment, check: Check, case: Case, runner: Runner) -> PluginFailure | None:
    return next(tried(assignment, check, [case], runner), None)


def answers_in(failure: PluginFailure) -> list[Answer]:
    """All that the hooks answered, and what the check made of it. What is large is digested."""
    made = failure.exchanges
    replies = [e.reply for e in made if e.reply.problem or not isinstance(e.hook.answer, Nothing)]
    if failure.wrong and not all(each.hook.is_stateless for each in made):
        with contextlib.suppress(wire.UnusableError):  # such as how often a function was called
            replies.append(Reply(wire.encode(failure.wrong.actual)))
    answers = [as_answer(reply, _STORED_BYTES) for reply in replies]
    if len(answers) > _STORED_ANSWERS:  # such as the runs of a sampler
        return [NoValue(digest(answers[-_STORED_ANSWERS:]))]
    return answers


def goes_as(failure: PluginFailure | None, predicted: list[Answer] | None) -> bool:
    if failure is None or predicted is None:
        return failure is None and predicted is None
    answers = answers_in(failure)
    return len(answers) == len(predicted) and all(map(same, answers, predicted))
