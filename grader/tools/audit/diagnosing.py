"""What a student who made a known mistake would be told."""

from collections.abc import Mapping

from grader.authoring.checks import Check
from grader.course.assignment import Assignment
from grader.diagnosis.answers import as_answer
from grader.diagnosis.matching import diagnose
from grader.engine.cases import Book
from grader.engine.local import LocalPlugin
from grader.engine.replay import PluginFailure
from grader.submissions.plugin.explaining import hint


def told(
    assignment: Assignment,
    book: Book,
    hook: str,
    own_diagnosis: str,
    plugin: LocalPlugin,
    failed: Mapping[Check, PluginFailure],
) -> list[str]:
    """Its own diagnosis if it gets that, or one that is sure to be true of it. Otherwise what it
    gets in its place: another mistake's diagnosis, or nothing."""
    if probes := book.probes.get(hook):
        answers = [as_answer(plugin.answer(hook, call)) for call in probes.calls]
        finding = diagnose(assignment.hooks[hook], probes, answers)
        if finding.diagnosis:
            return [finding.diagnosis if finding.catalogued else own_diagnosis]
    is_named = any(
        (failure.wrong and failure.wrong.diagnosis) or hint(assignment, check, book, plugin)
        for check, failure in failed.items()
    )
    return [own_diagnosis] * is_named
