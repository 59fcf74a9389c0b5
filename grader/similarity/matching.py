"""Find the fingerprints that share uncommon phrases, without comparing every pair."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.similarity.fingerprints import Hashes, hashes_in

MIN_SHARE = 0.5
MIN_WEIGHT = 80
_SMALLEST_MAJORITY = 4
_RAREST_PHRASES = 48
_HOLDERS_KEPT = 8
_CANDIDATES = 3


class Match(NamedTuple):
    first: str
    second: str
    share: float
    """Of the uncommon code of whichever has less, the part that the other has too."""
    weight: float
    """How much they share, in phrases that nobody else has."""


class Rarity:
    """How unusual each phrase is in this class."""

    def __init__(self, fingerprints: list[bytes], starter: bytes) -> None:
        self._common = np.union1d(hashes_in(starter), _in_most(fingerprints))
        # Exact copies count once, so that they do not make each other look ordinary.
        distinct = set(fingerprints)
        self._size = max(len(distinct), _SMALLEST_MAJORITY)
        self._all = _pooled(list(distinct))

    def uncommon(self, hashes: Hashes) -> Hashes:
        """Those that neither the starter nor most of the class has."""
        return hashes[~_among(hashes, self._common)]

    def holders(self, hashes: Hashes) -> NDArray[np.intp]:
        return self._all.searchsorted(hashes, "right") - self._all.searchsorted(hashes)

    def weights(self, holders: NDArray[np.intp]) -> NDArray[np.float64]:
        """1 for a phrase that only a pair has, falling to 0 as everybody has it."""
        return 1 - np.log(np.maximum(holders - 1.0, 1.0)) / math.log(self._size)


def matches(fingerprints: Mapping[str, bytes], rarity: Rarity) -> Iterator[Match]:
    """A few for each student at most. Those who share one source are linked, if not directly."""
    alike: dict[bytes, list[str]] = defaultdict(list)
    for student in sorted(fingerprints):
        alike[fingerprints[student]].append(student)
    totals: dict[str, float] = {}
    latest: dict[int, deque[str]] = defaultdict(lambda: deque(maxlen=_HOLDERS_KEPT))
    for fingerprint, (student, *copies) in alike.items():
        hashes = rarity.uncommon(hashes_in(fingerprint))
        holders = rarity.holders(hashes)
        weights = rarity.weights(holders)
        total = totals[student] = float(weights.sum())
        if total < MIN_WEIGHT:
            continue
        yield from (Match(student, copy, 1.0, total) for copy in copies)

        # Two that share much will share some of the rarest phrases that either shares with anyone.
        shared = np.flatnonzero(holders > 1)
        rarest = hashes[shared[holders[shared].argsort(kind="stable")[:_RAREST_PHRASES]]]
        earlier = [latest[phrase] for phrase in rarest.tolist()]
        votes = Counter(other for each in earlier for other in each)
        for each in earlier:
            each.append(student)
        for other, _ in votes.most_common(_CANDIDATES):
            weight = float(weights[_among(hashes, hashes_in(fingerprints[other]))].sum())
            share = weight / min(total, totals[other])
            if share >= MIN_SHARE and weight >= MIN_WEIGHT:
                yield Match(other, student, share, weight)


def _pooled(fingerprints: list[bytes]) -> Hashes:
    pool = np.frombuffer(bytearray().join(fingerprints), "<u4")
    pool.sort()
    return pool


def _in_most(fingerprints: list[bytes]) -> Hashes:
    majority = max(sum(map(bool, fingerprints)) // 2 + 1, _SMALLEST_MAJORITY)
    pool = _pooled(fingerprints)
    # A run this long in the sorted pool covers one of these samples.
    samples = np.unique(pool[::majority])
    return samples[pool.searchsorted(samples, "right") - pool.searchsorted(samples) >= majority]


def _among(hashes: Hashes, ordered: Hashes) -> NDArray[np.bool_]:
    return ordered.searchsorted(hashes, "right") > ordered.searchsorted(hashes)
