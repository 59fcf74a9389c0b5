"""Find submissions that look copied. Evidence for a person: nothing here touches a score."""

from grader.classroom.similarity.fingerprints import fingerprint
from grader.classroom.similarity.pairs import Outsider, SimilarPair, similar_pairs

__all__ = ["Outsider", "SimilarPair", "fingerprint", "similar_pairs"]
