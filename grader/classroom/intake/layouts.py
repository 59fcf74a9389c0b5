"""Tell from the names in a folder or a platform's download who handed in what."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from grader.classroom.intake.archives import MAX_DEPTH, Entry, Zipped, open_zip
from grader.classroom.intake.gradescope import METADATA, gradescope_students
from grader.classroom.intake.students import Student, folded
from grader.classroom.intake.uploads import is_link
from grader.model.errors import UsageError
from grader.submissions.files import CODE_SUFFIXES, is_clutter, valid_name

_CANVAS = re.compile(
    r"(?P<name>[^ .]*?)(?P<late>_late)?_(?P<id>[1-9]\d*)_"
    r"(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))",
    re.IGNORECASE | re.DOTALL,
)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>late_)?(?P<name>anon_\w{5})(?P<id>)_"
    r"(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))",
    re.IGNORECASE | re.DOTALL,
)
_CANVAS_SUFFIX = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?", re.DOTALL
)
_SYSTEM_FILES = {"thumbs.db", "desktop.ini"}


@contextlib.contextmanager
def open_download(path: Path, is_ours: Callable[[Path], bool]) -> Iterator[list[Student]]:
    """Their uploads can be read inside the block. Entries that are ours are nobody's work."""
    with contextlib.ExitStack() as files:
        if path.is_dir():
            folder: Entry = path
        elif path.is_file() and path.suffix.lower() not in CODE_SUFFIXES:
            folder = open_zip(files.enter_context(path.open("rb")), path.name)
        elif path.exists():
            raise UsageError(f"{path} is not a folder or a zip. For one file, use `grader check`.")
        else:
            raise UsageError(f"There is no folder or zip at {path}.")
        if not (students := _find_students(folder, is_ours)):
            raise UsageError(f"There are no submissions in {path}.")
        yield students


def _find_students(folder: Entry, is_ours: Callable[[Path], bool]) -> list[Student]:
    """Looks through wrapping folders, but takes a lone student's folder for a student."""
    entries = plain = _entries(folder, is_ours)
    for _ in range(MAX_DEPTH):
        for layout in _gradescope, _moodle, _canvas:
            if students := layout(entries):
                return students
        if len(entries) != 1 or is_link(entries[0]) or not entries[0].is_dir():
            break
        lone, entries = entries[0], _entries(entries[0], is_ours)
        if _wraps_a_class(lone, entries):
            plain = entries
    return _plain(plain)


def _wraps_a_class(folder: Entry, entries: list[Entry]) -> bool:
    has_code = any(entry.name.lower().endswith(CODE_SUFFIXES) for entry in entries)
    return "submissions" in folder.name.lower() or (
        sum(map(_is_work, entries)) > 1 and (isinstance(folder, Zipped) or not has_code)
    )


def _is_work(entry: Entry) -> bool:
    return entry.is_dir() or entry.name.lower().endswith((*CODE_SUFFIXES, ".zip"))


def _entries(folder: Entry, is_ours: Callable[[Path], bool]) -> list[Entry]:
    children: Iterator[Entry] = folder.iterdir()
    return [
        entry
        for entry in sorted(children, key=lambda entry: entry.name)
        # ".." is kept, so that it is refused in plain view.
        if (entry.name == ".." or not is_clutter(entry.name))
        and entry.name.lower() not in _SYSTEM_FILES
        and not (isinstance(entry, Path) and is_ours(entry))
    ]


def _plain(entries: list[Entry]) -> list[Student]:
    """Each is a student, except that alice.pdf beside alice.py is no second Alice."""
    students: list[Student] = []
    documents: list[Student] = []
    for entry in entries:
        name = valid_name(entry.name if entry.is_dir() else PurePosixPath(entry.name).stem)
        student = Student(name, name, uploads={entry.name: entry})
        (students if _is_work(entry) else documents).append(student)
    workers = {folded(student.name) for student in students}
    return students + [each for each in documents if folded(each.name) not in workers]


def _gradescope(entries: list[Entry]) -> list[Student]:
    others = {entry.name: entry for entry in entries}
    if not (metadata := others.pop(METADATA, None)):
        return []
    students = gradescope_students(metadata, others)
    claimed = {entry.name for student in students for entry in student.uploads.values()}
    return students + _plain([entry for name, entry in others.items() if name not in claimed])


def _moodle(entries: list[Entry]) -> list[Student]:
    students: dict[str, Student] = {}
    others = []
    for entry in entries:
        if not (match := _MOODLE.fullmatch(valid_name(entry.name))):
            others.append(entry)
            continue
        name, id = match["name"], match["id"] or ""
        label = f"{name}_{id}" if id else name
        student = students.setdefault(label, Student(label, name, "moodle", id))
        folder = "submission" if match["kind"] == "file" else match["kind"]
        _add_upload(student, match["file"] or folder, entry)
    return [*students.values(), *_plain(others)] if students else []


def _canvas(entries: list[Entry]) -> list[Student]:
    students: dict[str, Student] = {}
    others, attachments = [], []
    for entry in entries:
        text = valid_name(entry.name)
        if not (match := _CANVAS_ANONYMOUS.fullmatch(text) or _CANVAS.fullmatch(text)):
            others.append(entry)
            continue
        name, id = match["name"], match["id"]
        label = f"{name}_{id}" if id else name
        student = students.setdefault(label, Student(label, name, "canvas", id))
        student.marked_late |= bool(match["late"])
        _add_upload(student, match["file"] or match["page"], entry)
        attachments.append((id or name, match["attachment"] or entry.name))
    # Names such as hw_2026_1_alice.py and hw_2026_1_bob.py only look like Canvas's.
    if len(others) > len(attachments) or len(set(attachments)) < len(attachments):
        return []
    for student in students.values():
        student.uploads = _without_suffixes(student.uploads)
    return [*students.values(), *_plain(others)]


def _add_upload(student: Student, name: str, entry: Entry) -> None:
    usable = name not in student.uploads and not name.startswith(".")
    student.uploads[name if usable else entry.name] = entry


def _without_suffixes(uploads: dict[str, Entry]) -> dict[str, Entry]:
    """Canvas renames a resubmitted helpers.py to helpers-1.py, which nothing could import."""
    restored = {_CANVAS_SUFFIX.sub("", name): entry for name, entry in uploads.items()}
    return restored if len(restored) == len(uploads) else uploads
