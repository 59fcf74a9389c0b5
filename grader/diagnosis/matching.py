"""Compare a hook's answers with the known mistakes', then with the right ones."""

import hashlib
from typing import NamedTuple

import numpy as np

from grader.diagnosis.answers import parts, same
from grader.diagnosis.evidence import MIN_EVIDENCE, Relation, Sample
from grader.diagnosis.patterns import pattern
from grader.diagnosis.relations import EXACT, LOOSE, relate
from grader.engine.cases import Answer, NoValue, Probes, Suspect
from grader.values import wire
from grader.values.hooks import Hook

_MOST = 0.7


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
        fits = [(_fit(hook, each, answers, is_right), each) for each in probes.suspects]
        best = max((fit for fit, _ in fits), default=0)
        matches = [each for fit, each in fits if fit == best > 0]
        catalogued = {each.diagnosis for each in matches if each.catalogued}
        # A relation holds on every probe, so it is surer than a suspect that fits only most.
        exact = None if catalogued and best == 1 else _relation(hook, probes, answers, EXACT)
        if catalogued and not exact:
            # Two mistakes that the probes cannot tell apart: naming either may be wrong.
            diagnosis = catalogued.pop() if len(catalogued) == 1 else None
            return Finding(diagnosis, diagnosis is not None, behaviour)
        diagnosis = (
            exact
            or next((each.diagnosis for each in matches), None)
            or _relation(hook, probes, answers, LOOSE)
            or pattern(hook, probes, is_right)
        )
        return Finding(diagnosis, False, behaviour)


def _fit(hook: Hook, suspect: Suspect, answers: list[Answer], is_right: list[bool]) -> float:
    """The share of the probes on which the answers are the suspect's; 0 if that proves little."""
    rows = list(zip(suspect.answers, answers, is_right, strict=True))
    if not suspect.catalogued:
        # An altered argument can be one that the reference cannot take.
        rows = [row for row in rows if not isinstance(row[0], NoValue)]
    elif all(isinstance(known, NoValue) and "Error" in known.kind for known, _, _ in rows):
        return 0  # any broken code can raise an exception on every input
    if any(right and known is not None for known, _, right in rows):
        return 0
    agreed = [known for known, mine, right in rows if right or (known and same(hook, mine, known))]
    evidence = sum(isinstance(known, bytes) for known in agreed)
    if len(agreed) == len(rows):
        return float(suspect.catalogued or evidence >= MIN_EVIDENCE)
    # A wrong formula can be so ill-conditioned on some inputs that two codings of it differ there.
    share = len(agreed) / len(rows)
    return share if hook.is_real and share >= _MOST and evidence >= len(rows) / 2 else 0


def _relation(
    hook: Hook, probes: Probes, answers: list[Answer], relations: list[Relation]
) -> str | None:
    samples = []
    for call, answer, right in zip(probes.calls, answers, probes.right, strict=True):
        mine, expected = parts(hook, answer), parts(hook, right)
        if mine is None or expected is None:
            return None
        arguments = wire.decode(call)
        named = dict(zip(hook.parameters, arguments, strict=True))
        samples.append(Sample(named, hook.sizes(arguments), mine, expected))
    return relate(hook, samples, relations)


def _fingerprint(hook: Hook, answers: list[Answer]) -> str:
    """Coarse enough that two ways of coding one mistake agree, whatever their rounding."""
    summary: list[object] = []
    for answer in answers:
        for part in parts(hook, answer) or []:
            weights = 1 + np.arange(part.size) ** 0.5
            summary.append((part.shape, f"{abs(part.ravel()) @ weights:.3e}"))
        summary.append(answer.kind if isinstance(answer, NoValue) else "")
    return hashlib.sha256(ascii(summary).encode()).hexdigest()[:12]
