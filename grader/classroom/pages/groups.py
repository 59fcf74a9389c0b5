"""Similar pairs, gathered by the students that they link."""

from typing import NamedTuple

from grader.classroom.similarity import Pair


class Group(NamedTuple):
    students: list[str]
    pairs: list[Pair]
    """Closest first."""


def grouped(pairs: list[Pair]) -> list[Group]:
    by_group: dict[int, list[Pair]] = {}
    for pair in pairs:
        by_group.setdefault(pair.group, []).append(pair)
    return [
        Group(list(dict.fromkeys(s for pair in each for s in (pair.first, pair.second))), each)
        for each in by_group.values()
    ]
