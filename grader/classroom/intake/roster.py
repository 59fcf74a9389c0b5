"""Read a roster: Canvas's gradebook, Moodle's grading worksheet, or a plain table of students."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.classroom.intake.students import Platform, Student, words
from grader.model.errors import UsageError

MAX_BYTES = 50 * 2**20
_HEADER_WITHIN = 20
_IDS = ("id", "sid", "student id", "id number")
_ALIASES = ("email", "email address", "e mail", "login", "username", "sis user id", "sis login id")
_NAMES = ("name", "full name", "student name", "student")
_FIRST, _LAST = ("first name", "firstname"), ("last name", "lastname", "surname")
_KNOWN = {*_IDS, *_ALIASES, *_NAMES, *_FIRST, *_LAST}
_PARTICIPANT = re.compile(r"\D+?(\d+)")


class Worksheet(NamedTuple):
    """Where Moodle's columns are."""

    grade: int
    maximum: int
    submitted: int
    graded: int


@dataclass
class Roster:
    name: str
    platform: Platform
    header: list[str]
    worksheet: Worksheet | None = None
    points_possible: list[str] | None = None
    rows: dict[int, list[str]] = field(default_factory=dict)
    """The students' rows, by line."""
    people: list[Student] = field(default_factory=list)
    groups: dict[str, list[Student]] = field(default_factory=dict)


def read_roster(path: Path) -> Roster:
    if not path.is_file():
        raise UsageError(f"There is no roster at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise UsageError(f"The roster {path} is larger than {MAX_BYTES // 2**20} MB.")
    try:
        return parse_roster(path.read_text("utf-8-sig"), path.name)
    except UnicodeDecodeError:
        raise UsageError(f"The roster {path} is not UTF-8 text. Save it as CSV UTF-8.") from None


def parse_roster(text: str, name: str) -> Roster:
    header, rows = _table(text, name)
    titles = [heading(cell) for cell in header]
    is_canvas = any({first, "id", "section"} <= set(titles) for first in ("student", "lastname"))
    worksheet = None if is_canvas else _worksheet(titles, header)
    platform: Platform = "canvas" if is_canvas else "moodle" if worksheet else "plain"
    roster = Roster(name, platform, header, worksheet)
    seen: dict[str, list[str]] = {}
    for line, row in rows:
        if any(row[len(header) :]):
            raise UsageError(f"{name}, line {line}: there are more cells than headings.")
        row = (row + [""] * len(header))[: len(header)]
        cells = dict(zip(reversed(titles), reversed(row), strict=True))  # the first of a title
        if row == header:
            continue
        if is_canvas and not cells["id"]:
            first = heading(cells.get("student") or cells.get("lastname", ""))
            if first == "points possible":
                roster.points_possible = row
            if first in ("points possible", ""):  # the other says how grades are posted
                continue
        person = _person(roster, line, row, cells)
        if person.id and person.id in seen:
            if seen[person.id] != row:
                raise UsageError(f"{name}, line {line}: the id {person.id} stands twice.")
            continue
        seen[person.id] = roster.rows[line] = row
        roster.people.append(person)
        if group := "".join(words(cells.get("group", ""))):
            roster.groups.setdefault(group, []).append(person)
    if not roster.people:
        raise UsageError(f"The roster {name} lists no students.")
    return roster


def heading(cell: str) -> str:
    return " ".join(words(cell))


def _table(text: str, name: str) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The header is the row, and the separator the one, that gives the most known headings."""
    candidates = [
        (_known_headings(row), -line, separator)
        for separator in ",;\t"
        for line, row in itertools.islice(_rows(text, separator, name, False), _HEADER_WITHIN)
    ]
    known, line, separator = max(candidates, key=lambda each: each[:2], default=(0, 0, ""))
    if not known:
        raise UsageError(
            f"The roster {name} has no header row. Use Canvas's gradebook, Moodle's grading "
            "worksheet, or a CSV file with a column headed name, id or email."
        )
    rows = itertools.dropwhile(lambda each: each[0] < -line, _rows(text, separator, name, True))
    return next(rows)[1], rows


def _rows(text: str, separator: str, name: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """With their line numbers. A quote that is never closed would swallow students silently."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield reader.line_num, cells
    except csv.Error as error:
        if strict:
            raise UsageError(f"{name}, line {reader.line_num}: {error}.") from None


def _known_headings(row: list[str]) -> int:
    titles = [heading(cell) for cell in row]
    return len(_KNOWN.intersection(titles)) + (4 if _worksheet(titles, row) else 0)


def _worksheet(titles: list[str], header: list[str]) -> Worksheet | None:
    english = ["grade", "maximum grade", "last modified submission", "last modified grade"]
    if set(english) <= set(titles):
        return Worksheet(*map(titles.index, english))
    # In other languages: the two "Last modified (…)" columns, and the three before them.
    dates = [index for index, cell in enumerate(header) if re.search(r"\([^\d()]+\)$", cell)]
    if len(dates) == 2 and dates[0] > 3 and len({header[i].split("(")[0] for i in dates}) == 1:
        return Worksheet(dates[0] - 3, dates[0] - 2, *dates)
    return None


def _person(roster: Roster, line: int, row: list[str], cells: dict[str, str]) -> Student:
    def first(titles: tuple[str, ...]) -> str:
        return next(filter(None, map(cells.get, titles)), "")

    name = first(_NAMES) or f"{first(_FIRST)} {first(_LAST)}".strip()
    aliases = [cells[title] for title in (*_IDS, *_ALIASES, "student") if cells.get(title)]
    aliases += [cell for cell in row if re.fullmatch(r"[^@\s]+@[^@\s]+", cell)]
    aliases += [alias.partition("@")[0] for alias in aliases if "@" in alias]
    id, submitted, place = first(_IDS), cells.get("submitted", ""), f"{roster.name}, line {line}"
    if roster.worksheet:
        if not (participant := _PARTICIPANT.fullmatch(cells.get("identifier") or row[0])):
            raise UsageError(f"{place}: {row[0]!r} is not an identifier like 'Participant 123'.")
        id, submitted = participant[1], row[roster.worksheet.submitted].strip("-")
        if "identifier" not in cells and roster.worksheet.grade > 2:  # unless marking is blind
            name = row[1]
        label = f"{name or 'Participant'}_{id}"
    elif roster.platform == "canvas":
        if not id.isdecimal():
            raise UsageError(f"{place}: {id!r} is not a Canvas ID.")
        label = f"{''.join(words(first(_NAMES) or first(_LAST) + first(_FIRST)))}_{id}"
    elif not (label := first(("student", "login", "username")) or name or id or first(_ALIASES)):
        raise UsageError(f"{place}: there is no name, id or email.")
    return Student(
        label, name or label, roster.platform, id, aliases, submitted=submitted, line=line
    )
