"""Read a user's file of ratings: a row for each, with a user, an object and a number."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.authoring import Floats, Ints, UsageError, say
from grader.datafiles.cells import is_missing, number, proven_mark, quoted
from grader.datafiles.layout import FileLine, Layout, find_layout, split, trimmed
from grader.datafiles.reading import count, read_blocks

from .ids import IdColumn

MAX_RATINGS = 12_000_000
_HEAD_LINES = 200
_BATCH = 10_000
_HEADINGS = {
    "rating": "rating|score|star",
    "user": "user|customer|reviewer|reader|member",
    "object": "object|item|movie|film|product|book|isbn|asin|song|title",
}
"""The rating is looked for first, so that "movie rating" is not taken for the movie."""
_FORM = "Each row needs a user, an object and a rating."


class RatingsFile(NamedTuple):
    """`users` and `objects` index the lists of ids."""

    user_ids: list[str]
    object_ids: list[str]
    users: Ints
    objects: Ints
    ratings: Floats


def load_ratings(path: Path) -> RatingsFile:
    lines = _lines(path)
    head = list(islice(lines, _HEAD_LINES))
    layout = find_layout(head, str(path), decimal_commas=False)
    places = _columns(layout, path)
    users, objects = IdColumn("user", path), IdColumn("object", path)
    data = (line for line in chain(head, lines) if line.row >= layout.first_row)
    rows: list[Ints] = []
    ratings, mark = [], None
    while batch := list(islice(data, _BATCH)):
        if len(rows) * _BATCH >= MAX_RATINGS:
            raise UsageError(f"{path} has more than {MAX_RATINGS:,} ratings, which is the limit.")
        rows.append(np.array([line.row for line in batch]))
        records = [_cells(line, layout, path) for line in batch]
        user, item, rating = ([cells[place] for cells in records] for place in places)
        users.extend(user, rows[-1])
        objects.extend(item, rows[-1])
        mark = mark or proven_mark(dict.fromkeys(rating))
        ratings.append(_numbers(rating, rows[-1], mark, path))
    (user_ids, i), (object_ids, j) = users.numbered(), objects.numbered()
    found = RatingsFile(user_ids, object_ids, i, j, np.concatenate(ratings))
    found = _without_repeats(found, np.concatenate(rows), path)
    sizes = count(len(found.ratings), "rating"), count(len(user_ids), "user")
    say(f"Read {path}: {sizes[0]} by {sizes[1]} of {count(len(object_ids), 'object')}.")
    if layout.headed or layout.width > 3:
        names = [""] * layout.has_row_names + layout.names
        used = [quoted(names[place]) if layout.names else str(place + 1) for place in places]
        say(f"From row {layout.first_row} on, they are in the columns {', '.join(used)}.")
    return found


def _lines(path: Path) -> Iterator[FileLine]:
    """MovieLens separates its columns by two colons."""
    lines = (line for block in read_blocks(path) for line in block.lines())
    for line in lines:
        yield (
            FileLine(line.row, line.text.replace("::", "\t")) if line.text.count("::") > 1 else line
        )


def _columns(layout: Layout, path: Path) -> list[int]:
    """Of the user, the object and the rating: by their headings, or else in that order."""
    left = list(range(layout.has_row_names, layout.width))
    if len(left) < 3:
        raise UsageError(f"{path} has {count(len(left), 'column')}. {_FORM}")
    names, places = dict(zip(left, layout.names, strict=False)), {}
    for role, words in _HEADINGS.items():
        heading = re.compile(rf"({words})s?[\W_]*(id|name)?\s*(\(.*\))?$", re.IGNORECASE)
        if fitting := [n for n in left if heading.search(names.get(n, "")[-80:])]:
            # An id is surer than a name.
            places[role] = max(fitting, key=lambda n: names[n].lower().endswith("id"))
            left.remove(places[role])
    return [
        places[role] if role in places else left.pop(0) for role in ("user", "object", "rating")
    ]


def _cells(line: FileLine, layout: Layout, path: Path) -> list[str]:
    cells = split(line.text, layout.separator)
    if len(cells) < layout.width or any(cells[layout.width :]):
        has = count(len(trimmed(cells)), "value")
        raise UsageError(f"{path}, row {line.row}, has {has} where other rows have {layout.width}.")
    return cells


def _numbers(cells: Sequence[str], rows: Ints, mark: str | None, path: Path) -> Floats:
    values = {}
    for cell in dict.fromkeys(cells):
        values[cell] = value = number(cell, mark or ".")
        if is_missing(cell):
            problem = "the rating is missing. Delete the row"
        elif value is None or not math.isfinite(value):
            problem = f"the rating {quoted(cell)} is not a number like the others"
        elif mark is None and "," in cell:
            problem = f"{quoted(cell)} could have a decimal comma or a thousands separator"
        else:
            continue
        raise UsageError(f"{path}, row {rows[cells.index(cell)]}: {problem}.")
    return np.array([values[cell] for cell in cells])


def _without_repeats(found: RatingsFile, rows: Ints, path: Path) -> RatingsFile:
    """In the order of the ids, so that the file's order changes no digit."""
    pairs = found.users * len(found.object_ids) + found.objects
    _, first, pair_of = np.unique(pairs, return_index=True, return_inverse=True)
    for t in np.flatnonzero(found.ratings != found.ratings[first[pair_of]])[:1]:
        user, item = found.user_ids[found.users[t]], found.object_ids[found.objects[t]]
        raise UsageError(
            f"{path}, rows {rows[first[pair_of[t]]]} and {rows[t]}: user {quoted(user)} gives "
            f"object {quoted(item)} two different ratings. Keep one. {_FORM}"
        )
    if repeats := len(pairs) - len(first):
        say(f"Left out {count(repeats, 'repeated rating')}.")
    return found._replace(
        users=found.users[first], objects=found.objects[first], ratings=found.ratings[first]
    )
