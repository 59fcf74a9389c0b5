"""Mistakes that show in which probes go wrong, whatever the wrong answers are."""

from grader.diagnosis.evidence import MIN_EVIDENCE
from grader.engine.cases import Probes
from grader.values import wire
from grader.values.hooks import Hook


def pattern(hook: Hook, probes: Probes, is_right: list[bool]) -> str | None:
    sizes = [hook.sizes(wire.decode(call)) for call in probes.calls]

    def only(names: list[str], right_at_one: bool) -> str | None:
        """The one size whose being 1 or not tells the right probes from the wrong."""
        found = [n for n in names if [(s[n] == 1) == right_at_one for s in sizes] == is_right]
        at_one = is_right.count(right_at_one)
        enough = at_one >= 2 and len(is_right) - at_one >= MIN_EVIDENCE
        return found[0] if len(found) == 1 and enough else None

    axes = list(dict.fromkeys(axis for value in hook.inputs for axis in value.axes))
    if axis := only(axes, right_at_one=False):
        return (
            f"Your hook is right except when {axis} is 1. Some numpy functions drop an axis of "
            "length 1, and broadcasting stretches one."
        )
    if count := only([value.name for value in hook.inputs if value.type is int], right_at_one=True):
        return (
            f"Your hook is right only when `{count}` is 1. So the first pass works, and something "
            "is not carried over, or not reset, for the next."
        )
    return None
