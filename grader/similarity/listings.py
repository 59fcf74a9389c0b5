"""A submission's lines, with those marked that hold shared phrases."""

from typing import NamedTuple

import numpy as np

from grader.similarity.fingerprints import MAX_TOKENS, PHRASE_TOKENS, Hashes, phrases
from grader.similarity.tokens import sources_to_compare, token_lines
from grader.submission.files import Submission
from grader.text import printable

MAX_LINES = 400
_MAX_LINE_LENGTH = 200


class Line(NamedTuple):
    number: int
    text: str
    marked: bool


class Listing(NamedTuple):
    label: str
    """The file or the cell."""
    lines: list[Line]
    left_out: int


def listings(submission: Submission, shared: Hashes) -> list[Listing]:
    """Of each file or cell that has a marked line."""
    sources = sources_to_compare(submission)
    places = [(n, line) for n, source in enumerate(sources) for line in token_lines(source.text)]
    hashes, starts = phrases(sources)
    covered = np.zeros(MAX_TOKENS, bool)
    covered[starts[np.isin(hashes, shared), None] + np.arange(PHRASE_TOKENS)] = True
    marked: dict[int, set[int]] = {}
    for token in np.flatnonzero(covered).tolist():
        marked.setdefault(places[token][0], set()).add(places[token][1])

    found, room = [], MAX_LINES
    for n, marks in marked.items():
        texts = sources[n].text.rstrip().split("\n")
        start = 0 if len(texts) <= room else max(min(marks) - 3, 0)
        lines = [
            Line(number + 1, printable(text, _MAX_LINE_LENGTH), number in marks)
            for number, text in enumerate(texts[start : start + room], start)
        ]
        if lines:
            found.append(Listing(printable(sources[n].label), lines, len(texts) - len(lines)))
        room -= len(lines)
    return found
