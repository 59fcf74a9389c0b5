"""Compare a hook's answers with the known mistakes', then with the right ones."""

import hashlib
from typing import NamedTuple

import numpy as np

from grader import wire
from grader.authoring.hooks import Hook
from grader.cases.answers import parts, same
from grader.cases.book import Answer, NoValue, Probes, Suspect
from grader.diagnosis.relations import MIN_EVIDENCE, Sample, relate


class Finding(NamedTuple):
    diagnosis: str | None = None
    catalogued: bool = False
    behaviour: str | None = None


def diagnose(hook: Hook, probes: Probes, answers: list[Answer]) -> Finding:
    with np.errstate(all="ignore"):
        is_right = [same(hook, a, right) for a, right in zip(answers, probes.right, strict=True)]
        if all(is_right):
            return Finding()
        behaviour = _fingerprint(hook, answers)
        matches = [each for each in probes.suspects if _matches(hook, each, answers, is_right)]
        if catalogued := {each.diagnosis for each in matches if each.catalogued}:
            # Two mistakes that the probes cannot tell apart: naming either may be wrong.
            diagnosis = catalogued.pop() if len(catalogued) == 1 else None
            return Finding(diagnosis, diagnosis is not None, behaviour)
        diagnosis = _relation(hook, probes, answers) or next((m.diagnosis for m in matches), None)
        return Finding(diagnosis, False, behaviour)


def _matches(hook: Hook, suspect: Suspect, answers: list[Answer], is_right: list[bool]) -> bool:
    rows = list(zip(suspect.answers, answers, is_right, strict=True))
    if not suspect.catalogued:
        # An altered argument can be one that the reference cannot take, which proves nothing.
        rows = [row for row in rows if not isinstance(row[0], NoValue)]
        if sum(known is not None for known, _, _ in rows) < MIN_EVIDENCE:
            return False
    # Any broken code can raise an exception on every input.
    elif all(isinstance(known, NoValue) and "Error" in known.kind for known, _, _ in rows):
        return False
    return all(
        right if known is None else not right and same(hook, mine, known)
        for known, mine, right in rows
    )


def _relation(hook: Hook, probes: Probes, answers: list[Answer]) -> str | None:
    samples = []
    for call, answer, right in zip(probes.calls, answers, probes.right, strict=True):
        mine, expected = parts(hook, answer), parts(hook, right)
        if mine is None or expected is None:
            return None
        arguments = wire.decode(call)
        named = dict(zip(hook.parameters, arguments, strict=True))
        samples.append(Sample(named, hook.sizes(arguments), mine, expected))
    return relate(hook, samples)


def _fingerprint(hook: Hook, answers: list[Answer]) -> str:
    """Coarse enough that two ways of coding one mistake agree, whatever their rounding."""
    summary: list[object] = []
    for answer in answers:
        for part in parts(hook, answer) or []:
            weights = 1 + np.arange(part.size) ** 0.5
            summary.append((part.shape, f"{abs(part.ravel()) @ weights:.3e}"))
        summary.append(answer.kind if isinstance(answer, NoValue) else "")
    return hashlib.sha256(ascii(summary).encode()).hexdigest()[:12]
