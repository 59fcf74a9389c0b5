"""A submission as the set of its phrases: runs of a few tokens, hashed, with names forgotten."""

import zlib

import numpy as np
from numpy.typing import NDArray

from grader.classroom.similarity.tokens import BREAK, NAME, kinds, sources_to_compare, tokens
from grader.submissions.files import Submission
from grader.submissions.plugin.load_messages import Source

PHRASE_TOKENS = 6
MAX_TOKENS = 3000
_MIXER = np.uint64(0x9E3779B97F4A7C15)

Hashes = NDArray[np.uint32]


def fingerprint(submission: Submission) -> bytes:
    """Four bytes for each distinct phrase. Empty if there is no code to read."""
    return fingerprint_sources(sources_to_compare(submission))


def fingerprint_sources(sources: list[Source]) -> bytes:
    hashes, _ = phrases(sources)
    return np.array(sorted(set(hashes.tolist())), "<u4").tobytes()


def hashes_in(fingerprint: bytes) -> Hashes:
    """Sorted."""
    return np.frombuffer(fingerprint, "<u4")


def among(hashes: Hashes, ordered: Hashes) -> NDArray[np.bool_]:
    """np.isin, several times faster on arrays this small."""
    return ordered.searchsorted(hashes, "right") > ordered.searchsorted(hashes)


def phrases(sources: list[Source]) -> tuple[Hashes, NDArray[np.intp]]:
    """Each phrase's hash, and the number of its first token. No phrase leaves its function."""
    words = [token for source in sources for token in tokens(source.text)][:MAX_TOKENS]
    kind = kinds(set(words))
    code = {word: _code(each) for word, each in kind.items()}
    codes = np.array([code[word] for word in words], np.uint64)

    # A name is known only by how far back it was last used within the phrase. That survives any
    # renaming, yet tells `a.T @ a` from `a.T @ b`.
    last: dict[str, int] = {}
    gaps = []
    for position, word in enumerate(words):
        gaps.append(position - last.get(word, position))
        last[word] = position
    back = np.array(gaps, np.uint64) * (codes == _code(NAME))

    count = max(len(words) - PHRASE_TOKENS + 1, 0)
    hashes, whole = np.zeros(count, np.uint64), np.ones(count, bool)
    for offset in range(PHRASE_TOKENS):
        part = slice(offset, offset + count)
        hashes = (hashes + codes[part] + back[part] * (back[part] <= offset)) * _MIXER
        whole &= codes[part] != _code(BREAK)
    return (hashes[whole] >> 32).astype(np.uint32), np.flatnonzero(whole)


def _code(kind: str) -> int:
    return zlib.crc32(kind.encode(errors="replace"))
