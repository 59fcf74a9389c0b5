"""Similar pairs, gathered by the students that they link."""

from typing import NamedTuple

from grader.classroom.similarity import SimilarPair


class SimilarGroup(NamedTuple):
    students: list[str]
    pairs: list[SimilarPair]
    """Closest first."""


def grouped(pairs: list[SimilarPair]) -> list[SimilarGroup]:
    by_group: dict[int, list[SimilarPair]] = {}
    for pair in pairs:
        by_group.setdefault(pair.group, []).append(pair)
    return [
        SimilarGroup(
            list(dict.fromkeys(s for pair in each for s in (pair.first, pair.second))), each
        )
        for each in by_group.values()
    ]
