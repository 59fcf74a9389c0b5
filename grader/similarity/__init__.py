"""Find submissions that look copied. Evidence for a person: nothing here touches a score."""

from grader.similarity.fingerprints import fingerprint
from grader.similarity.pairs import Pair, similar_pairs

__all__ = ["Pair", "fingerprint", "similar_pairs"]
