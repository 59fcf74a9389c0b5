"""Find the line of a slip: try small edits of the student's own code until one makes it pass."""

import contextlib
import itertools
import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.authoring.checks import Check
from grader.diagnosis.examining import Examination
from grader.diagnosis.outcomes import Stopped, answers_in, goes_as, trial, tried
from grader.engine.cases import LARGE_BYTES, Case
from grader.engine.replay import PluginFailure
from grader.engine.transcript import HaltedError
from grader.sandbox.calls import CallBack
from grader.sandbox.channel import RawFrame
from grader.sandbox.protocol import Batch, Edit, Reply
from grader.submissions.plugin.origins import traces_of
from grader.submissions.plugin.varying import Budget, Varied

_SECOND_EDIT_CALLS = 500
_FIRST_EDITS = 2
"""How many edits that help without mending are each tried with a second."""
_EDITS_PER_TRIP = 24
_LEAST_LINES = 500
_MAX_LINES = 30_000
LIGHT_BYTES = 3000
_MAX_CASE_CALLS = 100
_CONFIRMING_CALLS = 500
_CONFIRMING_CASES = 4


class Repair(NamedTuple):
    places: list[RawFrame]
    """One for each edit."""
    runner: Varied
    """The plugin with the edits made."""
    passed: int
    """How many cases it was confirmed on."""
    left: int
    """How many others fail, with the edits and without, for some other reason."""
    rivals: list[RawFrame] = []  # noqa: RUF012
    """Other lines where as likely an edit does as well."""


