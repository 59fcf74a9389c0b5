"""A script's data sets with their recorded answers, as the Book stores them."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from grader.authoring.direct import direct_hooks
from grader.authoring.draw import Inputs
from grader.authoring.hooks import Hooks
from grader.authoring.scripts import Script
from grader.course.assignment import Assignment, describe_bug
from grader.course.solutions import known_mistakes, reference_functions
from grader.diagnosis.answers import close
from grader.engine.cases import read_only
from grader.model.errors import AuthorError, UsageError
from grader.model.failures import WrongAnswer
from grader.submissions.script.finding import declared_script
from grader.values import wire
from grader.values.hooks import Hook


class ScriptCase(Struct, frozen=True):
    inputs: bytes
    answers: bytes
    mistaken: dict[int, bytes]
    """By the mistake's number, the answers that it changes. One that gives none is left out."""


class ScriptData(Struct, frozen=True):
    cases: dict[str, list[ScriptCase]]
    """By the data set's description. The retries follow the first."""
    diagnoses: list[str]
    """By the mistake's number."""


def right_hooks(assignment: Assignment) -> Hooks:
    return _hooks(assignment, reference_functions(assignment))


def _hooks(assignment: Assignment, functions: Mapping[str, Callable[..., Any]]) -> Hooks:
    """Checks pass on numbers that a script wrote, so those are to blame if there is no answer."""
    direct = direct_hooks(assignment.hooks.values(), functions)

    def call(hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
        try:
            return list(getattr(direct, hook.name).many(calls))
        except UsageError as error:
            raise WrongAnswer(f"No step can be taken from your numbers: {error}") from error

    return Hooks(assignment.hooks, call)


def mistaken_hooks(assignment: Assignment, script: Script) -> Iterator[tuple[str, Hooks]]:
    """For each mistake, its diagnosis and the reference with that one hook replaced."""
    right = reference_functions(assignment)
    for mistake in known_mistakes(assignment) + known_mistakes(assignment, ("script_mistakes.py",)):
        if mistake.hook in script.hooks and mistake.diagnosis:
            functions = right | {mistake.hook: mistake.function}
            yield mistake.diagnosis, _hooks(assignment, functions)


def draw_script(assignment: Assignment, seed: int, diagnose: bool = True) -> bytes:
    """The Book's `script`."""
    from grader.engine.drawing import Source  # imports Hypothesis

    if not (script := declared_script(assignment)):
        return b""
    reference, drawn = right_hooks(assignment), {}
    for data in [*script.graded_data, *(advice.data for advice in script.advice)]:
        source = Source(data, 0, None, f"the data set {data.description!r}", lambda: reference)
        cases = source.draw(f"{seed} {assignment.id} {script.name} {data.description}")
        drawn[data.description] = [wire.encode(case.values()) for case in cases]
    return msgspec.msgpack.encode(_record(assignment, script, drawn, diagnose))


def _record(
    assignment: Assignment, script: Script, drawn: dict[str, list[bytes]], diagnose: bool
) -> ScriptData:
    """`drawn` holds the inputs of each data set and its retries."""
    reference = right_hooks(assignment)
    suspects = list(mistaken_hooks(assignment, script)) if diagnose else []
    graded = {data.description for data in script.graded_data}

    def record(description: str, encoded: bytes) -> ScriptCase:
        inputs = read_only(wire.decode(encoded))
        try:
            answers = script.answers(reference, inputs)
        except Exception as error:
            message = f"The answers of {script.name} failed: {describe_bug(error)}"
            raise AuthorError(message) from error
        mistaken = {}
        for number, (_, hooks) in enumerate(suspects if description in graded else []):
            if (changed := _changed_answers(script, hooks, inputs, answers)) is not None:
                mistaken[number] = wire.encode(changed)
        return ScriptCase(encoded, wire.encode(answers), mistaken)

    cases = {name: [record(name, each) for each in inputs] for name, inputs in drawn.items()}
    return ScriptData(cases, [diagnosis for diagnosis, _ in suspects])


def _changed_answers(script: Script, hooks: Hooks, inputs: Inputs, right: Inputs) -> Inputs | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            answers = script.answers(hooks, inputs)
    except Exception:  # a mistake may do anything
        return None
    return {name: value for name, value in answers.items() if not close(value, right[name])}
