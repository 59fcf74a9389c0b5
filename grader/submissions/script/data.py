"""A script's data sets with their recorded answers, as they are stored with the other cases."""

import msgspec
from msgspec import Struct

from grader.authoring.declaring import Hooks
from grader.authoring.draw import Inputs
from grader.authoring.scripts import Script
from grader.course.assignment import Assignment, describe_bug
from grader.engine.cases import read_only
from grader.model.errors import AuthorError
from grader.submissions.script.finding import declared_script
from grader.submissions.script.inputs import draw_inputs
from grader.submissions.script.mistaken import answers_under, hooks_with, script_mistakes
from grader.values import wire


class ScriptCase(Struct, frozen=True):
    inputs: bytes
    answers: bytes
    mistaken: dict[int, bytes]
    """The answers that each mistake changes, by its number. One that fails here is left out."""


class ScriptData(Struct, frozen=True):
    cases: dict[str, list[ScriptCase]]
    """By the data set's description. The retries follow the first."""
    diagnoses: list[str]
    """By the mistake's number."""


def draw_script(assignment: Assignment, seed: int, diagnose: bool = True) -> bytes:
    """The encoded ScriptData, or nothing if the assignment takes no script."""
    if not (script := declared_script(assignment)):
        return b""
    reference = hooks_with(assignment)
    mistakes = script_mistakes(assignment, script) if diagnose else []
    suspects = [hooks_with(assignment, mistake) for mistake in mistakes]
    cases: dict[str, list[ScriptCase]] = {}
    for data in dict.fromkeys([*script.graded_data, *(each.data for each in script.advice)]):
        if data.description in cases:
            raise AuthorError(f"Two data sets of {script.name} are {data.description!r}.")
        drawn = draw_inputs(
            data, reference, f"{seed} {assignment.id} {script.name} {data.description}"
        )
        cases[data.description] = [
            _record(script, inputs, reference, [] if attempt or data.extreme else suspects)
            for attempt, inputs in enumerate(drawn)
        ]
    return msgspec.msgpack.encode(ScriptData(cases, [each.diagnosis for each in mistakes]))


def _record(script: Script, drawn: Inputs, reference: Hooks, suspects: list[Hooks]) -> ScriptCase:
    encoded = wire.encode(drawn)
    inputs = read_only(wire.decode(encoded))
    try:
        right = script.answers(reference, inputs)
    except Exception as error:
        raise AuthorError(f"The answers of {script.name} failed: {describe_bug(error)}") from error
    mistaken = {}
    for number, hooks in enumerate(suspects if right else []):
        if (answers := answers_under(hooks, script, inputs)) is not None:
            changed = {n: x for n, x in answers.items() if wire.encode(x) != wire.encode(right[n])}
            mistaken[number] = wire.encode(changed)
    return ScriptCase(encoded, wire.encode(right), mistaken)
