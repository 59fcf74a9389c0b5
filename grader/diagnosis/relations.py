"""General ways in which a wrong answer relates to the right one, for any hook."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from grader.arrays import Floats
from grader.authoring.hooks import Hook
from grader.cases.answers import close

MIN_EVIDENCE = 3
"""A relation must explain at least this many wrong answers."""


class Sample(NamedTuple):
    arguments: dict[str, Any]
    sizes: Mapping[str, Any]
    """Axis lengths and scalar arguments, by name."""
    mine: list[Floats]
    right: list[Floats]


class Pair(NamedTuple):
    """One part of one answer."""

    mine: Floats
    right: Floats
    sample: Sample


Relation = Callable[[list[Pair]], str | None]
"""Completes "Your answer …", if it holds for every pair."""

_TRANSFORMS: dict[str, Callable[[Floats], Any]] = {
    "has the wrong sign": np.negative,
    "is the transpose of the right one: rows and columns are swapped": np.transpose,
    "has its last two axes swapped": lambda a: a.swapaxes(-1, -2),
    "is the right one in reverse order": lambda a: a[::-1],
    "has the right columns in reverse order": lambda a: a[..., ::-1],
    "holds the right values sorted, but their order matters": np.sort,
    "holds the right values sorted downward, but order matters": lambda a: -np.sort(-a),
    "is shifted by one place": lambda a: np.roll(a, 1, axis=0),
    "is shifted by one place, backward": lambda a: np.roll(a, -1, axis=0),
    "lacks its last entry: a range or a slice stops one short": lambda a: a[:-1],
    "lacks its first entry: a range or a slice starts one late": lambda a: a[1:],
    "is only the last entry of the right one": lambda a: a[-1],
    "is only the first entry of the right one": lambda a: a[0],
    "is the right one flattened; keep its shape": np.ravel,
    "is cut to whole numbers: is it stored in an integer array?": np.trunc,
    "is rounded down to whole numbers: look for // or floor": np.floor,
    "is the absolute value of the right one: it has lost its sign": np.abs,
    "is the square of the right one: a square root is missing": np.square,
    "is the square root of the right one": np.sqrt,
    "is the logarithm of the right one": np.log,
    "is the exponential of the right one: a logarithm is missing": np.exp,
    "is the reciprocal of the right one": np.reciprocal,
    "is 1 minus the right one": lambda a: 1 - a,
    "is the inverse of the right matrix": np.linalg.inv,
    "has only the diagonal of the right matrix": lambda a: a * np.eye(a.shape[-1]),
    "is the diagonal of the right matrix, not the whole": lambda a: a.diagonal(0, -2, -1),
    "is the sum of the right entries; they are wanted one by one": np.sum,
    "is the mean of the right entries; they are wanted one by one": np.mean,
    "is the right one divided by its total": lambda a: a / a.sum(),
}
_NAMED_NUMBERS = {
    "1/ln 2, as when a logarithm is in base 2": 1 / math.log(2),
    "1/ln 10, as when a logarithm is in base 10": 1 / math.log(10),
    "½ ln 2π": math.log(2 * math.pi) / 2,
    "ln 2π": math.log(2 * math.pi),
    "½ ln 2": math.log(2) / 2,
    "½ ln π": math.log(math.pi) / 2,
    "½ ln 2πe": math.log(2 * math.pi * math.e) / 2,
}


def relate(hook: Hook, samples: list[Sample]) -> str | None:
    """One sentence for each part of the answer whose error is recognised."""
    for order in itertools.permutations(range(len(hook.parts))):
        if all(close(s.mine[i], s.right[j]) for s in samples for i, j in enumerate(order)):
            mine = ", ".join(hook.parts[j].name for j in order)
            right = ", ".join(part.name for part in hook.parts)
            return f"You return ({mine}); the order should be ({right})."
    sentences = []
    for index, part in enumerate(hook.parts):
        pairs = [Pair(sample.mine[index], sample.right[index], sample) for sample in samples]
        wrong = sum(not close(pair.mine, pair.right) for pair in pairs)
        relations = _RELATIONS if wrong >= MIN_EVIDENCE else [_not_finite] * bool(wrong)
        if words := next(filter(None, (relation(pairs) for relation in relations)), None):
            subject = f"Your `{part.name}`" if hook.returns_tuple else "Your answer"
            sentences.append(f"{subject} {words}.")
    return " ".join(sentences) or None


def _holds(pairs: list[Pair], predict: Callable[[Pair], Any]) -> bool:
    try:
        return all(close(pair.mine, predict(pair)) for pair in pairs)
    except (
        ValueError,
        IndexError,
        TypeError,
        ZeroDivisionError,
    ):  # it does not apply to this shape
        return False


def _transformed(pairs: list[Pair]) -> str | None:
    for words, transform in _TRANSFORMS.items():
        if _holds(pairs, lambda pair, transform=transform: transform(pair.right)):  # type: ignore[misc]
            return words
    return None


def _reshaped(pairs: list[Pair]) -> str | None:
    if all(close(pair.mine.squeeze(), pair.right.squeeze()) for pair in pairs):
        if any(pair.mine.ndim > pair.right.ndim for pair in pairs):
            return "has the right values, with an extra axis of length 1"
        return "has the right values, but loses an axis whenever its length is 1"
    for words, keep in ("end", slice(None, -1)), ("start", slice(1, None)):
        if all(pair.mine.ndim and close(pair.mine[keep], pair.right) for pair in pairs):
            return f"is right but for one entry too many at its {words}"
    return None


def _unchanged_argument(pairs: list[Pair]) -> str | None:
    for name in pairs[0].sample.arguments:
        if _holds(pairs, lambda pair, name=name: pair.sample.arguments[name]):  # type: ignore[misc]
            return f"is the argument `{name}`, unchanged"
    return None


def _constant(pairs: list[Pair]) -> str | None:
    values = np.concatenate([pair.mine.ravel() for pair in pairs])
    if values.size and np.isfinite(values[0]) and (values == values[0]).all():
        return f"is always {values[0]:g}, whatever the input"
    return None


def _rounded(pairs: list[Pair]) -> str | None:
    for decimals in range(9):
        if _holds(pairs, lambda p, n=decimals: p.right.round(n)) and all(  # type: ignore[misc]
            np.array_equal(pair.mine, pair.mine.round(decimals)) for pair in pairs
        ):
            return f"is the right one rounded to {decimals} decimals; return it unrounded"
    return None


def _not_finite(pairs: list[Pair]) -> str | None:
    """Right where it is finite, and not on ordinary inputs, which would point elsewhere."""
    broken = [pair for pair in pairs if not np.isfinite(pair.mine).all()]
    others = [pair for pair in pairs if np.isfinite(pair.mine).all()]
    if broken and len(others) >= MIN_EVIDENCE and _holds(others, lambda pair: pair.right):
        return (
            "is right on most inputs, but NaN or infinite on some. A value has overflowed, or is "
            "zero (perhaps by underflow) where you divide by it or take its logarithm"
        )
    return None


def _quantities(pairs: list[Pair]) -> Iterator[tuple[str, list[float]]]:
    """What a factor or an offset may be proportional to, with its value in each pair."""
    yield "", [1.0] * len(pairs)
    for name, first in pairs[0].sample.sizes.items():
        if type(first) in (int, float):
            values = np.array([float(pair.sample.sizes[name]) for pair in pairs])
            if len(set(values)) >= MIN_EVIDENCE:
                yield name, list(values)
                yield f"1/{name}", list(1 / values)
                yield f"{name}²", list(values**2)
                yield f"√{name}", list(values**0.5)
                if type(first) is int:
                    yield f"{name}/({name} − 1)", list(values / (values - 1))
                    yield f"({name} − 1)/{name}", list((values - 1) / values)
                    yield f"({name} − 1)", list(values - 1)


def _proportional(pairs: list[Pair], factor: bool) -> tuple[float, str] | None:
    """Finds c and q such that mine is right × c·q, or right + c·q."""
    if any(pair.mine.shape != pair.right.shape for pair in pairs):
        return None
    for name, values in _quantities(pairs):
        usable = [(p, q) for p, q in zip(pairs, values, strict=True) if np.isfinite(q)]
        effects = [p.right * q if factor else np.full(p.right.shape, q) for p, q in usable]
        gaps = [p.mine if factor else p.mine - p.right for p, _ in usable]
        # Estimate c where it stands out most from the right answer's own rounding.
        clearest = [
            (abs(gap).max() / (abs(p.right).max() or 1), (gap * effect).sum() / (effect**2).sum())
            for (p, _), gap, effect in zip(usable, gaps, effects, strict=True)
            if effect.any()
        ]
        if len(clearest) < MIN_EVIDENCE:
            continue
        c = float(max(clearest)[1])
        fits = (
            close(p.mine, c * effect if factor else p.right + c * effect)
            for (p, _), effect in zip(usable, effects, strict=True)
        )
        if math.isfinite(c) and all(fits):
            return c, name
    return None


def _amount(c: float, quantity: str) -> str:
    named = (words for words, value in _NAMED_NUMBERS.items() if math.isclose(c, value))
    number = next(named, f"{c:.6g}")
    return quantity if number == "1" and quantity else " × ".join(filter(None, [quantity, number]))


def _factor(pairs: list[Pair]) -> str | None:
    found = _proportional(pairs, factor=True)
    return found and f"is the right one multiplied by {_amount(*found)}"


def _offset(pairs: list[Pair]) -> str | None:
    if not (found := _proportional(pairs, factor=False)):
        return None
    words = f"is too {'large' if found[0] > 0 else 'small'} by {_amount(abs(found[0]), found[1])}"
    is_index = all((pair.right == pair.right.round()).all() for pair in pairs)
    return words + ", everywhere: counting starts at 0" * (
        is_index and words.endswith("large by 1")
    )


def _last_entry(pairs: list[Pair]) -> str | None:
    for words, keep in ("last", slice(None, -1)), ("first", slice(1, None)):
        if any(pair.right.ndim == 0 or pair.mine.shape != pair.right.shape for pair in pairs):
            return None
        long_and_wrong = sum(len(p.right) > 2 and not close(p.mine, p.right) for p in pairs)
        if long_and_wrong >= MIN_EVIDENCE and all(
            close(p.mine[keep], p.right[keep]) for p in pairs
        ):
            return f"is right except for its {words} entry: look at the bounds of your loop"
    return None


_RELATIONS: list[Relation] = [
    _reshaped,
    _unchanged_argument,
    _constant,
    _transformed,
    _rounded,
    _not_finite,
    _factor,
    _offset,
    _last_entry,
]
