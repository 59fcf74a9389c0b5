"""Who in the class has each phrase, and so how much it says that two students share it."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from grader.classroom.similarity.fingerprints import Hashes, among, hashes_in

_SMALLEST_MAJORITY = 4
_HOLDERS_PER_PHRASE = 200
_HOLDERS_PER_SEARCH = 2000
_OWNER = np.uint64(2**32 - 1)

Numbers = NDArray[np.intp]


class PhraseIndex:
    def __init__(self, fingerprints: Iterable[bytes], starter: bytes) -> None:
        written = [fingerprint for fingerprint in fingerprints if fingerprint]
        self._common = np.union1d(hashes_in(starter), _in_most(written))
        # Exact copies count once, so that they do not make each other look ordinary.
        self.distinct = sorted(set(written))
        # An entry is a phrase in its upper half and a place in `distinct` in its lower half.
        self._entries = np.empty(sum(len(hashes_in(each)) for each in self.distinct), np.uint64)
        filled = 0
        for owner, fingerprint in enumerate(self.distinct):
            keys = _keys(hashes_in(fingerprint))
            self._entries[filled : filled + len(keys)] = keys + owner
            filled += len(keys)
        self._entries.sort()

    def uncommon(self, fingerprint: bytes) -> Hashes:
        """Its phrases that neither the starter nor most of the class has."""
        hashes = hashes_in(fingerprint)
        return hashes[~among(hashes, self._common)]

    def find(self, hashes: Hashes) -> tuple[Numbers, Numbers]:
        """Where each phrase's entries start, and how many there are."""
        keys = _keys(hashes)
        starts = self._entries.searchsorted(keys)
        return starts, self._entries.searchsorted(keys + _OWNER) - starts

    def weights(self, counts: Numbers) -> NDArray[np.float64]:
        """1 for a phrase that only a pair has, falling towards 0 as everybody has it."""
        others: NDArray[np.float64] = np.maximum(counts - 1.0, 1.0)
        return 1 - np.log(others) / math.log(max(len(self.distinct), _SMALLEST_MAJORITY))

    def likeliest(self, starts: Numbers, counts: Numbers) -> Numbers:
        """Those who have the rarest of these phrases, whoever has the most of them first.

        It reads a fixed number of entries at most, however large the class.
        """
        rarest = counts.argsort(kind="stable")
        lengths = np.minimum(counts[rarest], _HOLDERS_PER_PHRASE)
        lengths[lengths.cumsum() > _HOLDERS_PER_SEARCH] = 0
        before = lengths.cumsum() - lengths
        places = np.repeat(starts[rarest] - before, lengths) + np.arange(lengths.sum())
        owners, votes = np.unique(self._entries[places] & _OWNER, return_counts=True)
        return owners[(-votes).argsort(kind="stable")].astype(np.intp)


def _keys(hashes: Hashes) -> NDArray[np.uint64]:
    return hashes.astype(np.uint64) << np.uint64(32)


def _in_most(fingerprints: list[bytes]) -> Hashes:
    majority = max(len(fingerprints) // 2 + 1, _SMALLEST_MAJORITY)
    pool = np.frombuffer(bytearray().join(fingerprints), "<u4")
    pool.sort()
    # A run this long in the sorted pool covers one of these samples.
    samples = pool[::majority]
    return samples[pool.searchsorted(samples, "right") - pool.searchsorted(samples) >= majority]
