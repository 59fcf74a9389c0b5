"""Find submissions that look copied. Evidence for a person: nothing here touches a score."""

from grader.classroom.similarity.fingerprints import fingerprint
from grader.classroom.similarity.pairs import Outsider, Pair, similar_pairs

__all__ = ["Outsider", "Pair", "fingerprint", "similar_pairs"]
