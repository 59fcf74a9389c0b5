"""Find the fingerprints that share uncommon phrases, without comparing every pair."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.classroom.similarity.fingerprints import among, hashes_in
from grader.classroom.similarity.index import PhraseIndex

MIN_SHARE = 0.5
MIN_EVIDENCE = 40
"""Of share × weight: the smaller the part that is shared, the more code it must be."""
_CANDIDATES = 4


class Overlap(NamedTuple):
    first: str
    second: str
    share: float
    """The part of one's uncommon code that the other has too."""
    weight: float
    """How much they share, in phrases that nobody else has."""


def matches(fingerprints: Mapping[str, bytes], index: PhraseIndex) -> Iterator[Overlap]:
    """A few for each student at most. Two students can match each other in both directions.

    Of those with equal fingerprints, the first stands for the rest.
    """
    students: dict[bytes, list[str]] = {}
    for student in fingerprints:
        students.setdefault(fingerprints[student], []).append(student)
    for own, fingerprint in enumerate(index.distinct):
        student, *copies = students[fingerprint]
        hashes = index.uncommon(fingerprint)
        starts, counts = index.find(hashes)
        weights = index.weights(counts)
        total = float(weights.sum())
        # Chance makes a pair far more easily than a crowd, which needs down to half the evidence.
        if total < MIN_EVIDENCE * (1 + 1 / max(len(copies), 1)) / 2:
            continue
        yield from (Overlap(student, copy, 1.0, total) for copy in copies)
        shared = counts > 1
        likeliest = index.likeliest(starts[shared], counts[shared])
        for candidate in likeliest[likeliest != own][:_CANDIDATES].tolist():
            other = index.distinct[candidate]
            weight = float(weights[among(hashes, hashes_in(other))].sum())
            share = weight / total
            if share >= MIN_SHARE and share * weight >= MIN_EVIDENCE:
                first, second = sorted([student, students[other][0]])
                yield Overlap(first, second, share, weight)
