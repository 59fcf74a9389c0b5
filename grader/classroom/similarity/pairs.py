"""Choose the pairs to show, and mark what each pair shares."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.classroom.similarity.fingerprints import among, fingerprint_sources, hashes_in
from grader.classroom.similarity.index import PhraseIndex
from grader.classroom.similarity.overlaps import Overlap, matches
from grader.classroom.similarity.passages import Passage, side_by_side
from grader.model.errors import SubmissionError
from grader.submissions.files import Submission
from grader.submissions.plugin.load_messages import Source

MAX_LISTED_PAIRS = 60
MAX_LISTED_PER_GROUP = 4


class SimilarPair(NamedTuple):
    first: str
    second: str
    share: float
    """The part of one's uncommon code that the other has too, whichever way is larger."""
    group: int
    """Equal for pairs that are linked through their students. From 0, closest first."""
    passages: Sequence[tuple[Passage, Passage]] = ()
    """The code of both, for the closest pairs only."""


class Outsider(NamedTuple):
    """Work from outside the class. It is paired with students, and never with its like."""

    fingerprint: bytes
    load: Callable[[], Submission | None]


def similar_pairs(
    fingerprints: Mapping[str, bytes],
    starter: str,
    load_submission: Callable[[str], Submission],
    outsiders: Mapping[str, Outsider] | None = None,
) -> list[SimilarPair]:
    """Closest first. A group of n students who resemble each other gives n − 1 pairs."""
    others = outsiders or {}
    everyone = dict(sorted(fingerprints.items())) | {k: others[k].fingerprint for k in others}
    index = PhraseIndex(everyone.values(), fingerprint_sources([Source("", starter)]))
    found = matches(everyone, index)
    pairs = _linking(each for each in found if not {each.first, each.second} <= others.keys())
    for place in _worth_listing(pairs):
        keys = first, second = pairs[place][:2]
        uncommon = index.uncommon(everyone[first])
        shared = uncommon[among(uncommon, hashes_in(everyone[second]))]
        # Without a copy of the work, the pair is still named.
        with contextlib.suppress(SubmissionError):
            one, other = (others[k].load() if k in others else load_submission(k) for k in keys)
            if one and other:
                rows = side_by_side(one, other, shared, starter)
                pairs[place] = pairs[place]._replace(passages=rows)
    return pairs


def _linking(found: Iterable[Overlap]) -> list[SimilarPair]:
    """Leaves out a match whose students closer ones have linked already (Kruskal's algorithm)."""
    leaders: dict[str, str] = {}

    def leader(student: str) -> str:
        while leaders.setdefault(student, student) != student:
            leaders[student] = leaders[leaders[student]]
            student = leaders[student]
        return student

    kept = []
    for match in sorted(found, key=lambda match: (-round(match.share, 2), -match.weight)):
        if leader(match.first) != leader(match.second):
            leaders[leader(match.second)] = leader(match.first)
            kept.append(match)
    groups: dict[str, int] = {}
    return [
        SimilarPair(first, second, share, groups.setdefault(leader(first), len(groups)))
        for first, second, share, _ in kept
    ]


def _worth_listing(pairs: list[SimilarPair]) -> list[int]:
    """Every group's closest pair comes before any group's second."""
    seen: Counter[int] = Counter()
    ranked = []
    for place, pair in enumerate(pairs):
        seen[pair.group] += 1
        if seen[pair.group] <= MAX_LISTED_PER_GROUP:
            ranked.append((seen[pair.group], place))
    return [place for _, place in sorted(ranked)[:MAX_LISTED_PAIRS]]
