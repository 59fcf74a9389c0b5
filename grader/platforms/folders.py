"""Plain folders: one file, folder or zip for each student, perhaps in a folder for each section."""

import re
from pathlib import PurePosixPath

from grader.classroom.intake.archives import Entry
from grader.classroom.intake.layouts import Listing, holds_code, is_folder, is_work
from grader.classroom.intake.students import Student, folded
from grader.classroom.platform import PLAIN, Platform
from grader.submissions.files import valid_name

_SECTION = re.compile(
    r"(.*[ _-])?(section|sec|sect|tutorial|recitation|cohort)([ _-]+\w+|\d+\w?|(?-i:[A-Z]\d*))",
    re.IGNORECASE,
)


class Folders(Platform):
    name = PLAIN

    def students(self, listing: Listing) -> list[Student]:
        folders = {each.name: listing.inside(each) for each in listing.entries if is_folder(each)}
        all_sections = _hold_only_students(list(folders.values()))
        students, entries = [], []
        for entry in listing.entries:
            inner = folders.get(entry.name)
            if not inner or not any(map(is_work, inner.entries)) or listing.on_roster(entry.name):
                entries.append(entry)
            elif all_sections or _is_section(entry.name, inner):
                students += inner.recognised() or _named(inner.entries)
            elif len([each for each in inner.recognised() if each.platform != PLAIN]) > 1:
                students += inner.recognised()
            else:
                entries.append(entry)
        return students + _named(entries)


def _is_section(name: str, inner: Listing) -> bool:
    """A section is named as one, or most of the work in it is named after people on the roster."""
    names = [_name(entry) for entry in inner.entries if is_work(entry)]
    on_roster = sum(map(inner.on_roster, names))
    return bool(_SECTION.fullmatch(name)) or on_roster > max(len(names) / 2, 1)


def _hold_only_students(folders: list[Listing]) -> bool:
    """Whether each holds several folders or zips and no code, and no two use the same names.

    Students' own folders repeat names such as src and tests.
    """
    if len(folders) < 2 or any(map(holds_code, folders)):
        return False
    names = [[_name(entry) for entry in each.entries if is_work(entry)] for each in folders]
    distinct = len({name for each in names for name in each}) == sum(map(len, names))
    return distinct and all(len(each) > 1 for each in names)


def _named(entries: list[Entry]) -> list[Student]:
    """Each is a student, except that alice.pdf beside alice.py is no second Alice."""
    students: list[Student] = []
    documents: list[Student] = []
    for entry in entries:
        student = Student(_name(entry), _name(entry), uploads={entry.name: entry})
        (students if is_work(entry) else documents).append(student)
    workers = {folded(student.name): student for student in students}
    for each in documents:
        if worker := workers.get(folded(each.name)):
            worker.uploads |= each.uploads
        else:
            students.append(each)
    return students


def _name(entry: Entry) -> str:
    return valid_name(entry.name if entry.is_dir() else PurePosixPath(entry.name).stem)
