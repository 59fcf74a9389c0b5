"""Put each function beside the one that it resembles, with the shared lines marked."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.classroom.similarity.fingerprints import PHRASE_TOKENS, Hashes, among, phrases
from grader.classroom.similarity.tokens import is_break, sources_to_compare, token_lines, tokens
from grader.model.text import printable
from grader.submissions.files import Submission
from grader.submissions.plugin.load_messages import Source

MAX_LINES = 250
_MAX_LINE_LENGTH = 200
_MIN_SHARED_PHRASES = 3
_LINES_BEFORE = 3
_NAME = re.compile(r"\bdef (\w+)")


class PassageLine(NamedTuple):
    number: int
    text: str
    marked: bool


class Passage(NamedTuple):
    label: str
    """The file or the cell."""
    lines: list[PassageLine]
    left_out: int
    """Lines for which there was no room."""


class _Function(NamedTuple):
    """Or the code before a file's first function."""

    source: Source
    lines: range
    phrases: dict[int, set[int]]
    """Those that the two submissions share, each with the lines that it covers."""
    name: str


def side_by_side(
    first: Submission, second: Submission, shared: Hashes, starter: str
) -> list[tuple[Passage, Passage]]:
    """In the first's order, up to MAX_LINES a side. Blank lines and the starter's are left out."""
    left, right = list(_functions(first, shared)), list(_functions(second, shared))
    overlaps = {
        (i, j): both
        for i, one in enumerate(left)
        for j, other in enumerate(right)
        if len(both := one.phrases.keys() & other.phrases.keys()) >= _MIN_SHARED_PHRASES
    }

    def closeness(pair: tuple[int, int]) -> tuple[int, int, bool]:
        """A short function's phrases may all be in a longer one too, which is not its twin."""
        one, other = left[pair[0]], right[pair[1]]
        return len(overlaps[pair]), -len(one.phrases) - len(other.phrases), one.name == other.name

    # Each function gets its closest partner, so one that was split in two is shown twice.
    partners: dict[tuple[str, int], tuple[int, int]] = {}
    for i, j in sorted(overlaps, key=closeness):
        partners["left", i] = partners["right", j] = i, j
    given = {"", *map(str.strip, starter.split("\n"))}
    rows, room = [], MAX_LINES
    for i, j in sorted(set(partners.values())):
        if room > 0:
            one, other = (_passage(f, overlaps[i, j], given, room) for f in (left[i], right[j]))
            rows.append((one, other))
            room -= max(len(one.lines), len(other.lines))
    return rows


def _functions(submission: Submission, shared: Hashes) -> Iterator[_Function]:
    """Those with a shared phrase."""
    sources = sources_to_compare(submission)
    hashes, starts = phrases(sources)
    wanted = among(hashes, shared)
    phrase_at = dict(zip(starts[wanted].tolist(), hashes[wanted].tolist(), strict=True))
    offset = 0
    for source in sources:
        lines, texts = token_lines(source.text), source.text.split("\n")
        top, found = 0, dict[int, set[int]]()
        for n, token in enumerate(tokens(source.text)):
            if (phrase := phrase_at.get(offset + n)) is not None:
                found.setdefault(phrase, set()).update(lines[n : n + PHRASE_TOKENS])
            elif is_break(token):
                if found:
                    end = max(lines[n] + (not token), lines[n - 1] + 1)
                    name = _NAME.search("\n".join(texts[top:end]))
                    yield _Function(source, range(top, end), found, name[1] if name else "")
                top, found = lines[n], {}
        offset += len(lines)


def _passage(function: _Function, shared: set[int], given: set[str], room: int) -> Passage:
    marked = {line for phrase in shared for line in function.phrases[phrase]}
    texts = function.source.text.split("\n")
    numbers = [
        n
        for n in function.lines
        if n in marked or texts[n].strip() not in given or texts[n].lstrip().startswith("def ")
    ]
    start = max(numbers.index(min(marked)) - _LINES_BEFORE, 0) if len(numbers) > room else 0
    lines = [
        PassageLine(n + 1, printable(texts[n], _MAX_LINE_LENGTH), n in marked)
        for n in numbers[start : start + room]
    ]
    return Passage(printable(function.source.label), lines, len(numbers) - len(lines))
