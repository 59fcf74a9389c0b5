"""The audit's measurements. Each function is one task for a worker process."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from grader.authoring.mistakes import Mistake
from grader.course.assignment import Assignment
from grader.course.discovery import find_assignment
from grader.course.solutions import known_mistakes, reference_functions, right_plugins
from grader.course.starter import starter
from grader.diagnosis.answers import as_answer
from grader.diagnosis.matching import diagnose
from grader.engine.cases import Book
from grader.engine.drawing import draw_book
from grader.engine.grading import verdict
from grader.engine.local import LocalPlugin
from grader.engine.replay import Failure, replay
from grader.engine.store import PUBLIC_SEED, public_book
from grader.sandbox.launcher import Launcher
from grader.sandbox.limits import Limits
from grader.submissions.files import Submission
from grader.submissions.plugin.explaining import hint
from grader.submissions.plugin.sandboxed import SandboxedPlugin
from grader.tools.audit.mutations import Mutant
from grader.tools.audit.nonsense import nonsense

_MUTANT_LIMITS = Limits(call_seconds=0.5)


class SeedTrial(NamedTuple):
    seed: int
    false_failures: list[str]
    starter_score: int
    caught_by: dict[str, list[str]]
    """The checks that catch each known mistake."""
    slowest: tuple[float, str]
    """The most time that a right plugin took in one check, and where."""


class CatalogueTrial(NamedTuple):
    undiagnosed: list[str]
    misdiagnosed: list[str]
    nonsense_passed: list[str]


@cache
def _launcher() -> Launcher:
    """One for each worker. Its zygote cleans up when the worker ends."""
    return Launcher()


def try_seed(assignment_id: str, seed: int) -> SeedTrial:
    assignment = find_assignment(assignment_id)
    is_public = seed == PUBLIC_SEED
    book = public_book(assignment) if is_public else draw_book(assignment, seed, probes=False)
    false_failures, times = [], []
    for name, submission in right_plugins(assignment).items():
        plugin = SandboxedPlugin(submission, assignment, _launcher())
        for check in assignment.checks:
            before = plugin.seconds
            if found := verdict(assignment, check, book, plugin):
                message = (found.problem if isinstance(found, Failure) else found).message
                false_failures.append(f"{name} fails {check.id} on seed {seed}: {message}")
            times.append((plugin.seconds - before, f"{name} in {check.id}"))

    untouched = Submission("starter.py", {"starter.py": starter(assignment).encode()})
    plugin = SandboxedPlugin(untouched, assignment, _launcher())
    score = sum(c.points for c in assignment.checks if not verdict(assignment, c, book, plugin))
    plugin.close()
    caught_by = {
        _label(mistake): list(_failures(assignment, book, mistake.hook, mistake.function))
        for mistake in known_mistakes(assignment)
    }
    return SeedTrial(seed, false_failures, score, caught_by, max(times))


def try_catalogue(assignment_id: str) -> CatalogueTrial:
    assignment = find_assignment(assignment_id)
    book = public_book(assignment)
    trial = CatalogueTrial([], [], [])
    for mistake in known_mistakes(assignment):
        probes = book.probes[mistake.hook]
        plugin = LocalPlugin(assignment, {mistake.hook: mistake.function})
        answers = [as_answer(plugin.answer(mistake.hook, call)) for call in probes.calls]
        finding = diagnose(assignment.hooks[mistake.hook], probes, answers)
        if finding.catalogued and finding.diagnosis != mistake.diagnosis:
            trial.misdiagnosed.append(_label(mistake))
        elif not (finding.diagnosis or _named_by_a_check(assignment, book, mistake)):
            trial.undiagnosed.append(_label(mistake))
    for name, right in reference_functions(assignment).items():
        for label, function in nonsense(assignment.hooks[name], right).items():
            if not _failures(assignment, book, name, function):
                trial.nonsense_passed.append(label)
    return trial


def try_mutants(assignment_id: str, mutants: list[Mutant]) -> dict[str, str | None]:
    """The first check that catches each mutant, or None for a survivor."""
    assignment = find_assignment(assignment_id)
    book = public_book(assignment)
    killers = {}
    for mutant in mutants:
        plugin = SandboxedPlugin(mutant.submission, assignment, _launcher(), _MUTANT_LIMITS)
        checks = sorted(assignment.checks, key=lambda check: mutant.function not in check.hooks)
        failed = (check.id for check in checks if verdict(assignment, check, book, plugin))
        killers[mutant.key] = next(failed, None)
        plugin.close()
    return killers


def _label(mistake: Mistake) -> str:
    return f"{mistake.hook}: {mistake.name}"


def _named_by_a_check(assignment: Assignment, book: Book, mistake: Mistake) -> bool:
    """By the check's own diagnosis, or by the hint of the groups of cases that fail."""
    failures = _failures(assignment, book, mistake.hook, mistake.function)
    if any(failure.wrong and failure.wrong.diagnosis for failure in failures.values()):
        return True
    functions = reference_functions(assignment) | {mistake.hook: mistake.function}
    plugin = LocalPlugin(assignment, functions)
    return any(hint(assignment, c, book, plugin) for c in assignment.checks if c.id in failures)


def _failures(
    assignment: Assignment, book: Book, hook: str, function: Callable[..., Any]
) -> dict[str, Failure]:
    """For the reference with one hook replaced. A check can call only the hooks that it declares,
    so no other check can be affected."""
    plugin = LocalPlugin(assignment, reference_functions(assignment) | {hook: function})
    checks = [check for check in assignment.checks if hook in check.hooks]
    found = {check.id: replay(assignment, check, book.cases[check.id], plugin) for check in checks}
    return {name: failure for name, failure in found.items() if failure}