class Repairer:
    """Searches for edits that mend one failure of a hook, and make nothing else fail."""

    def __init__(
        self,
        examination: Examination,
        check: Check,
        failure: PluginFailure,
        runner: Varied,
        others: Collection[str],
    ) -> None:
        """`others` names the hooks that have checks of their own. No edit touches those."""
        assert failure.case
        self._examination = examination
        self._assignment = examination.outcomes.assignment
        self._check = check
        self._case = failure.case
        self._failure = failure
        self._runner = runner.but(Budget(math.inf), max_lines=_MAX_LINES)
        self._others = others
        self._hard: list[tuple[Check, Case]] = []
        """Cases that have undone an earlier edit. They are tried first."""
        self._helping: list[Edit] = []

    def search(self, budget: Budget, may_add_second: bool = True) -> Repair | None:
        found: list[Repair] = []
        with contextlib.suppress(Stopped, HaltedError):
            edits, lines = self._survey()
            screen = self._runner.but(budget, max_lines=min(_LEAST_LINES + 5 * lines, _MAX_LINES))
            for _, alike in itertools.groupby(edits, key=lambda edit: edit.rank):
                for edit in self._passing(list(alike), screen):
                    if not any(r.places == [edit.place] and not r.left for r in found):
                        allowance = Budget(2 * _CONFIRMING_CALLS)
                        with contextlib.suppress(Stopped):
                            found += filter(None, [self._confirmed(edit, allowance)])
                        budget.calls -= 2 * _CONFIRMING_CALLS - allowance.calls
                if found:
                    break
        if not found and may_add_second:
            budget.calls -= _SECOND_EDIT_CALLS * len(self._first_edits())
            with contextlib.suppress(Stopped):
                return next(filter(None, map(self._with_second, self._first_edits())), None)
        fewest = min((each.left for each in found), default=0)
        best = list({each.places[0]: each for each in found if each.left == fewest}.values())
        return best[0]._replace(rivals=[each.places[0] for each in best[1:]]) if best else None

    def _survey(self) -> tuple[list[Edit], int]:
        """The edits of the lines that the failing case runs, and how many lines that takes."""
        if self._case.size > LARGE_BYTES or len(self._failure.exchanges) > _MAX_CASE_CALLS:
            raise Stopped
        watching = self._runner.but(watch="edits")
        traces = traces_of(self._assignment, self._check, self._failure, watching)
        edits = [edit for trace in traces for edit in trace.edits]
        own = [edit for edit in edits if edit.place[2].partition(".")[0] not in self._others]
        return sorted(own, key=lambda edit: edit.rank), max((t.lines for t in traces), default=0)

    def _passing(self, edits: list[Edit], runner: Varied) -> Iterator[Edit]:
        """Those with which the failing case passes, until the budget is spent."""
        *earlier, last = self._failure.exchanges
        is_only = not earlier and self._case.first_calls == [last.call]
        verdicts = {b"": False, last.reply.value: False}
        step = _EDITS_PER_TRIP if last.hook.is_stateless else 1
        for some in (edits[start : start + step] for start in range(0, len(edits), step)):
            if not last.hook.is_stateless:
                yield from (edit for edit in some if self._passes(edit, runner))
                continue
            # One trip finds the edits after which the last call still answers, and with what.
            batch = Batch(last.hook.target, [last.call] * len(some), 0)
            replies = runner.but(in_turn=tuple(edit.number for edit in some)).run(batch)
            for edit, reply in zip(some, replies, strict=False):
                if is_only and reply.value and reply.value not in verdicts:
                    verdicts[reply.value] = self._passes(edit, runner, reply)
                if is_only or not reply.value:
                    yield from [edit] * verdicts[reply.value]
                elif self._may_matter(reply):
                    yield from [edit] * self._passes(edit, runner)

    def _may_matter(self, reply: Reply) -> bool:
        """An edit that leaves the last answer as it was can mend only a check that judges several
        answers at once, or that has rules."""
        last = self._failure.exchanges[-1].reply
        return reply.value != last.value or len(self._case.first_calls) != 1

    def _passes(self, edit: Edit, runner: Varied, first: Reply | None = None) -> bool:
        edited = _Primed(runner.with_edit(edit.number), first)
        try:
            failure = trial(self._assignment, self._check, self._case, edited)
        except Stopped:
            return False
        if failure and self._examination.is_nearer(failure, self._failure):
            self._helping.append(edit)
        return not failure

    def _confirmed(self, edit: Edit, allowance: Budget) -> Repair | None:
        """Tries it on the hook's other cases."""
        edited = self._runner.with_edit(edit.number).but(allowance)
        for check, case in self._hard:
            if trial(self._assignment, check, case, edited):
                return None
        passed = left = 0
        for check, cases in self._confirming():
            if allowance.calls < _CONFIRMING_CALLS and passed >= _CONFIRMING_CASES:
                break
            found = {id(f.case): f for f in reversed(list(self._failures(check, cases, edited)))}
            for case in cases:
                failure = found.get(id(case))
                if failure and failure.problem.kind == "OutOfLines" and passed >= _CONFIRMING_CASES:
                    break  # it may only be slow
                if failure and not self._is_another_fault(check, failure):
                    self._hard.insert(0, (check, case))
                    self._helping += [edit] * (passed >= _CONFIRMING_CASES)
                    return None
                passed, left = passed + (not failure), left + bool(failure)
        # Real numbers do not agree by chance. Anything else must hold on cases beyond the first.
        if passed < _CONFIRMING_CASES and not self._examination.hook.is_real:
            return None
        return Repair([edit.place], self._runner.with_edit(edit.number), passed, left)

    def _failures(self, check: Check, cases: list[Case], edited: Varied) -> Iterator[PluginFailure]:
        """Up to the first that settles the matter."""
        for failure in tried(self._assignment, check, cases, edited):
            yield failure
            if not self._is_another_fault(check, failure):
                return

    def _confirming(self) -> Iterator[tuple[Check, list[Case]]]:
        """The light cases, a few at a time: first those of the check that failed."""
        for check in dict.fromkeys([self._check, *self._examination.checks]):
            stored = self._examination.case_set.cases[check.id]
            light = [case for case in stored if case.size <= max(LIGHT_BYTES, self._case.size)]
            yield from ((check, light[n : n + 4]) for n in range(0, len(light), 4))

    def _is_another_fault(self, check: Check, failure: PluginFailure) -> bool:
        """Whether the case fails without the edit too, and the edit has no bearing on it: it is
        another edge or another part, or it is another check's and goes just as it did."""
        assert failure.case
        # Among labels and indices, an edit that only makes up for a slip can pass most cases.
        examination = self._examination
        if not (
            examination.hook.is_real and (before := examination.outcomes.of(check, failure.case))
        ):
            return False
        edge = check.groups[failure.case.group].edge
        if edge and edge != self._check.groups[self._case.group].edge:
            return True
        if check is self._check:
            return failure.error.part not in (None, self._failure.error.part)
        return goes_as(failure, answers_in(before))

    def _first_edits(self) -> list[Edit]:
        by_line = {edit.place: edit for edit in reversed(self._helping)}
        return sorted(by_line.values(), key=self._helping.index)[:_FIRST_EDITS]

    def _with_second(self, first: Edit) -> Repair | None:
        """Two slips that hide each other."""
        edited = self._runner.with_edit(first.number)
        for check, case in [(self._check, self._case), *self._hard]:
            if failure := trial(self._assignment, check, case, edited):
                search = Repairer(self._examination, check, failure, edited, self._others)
                second = search.search(Budget(_SECOND_EDIT_CALLS), may_add_second=False)
                if not second or second.rivals or second.left:
                    return None
                return second._replace(places=list(dict.fromkeys([first.place, *second.places])))
        return None


class _Primed:
    """A Runner whose first reply may be known already."""

    def __init__(self, runner: Varied, first: Reply | None) -> None:
        self._runner = runner
        self._first = first

    def run(self, batch: Batch, call_back: CallBack | None = None) -> list[Reply]:
        first, self._first = self._first, None
        return [first] if first else self._runner.run(batch, call_back)
