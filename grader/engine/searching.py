"""Try fresh Hypothesis examples on the checks that need no reference, as a student kit can."""

import secrets
from contextlib import suppress
from functools import partial

from grader.authoring.checks import Check
from grader.course.assignment import Assignment
from grader.engine.cases import Case
from grader.engine.drawing import CaseSource, simplicity
from grader.engine.shrinking import NeedsReference, without_reference


def fresh_cases(assignment: Assignment, check: Check, count: int) -> list[Case]:
    """Up to `count`, spread over the check's groups. None if they would take the reference."""
    if "reference" in check.parameters or check.hidden:
        return []
    sources: list[CaseSource] = []
    cases: list[Case] = []
    for index, group in enumerate(check.groups):
        source = CaseSource.of(check, index, partial(without_reference, assignment))
        with suppress(NeedsReference):
            sources += [source] * bool(group.strategy and source.draw("", 1))
    for number, source in enumerate(sources):
        if share := (count - len(cases)) // (len(sources) - number):
            with suppress(NeedsReference):
                cases += source.draw(secrets.token_hex(), share)
    return sorted(cases, key=simplicity)
