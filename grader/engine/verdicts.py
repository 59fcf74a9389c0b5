"""How much of a check's points its failures leave. Every score comes from here."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, Protocol, TypeVar

from grader.authoring.checks import Check, Portion
from grader.model.failures import CheckFailed


class HasError(Protocol):
    @property
    def error(self) -> CheckFailed: ...


F = TypeVar("F", bound=HasError)
"""A failure on one case. Plugins and scripts each keep what they need to explain theirs."""


class Verdict(NamedTuple, Generic[F]):
    share: float
    """Of the check's points."""
    failures: list[F]
    """One for each thing that cost points, those on ordinary cases first."""
    edges: list[str]
    """The edges that failed, if nothing else did."""


def judge(check: Check, attempt: Callable[[Portion], Iterable[F]]) -> Verdict[F]:
    """`attempt` runs a portion's cases, simplest first, and yields failures as it meets them."""
    earned = ordinary = 0.0
    ordinary_share = sum(portion.share for portion in check.portions if not portion.edge)
    failures: list[F] = []
    edges = []
    for portion in check.portions:
        # An edge earns no more than the ordinary cases do: doing nothing often passes one.
        ceiling = ordinary / ordinary_share if portion.edge else 1.0
        if not ceiling:
            break
        kept, found = _tally(attempt(portion))
        earned += portion.share * min(kept, ceiling)
        failures += found
        if not portion.edge:
            ordinary = earned
        elif found and ceiling == 1:
            edges.append(portion.edge)
    return Verdict(earned if failures else 1.0, failures, edges)


def _tally(failures: Iterable[F]) -> tuple[float, list[F]]:
    """What is left of a portion, and the worst failure of each part. It stops at nothing left."""
    worst: dict[tuple[str, float] | None, F] = {}
    kept = 1.0
    for failure in failures:
        part = failure.error.part
        if part not in worst or failure.error.keeps < worst[part].error.keeps:
            worst[part] = failure
            lost = sum(key[1] * (1 - each.error.keeps) for key, each in worst.items() if key)
            kept = max(round(1 - lost, 9), 0) * (worst[None].error.keeps if None in worst else 1)
        if not kept:
            break
    return kept, list(worst.values())
