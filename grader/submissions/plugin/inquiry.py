"""All the experiments on one wrong hook: its mistakes, its condition and its lines."""

import contextlib
import itertools
from collections.abc import Collection, Mapping
from functools import cached_property

from grader.authoring.checks import Check
from grader.diagnosis.conditions import condition
from grader.diagnosis.examining import Examination
from grader.diagnosis.outcomes import Stopped, trial
from grader.engine.replay import PluginFailure
from grader.model.result import Notice
from grader.submissions.plugin.origins import origin
from grader.submissions.plugin.repairing import LIGHT_BYTES, Repair, Repairer
from grader.submissions.plugin.varying import Budget, Varied

ANSWERED = ("failed", "error")
"""Statuses after which calling the hook again is cheap."""
_SEARCH_CALLS = 2000
_MAX_RIVALS = 2
_OTHER_CASES = 6
_SEARCHES = 2
"""For one hook: the second is for a failure that the first one's edit leaves."""


class Inquiry:
    def __init__(
        self,
        examination: Examination,
        runner: Varied,
        failed: Mapping[Check, PluginFailure],
        others: Collection[str],
        budget: Budget,
    ) -> None:
        """`failed` has the first failure of each of its checks. `others` names the hooks that are
        judged by checks of their own. `budget` is shared with the other hooks."""
        self.examination = examination
        self.name = examination.hook.name
        self._assignment = examination.outcomes.assignment
        self._runner = runner
        self._failed = failed
        self._others = others
        self._budget = budget
        self._repairs: list[Repair | None] = []

    @property
    def is_wrong_throughout(self) -> bool:
        """Whether it is wrong on most ordinary inputs, or cannot be called."""
        return bool(self._runner.plugin.unusable(self.name)) or self.examination.wrong_share > 0.5

    @cached_property
    def when(self) -> str | None:
        plugin = self._runner.plugin
        if plugin.hook_seconds > plugin.sandbox.limits.call_seconds / 2:
            return None  # running every case again would take up the time for all explanations
        return condition(self.examination, list(self._failed))

    def lines(self, check: Check, failure: PluginFailure) -> tuple[Notice | None, list[Notice]]:
        """The line to look at, and any others, each with what was seen there."""
        repair = self.repair(check, failure)
        stored = self.examination.case_set.cases[check.id]
        light = [case for case in reversed(stored) if case.size <= LIGHT_BYTES][:_OTHER_CASES]
        others_failing = self.examination.outcomes.failures(check, light)
        seen = origin(self._assignment, check, failure, self._runner, others_failing)
        seen = self._in_own_code(failure) or seen
        frames = self._runner.plugin.frames([*repair.places, *repair.rivals] if repair else [])
        if not (repair and frames) or len(repair.rivals) > _MAX_RIVALS:
            return seen, []
        first, *others = frames
        effect = f"makes {repair.passed} cases pass" if repair.passed > 1 else "makes the case pass"
        effect += ", though something else still fails." if repair.left else ", and none fail."
        if repair.rivals:
            either = f"One small change, either to this line or to one below, {effect}"
            return seen, [Notice(either, first), *(Notice("Or to this one.", f) for f in others)]
        words = f"One small change to this line {effect}"
        if len(repair.runner.variation.edits) > len(self._runner.variation.edits) + 1:
            words = f"There seem to be two slips. Mending both {effect}"
            if others and self._second_suffices(repair, check, failure):
                first, others = others[0], [first]
        further = [Notice("The other slip is here.", frame) for frame in others]
        if seen and seen.location == first:
            return Notice(f"{seen.message} {words}", first), further
        return Notice(words, first), further + ([seen] if seen else [])

    def _second_suffices(self, repair: Repair, check: Check, failure: PluginFailure) -> bool:
        """Whether this failure comes from the second of two slips alone."""
        *earlier, _, second = repair.runner.variation.edits
        alone = repair._replace(runner=repair.runner.but(edits=(*earlier, second)))
        with contextlib.suppress(Stopped):
            return self._mends(alone, check, failure)
        return False

    def _in_own_code(self, failure: PluginFailure) -> Notice | None:
        """An exception inside another hook comes from what this one passed to it."""
        frames = self._runner.plugin.frames(failure.problem.frames)
        for caller, callee in itertools.pairwise(
            frames if failure.problem.status == "error" else []
        ):
            if callee.function in self._others:
                return Notice(f"This call makes {callee.function} raise the exception.", caller)
        return None

    def have_one_cause(self, check: Check, first: PluginFailure, second: PluginFailure) -> bool:
        """Whether an edit that mends the first is known to mend the second."""
        repair = self.repair(check, first)
        with contextlib.suppress(Stopped):
            return bool(
                repair and not second.error.ends_case and self._mends(repair, check, second)
            )
        return False

    def mended_hook(self, check: Check, failure: PluginFailure) -> str | None:
        """Of a check's several hooks, the one in which an edit mends the failure."""
        repair = self.repair(check, failure)
        places = [*repair.places, *repair.rivals] if repair else []
        names = {function.partition(".")[0] for _, _, function in places}
        return names.pop() if len(names) == 1 and names <= set(check.hooks) else None

    def repair(self, check: Check, failure: PluginFailure) -> Repair | None:
        """Edits with which this failure's case passes."""
        if failure.problem.status not in ANSWERED or failure.error.ends_case:
            return None
        with contextlib.suppress(Stopped):
            for number in range(_SEARCHES):
                if number == len(self._repairs):
                    self._repairs.append(self._search(check, failure))
                repair = self._repairs[number]
                if not repair or self._mends(repair, check, failure):
                    return repair
        return None

    def _mends(self, repair: Repair, check: Check, failure: PluginFailure) -> bool:
        again = failure.case and trial(self._assignment, check, failure.case, repair.runner)
        return not again or again.error.part not in (None, failure.error.part)

    def _search(self, check: Check, failure: PluginFailure) -> Repair | None:
        if not self._repairs:
            stored = sorted(self._failed.items(), key=lambda each: each[0] is not check)
            check, failure = min([*stored, (check, failure)], key=_cost_of_search)
        budget = Budget(min(_SEARCH_CALLS / (1 + len(self._repairs)), self._budget.calls))
        allowed = budget.calls
        if allowed <= 0 or not failure.case:
            return None
        repair = Repairer(self.examination, check, failure, self._runner, self._others).search(
            budget
        )
        self._budget.calls -= allowed - budget.calls
        return repair


def _cost_of_search(candidate: tuple[Check, PluginFailure]) -> tuple[int, ...]:
    """An edge may fail for a reason of its own, and one call is quicker to try than several."""
    check, failure = candidate
    if not failure.case or failure.error.ends_case or failure.problem.status not in ANSWERED:
        return (True,)
    is_edge = bool(check.groups[failure.case.group].edge)
    return False, is_edge, len(failure.exchanges).bit_length(), failure.case.size > LIGHT_BYTES
