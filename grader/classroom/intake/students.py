"""A student as the download and the roster know them, and the key that names their files."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from grader.classroom.intake.archives import Entry

Platform = Literal["canvas", "moodle", "gradescope", "plain"]
_MAX_KEY_BYTES = 120
_UNSAFE = set('<>:"/\\|?*~')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


@dataclass
class Student:
    label: str
    """What to make the key from."""
    name: str
    platform: Platform = "plain"
    id: str = ""
    """The platform's."""
    aliases: list[str] = field(default_factory=list)
    """Emails, logins and other ids."""
    uploads: dict[str, Entry] = field(default_factory=dict)
    """By the names that the student gave them. Empty if nothing was handed in."""
    teammate: bool = False
    """The uploads are those of an earlier student too."""
    submitted: str = ""
    """The time, as the platform wrote it."""
    marked_late: bool = False
    line: int | None = None
    """In the roster."""
    notes: list[str] = field(default_factory=list)
    """For the instructor alone: they may name other students."""
    key: str = ""

    def identifiers(self) -> set[str]:
        return {folded(each) for each in (self.label, self.id, *self.aliases) if each}


def folded(text: str) -> str:
    """Equal for names that a disk or a person would take for the same."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text.strip()).casefold())


def words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(name))


def safe_name(label: str) -> str:
    """Usable as a file's stem on every system, and printable."""
    name = unicodedata.normalize("NFC", label)
    name = "".join(c if c.isprintable() and c not in _UNSAFE else "_" for c in name)
    name = name.encode()[:_MAX_KEY_BYTES].decode(errors="ignore").strip(". ")
    return f"_{name}" if not name or _DEVICE.match(name) else name


def assign_keys(students: Iterable[Student]) -> list[Student]:
    """In order of key. Namesakes are all kept, numbered and noted: none stands for another."""
    by_name: dict[str, list[Student]] = {}
    for student in students:
        student.key = safe_name(student.label)
        by_name.setdefault(folded(student.key), []).append(student)
    for name, namesakes in by_name.items():
        if len(namesakes) > 1:
            for number, student in enumerate(namesakes, start=1):
                student.key += f"~{number}"
                source = ", ".join(entry.name for entry in student.uploads.values())
                student.notes.append(
                    f"{len(namesakes)} entries share this name, and each has its own row. "
                    f"This one is {source or 'from the roster'}."
                )
        elif (original := _COPY_NUMBER.sub("", name)) != name and original in by_name:
            namesakes[0].notes.append(f"This may be another version of {original}'s work.")
    everyone = [student for namesakes in by_name.values() for student in namesakes]
    return sorted(everyone, key=lambda student: folded(student.key))
