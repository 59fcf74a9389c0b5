"""What a student who made a known mistake would be told."""

from collections.abc import Mapping

from grader.authoring.checks import Check
from grader.course.assignment import Assignment
from grader.diagnosis.examining import Examination
from grader.engine.cases import CaseSet
from grader.engine.local import LocalPlugin
from grader.engine.replay import PluginFailure


def told(
    assignment: Assignment,
    case_set: CaseSet,
    hook: str,
    own_diagnosis: str,
    plugin: LocalPlugin,
    failed: Mapping[Check, PluginFailure],
) -> list[str]:
    """Its own diagnosis if it gets that, or one that is sure to be true of it. Otherwise what it
    gets in its place: another mistake's diagnosis, or nothing."""
    shown = {check: failure for check, failure in failed.items() if not check.hidden}
    if not shown:
        return [own_diagnosis]  # a hidden check tells nobody anything
    examination = Examination(assignment, case_set, hook, plugin)
    words = [w for check in shown for w, _ in examination.diagnoses(check, shown[check])]
    words += filter(None, [] if words else map(examination.guess, shown))
    others = {each.diagnosis for each in case_set.probes[hook].suspects if each.catalogued}
    return [each if each in others else own_diagnosis for each in dict.fromkeys(words)]
