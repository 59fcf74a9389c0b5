"""Choose the calls that diagnosis compares, and record how each known mistake answers them."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from grader import wire
from grader.authoring.hooks import Hook
from grader.authoring.mistakes import Mistake
from grader.cases.answers import as_answer, same
from grader.cases.book import Answer, Probes, Suspect
from grader.cases.local import LocalPlugin, Reference
from grader.course.assignment import Assignment
from grader.course.solutions import known_mistakes

_ORDINARY_PROBES = 12
_ORDINARY_BYTES = 8000
_TELLING_PROBES = 2
_Alteration = Callable[[Any], Any]
_FLOAT_SLIPS: dict[str, _Alteration] = {
    "{0} squared": lambda x: x * x,
    "the square root of {0}": lambda x: abs(x) ** 0.5,
    "1/{0}": lambda x: 1 / x if x else x,
    "2·{0}": lambda x: 2 * x,
    "{0}/2": lambda x: x / 2,
    "−{0}": lambda x: -x,
    "{0} cut to a whole number": lambda x: float(int(x)),
    "1, whatever its value": lambda x: 1.0,
    "0, whatever its value": lambda x: 0.0,
}
_INTEGER_SLIPS: dict[str, _Alteration] = {
    "{0} − 1, one too few": lambda n: n - 1,
    "{0} + 1, one too many": lambda n: n + 1,
    "1, whatever its value": lambda n: 1,
    "0, whatever its value": lambda n: 0,
}


def choose_probes(
    assignment: Assignment, reference: Reference, seen: dict[str, list[list[bytes]]]
) -> dict[str, Probes]:
    """`seen` holds each hook's calls, in one list per group of cases."""
    mistakes = known_mistakes(assignment)
    return {
        name: _probes(assignment, hook, reference, seen[name], mistakes)
        for name, hook in assignment.hooks.items()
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
        if mistake.hook == hook.name
    ]
    for _, answers in wrong:
        telling = (call for call in candidates if not same(hook, answers[call], right[call]))
        calls += [call for call in itertools.islice(telling, _TELLING_PROBES) if call not in calls]

    def suspect(diagnosis: str, answers: list[Answer], catalogued: bool) -> Suspect:
        pairs = zip(answers, calls, strict=True)
        differing = [None if same(hook, mine, right[call]) else mine for mine, call in pairs]
        return Suspect(diagnosis, differing, catalogued)

    suspects = [suspect(m.diagnosis, [answers[c] for c in calls], True) for m, answers in wrong]
    for diagnosis, alter in _slips(hook):
        altered = [wire.encode(alter(wire.decode(call))) for call in calls]
        suspects.append(suspect(diagnosis, [right[call] for call in altered], False))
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


def _slips(hook: Hook) -> Iterator[tuple[str, _Alteration]]:
    """Mistakes that need no author: the right computation on a wrong argument."""
    for index, value in enumerate(hook.inputs):
        slips = {float: _FLOAT_SLIPS, int: _INTEGER_SLIPS}.get(value.type, {})
        for words, slip in slips.items():
            yield (
                f"Your answers are the right ones if `{value.name}` is replaced by "
                f"{words.format(value.name)}. Look at how you use it.",
                _replacing(index, slip),
            )
    for (i, a), (j, b) in itertools.combinations(enumerate(hook.inputs), 2):
        if a.type == b.type and a.shape == b.shape:
            words = f"Your answers are the right ones with `{a.name}` and `{b.name}` swapped."
            yield words, _swapping(i, j)


def _replacing(index: int, slip: _Alteration) -> _Alteration:
    return lambda arguments: [slip(x) if n == index else x for n, x in enumerate(arguments)]


def _swapping(i: int, j: int) -> _Alteration:
    return lambda arguments: [arguments[{i: j, j: i}.get(n, n)] for n in range(len(arguments))]
