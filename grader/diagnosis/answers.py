"""Compare raw answers, which may be of any kind, have any shape or hold NaN."""

import hashlib
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from grader.authoring.expect import RELATIVE_TOLERANCE
from grader.engine.cases import LARGE_BYTES, Answer, NoValue
from grader.sandbox.protocol import Reply
from grader.values import wire
from grader.values.arrays import Floats, as_numbers
from grader.values.kind import Tolerance, difference, fingerprint

_KEPT_BYTES = 8000
_PLAIN = (np.ndarray, list, int, float)


class Part:
    """An answer's value, or one item of it if it is a tuple."""

    def __init__(self, value: Any) -> None:
        self.value = value

    @cached_property
    def numbers(self) -> Floats | None:
        """None unless it is nothing but numbers. A table has labels too."""
        is_plain = isinstance(self.value, _PLAIN) or hasattr(self.value, "detach")
        found = as_numbers(self.value) if is_plain else None
        return None if found is None else found.real.astype(float)

    def agrees(self, other: "Part") -> bool:
        if type(self.value) is int and type(other.value) is int:
            return self.value == other.value
        if self.numbers is not None and other.numbers is not None:
            return close(self.numbers, other.numbers)
        try:
            return not difference(self.value, other.value, Tolerance(RELATIVE_TOLERANCE))
        except (TypeError, ValueError):  # a wrong answer stands where the right one usually does
            return False


def as_answer(reply: Reply, max_bytes: int = LARGE_BYTES) -> Answer:
    """One that is too large to keep is told by its digest."""
    if reply.problem:
        return NoValue(reply.problem.kind or reply.problem.status)
    return reply.value if len(reply.value) <= max_bytes else NoValue(digest([reply.value]))


def parts(answer: Answer, count: int) -> list[Part] | None:
    """None if there is no value, or it does not have that many parts."""
    if isinstance(answer, NoValue):
        return None
    return (_parts if len(answer) > _KEPT_BYTES else _kept_parts)(answer, count)


def _parts(answer: bytes, count: int) -> list[Part] | None:
    try:
        value = wire.decode(answer)
    except wire.UnusableError:
        return None
    if count == 1:
        return [Part(value)]
    is_several = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim)
    return list(map(Part, value)) if is_several and len(value) == count else None


_kept_parts = lru_cache(8192)(_parts)


def close(a: Any, b: Any) -> bool:
    """Equal but for rounding, with any NaN and infinity in the same places."""
    a, b = np.asarray(a), np.asarray(b)
    if a.shape != b.shape:
        return False
    with np.errstate(all="ignore"):
        scale = abs(b).max(initial=0)
        if not scale < np.inf:
            finite = np.isfinite(b)
            is_alike = np.array_equal(a[~finite], b[~finite], equal_nan=True)
            return is_alike and close(a[finite], b[finite])
        return bool(abs(a - b * 1.0).max(initial=0) <= RELATIVE_TOLERANCE * scale)


def same(a: Answer, b: Answer, count: int = 1) -> bool:
    """`count` is the number of parts that the hook's answer should have."""
    if a == b:
        return True
    mine, other = parts(a, count), parts(b, count)
    if mine is None or other is None:
        return count > 1 and same(a, b)
    return all(map(Part.agrees, mine, other))


def digest(answers: Iterable[Answer]) -> str:
    """Coarse enough that two ways of coding one mistake agree, whatever their rounding."""
    return hashlib.sha256(ascii(list(map(_summary, answers))).encode()).hexdigest()[:12]


def _summary(answer: Answer) -> object:
    found = parts(answer, 1)
    if found is None:
        return answer.kind if isinstance(answer, NoValue) else ""
    value = found[0].value
    items = map(Part, value) if isinstance(value, tuple) else found
    return [fingerprint(p.value) if p.numbers is None else _signed(p.numbers) for p in items]


def _signed(numbers: Floats) -> tuple[str, bool]:
    """A fingerprint is of sizes alone."""
    with np.errstate(all="ignore"):
        return fingerprint(numbers), bool(numbers.sum() < -1e-6 * abs(numbers).sum())
