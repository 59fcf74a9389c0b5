"""Choose the calls that diagnosis compares, and record how each known mistake answers them."""

import itertools
from collections.abc import Mapping

import numpy as np

from grader.authoring.checks import Check
from grader.authoring.mistakes import Mistake
from grader.course.assignment import Assignment
from grader.course.solutions import known_mistakes
from grader.diagnosis.answers import as_answer, same
from grader.diagnosis.slips import line_budget, slips
from grader.engine.cases import LARGE_BYTES, Answer, NoValue, Probes, Suspect
from grader.engine.local import LocalPlugin, Reference
from grader.engine.recording import Recording
from grader.values import wire
from grader.values.hooks import Hook

_ORDINARY_PROBES = 12
_ORDINARY_BYTES = 8000
_TELLING_PROBES = 2
_SLIP_PROBES = 6
_UNTRIED = NoValue("untried")


def choose_probes(
    assignment: Assignment, reference: Reference, recorded: Mapping[Check, list[Recording]]
) -> dict[str, Probes]:
    """For the hooks without state. Hidden checks lend no call."""
    seen: dict[str, dict[tuple[Check, int], list[bytes]]] = {name: {} for name in assignment.hooks}
    for check, recordings in recorded.items():
        for case, requests in reversed(recordings):  # the larger ones tell more
            group = check.groups[case.group]
            for request in filter(None, requests[:3]):
                last = request[-1]
                is_light = len(last.call) + len(last.reply.value) <= LARGE_BYTES
                if (
                    last.hook.is_stateless
                    and is_light
                    and not (group.small or group.ties or check.hidden)
                ):
                    seen[last.hook.name].setdefault((check, case.group), []).append(last.call)
    mistakes = known_mistakes(assignment)
    return {
        name: _probes(assignment, hook, reference, list(seen[name].values()), mistakes)
        for name, hook in assignment.hooks.items()
        if seen[name]
    }


def _probes(
    assignment: Assignment,
    hook: Hook,
    reference: Reference,
    groups: list[list[bytes]],
    mistakes: list[Mistake],
) -> Probes:
    # Taking from each group in turn meets every kind of input early.
    turns = itertools.chain.from_iterable(itertools.zip_longest(*groups))
    candidates = list(dict.fromkeys(filter(None, turns)))
    candidates.sort(key=lambda call: len(call) > _ORDINARY_BYTES)
    # A call with tiny inputs has a tiny answer, which says little, so take more of those.
    fitting = sum(total <= _ORDINARY_BYTES for total in itertools.accumulate(map(len, candidates)))
    calls = candidates[: max(_ORDINARY_PROBES, fitting)]
    right = _Answers(hook, reference)
    wrong = [
        (mistake, _Answers(hook, LocalPlugin(assignment, {hook.name: mistake.function})))
        for mistake in mistakes
        if mistake.hook == hook.name and mistake.diagnosis
    ]
    for _, answers in wrong:
        telling = (call for call in candidates if not same(hook, answers[call], right[call]))
        calls += [call for call in itertools.islice(telling, _TELLING_PROBES) if call not in calls]

    def suspect(diagnosis: str, answers: list[Answer], catalogued: bool) -> Suspect:
        pairs = zip(answers, calls, strict=True)
        differing = [None if same(hook, mine, right[call]) else mine for mine, call in pairs]
        return Suspect(diagnosis, differing, catalogued)

    suspects = [suspect(m.diagnosis, [answers[c] for c in calls], True) for m, answers in wrong]
    # Real numbers do not agree by chance, so a few probes settle a slip.
    tried = [wire.decode(call) for call in (calls[:_SLIP_PROBES] if hook.is_real else calls)]
    for diagnosis, alter in slips(hook):
        with np.errstate(all="ignore"):
            altered = [wire.encode(alter(arguments)) for arguments in tried]
        given: list[Answer] = []
        for call in altered:
            with line_budget():
                given.append(right[call])
        suspects.append(suspect(diagnosis, given + [_UNTRIED] * (len(calls) - len(tried)), False))
    encoded = [answer for call in calls if isinstance(answer := right[call], bytes)]
    return Probes(calls, encoded, [each for each in suspects if any(each.answers)])


class _Answers(dict[bytes, Answer]):
    """A plugin's answers to one hook, each computed on first use."""

    def __init__(self, hook: Hook, plugin: LocalPlugin) -> None:
        self._hook = hook
        self._plugin = plugin

    def __missing__(self, call: bytes) -> Answer:
        self[call] = as_answer(self._plugin.answer(self._hook.name, call))
        return self[call]
