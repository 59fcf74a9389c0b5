"""Join the download to the roster. A doubtful match is no match, and is noted."""

from collections import Counter
from dataclasses import replace

from grader.classroom.intake.roster import Roster
from grader.classroom.intake.students import Student, words
from grader.model.errors import UsageError

_WITH_UPLOADS = ("canvas", "moodle")


def join_roster(students: list[Student], roster: Roster) -> list[Student]:
    """The students with what the roster adds, then those on it who handed nothing in."""
    others = {student.platform for student in students} & set(_WITH_UPLOADS) - {roster.platform}
    if others and roster.platform in _WITH_UPLOADS:
        raise UsageError(
            f"The download is from {others.pop().title()}, but the roster {roster.name} is from "
            f"{roster.platform.title()}."
        )
    index = _Index(roster)
    matches = [
        (member, people)
        for student in students
        for member, people in _members(student, roster) or [(student, index.find(student))]
    ]
    claims = Counter(people[0].line for _, people in matches if len(people) == 1)
    for student, people in matches:
        if not people:
            student.notes.append("Not on the roster, so no upload file has this grade.")
        elif len(people) > 1:
            lines = ", ".join(str(person.line) for person in people[:10])
            student.notes.append(f"Fits lines {lines} of the roster, so it is given to none.")
        elif claims[people[0].line] > 1:
            student.notes.append(
                f"Line {people[0].line} of the roster fits several submissions, so it gets the "
                "grade of none. Remove all but one."
            )
        else:
            student.line, student.name = people[0].line, people[0].name
            student.aliases = [*student.aliases, people[0].id, *people[0].aliases]
            student.submitted = student.submitted or people[0].submitted
    missing = [person for person in roster.people if person.line not in claims]
    return [student for student, _ in matches] + missing


def _members(student: Student, roster: Roster) -> list[tuple[Student, list[Student]]]:
    """Moodle names a group's folder after the group, with an id that is no participant's."""
    group = roster.groups.get("".join(words(student.name)), [])
    return [
        (replace(person, uploads=student.uploads, line=None, teammate=number > 0), [person])
        for number, person in enumerate(group if student.platform == "moodle" else [])
    ]


class _Index:
    def __init__(self, roster: Roster) -> None:
        self._platform = roster.platform
        self._by_id = {person.id: person for person in roster.people}
        self._by_identifier: dict[str, list[Student]] = {}
        self._by_name: dict[str, list[Student]] = {}
        for person in roster.people:
            for identifier in person.identifiers():
                self._by_identifier.setdefault(identifier, []).append(person)
            for spelling in _spellings(person.name):
                self._by_name.setdefault(spelling, []).append(person)

    def find(self, student: Student) -> list[Student]:
        if student.platform == self._platform and student.platform in _WITH_UPLOADS:
            person = self._by_id.get(student.id)
            return [person] if person and _agree(student, person) else []
        found = {
            person.line or 0: person
            for identifier in student.identifiers()
            # A participant's number means nothing outside its worksheet.
            if not (student.platform == "moodle" and identifier == student.id)
            for person in self._by_identifier.get(identifier, [])
        }
        by_name = self._by_name.get("".join(words(student.name)), [])
        return [found[line] for line in sorted(found)] or by_name


def _agree(student: Student, person: Student) -> bool:
    """In Moodle a group's id can equal a participant's, so the names must have a word in common.

    Under blind marking the worksheet has no names, and the folders have a single word.
    """
    if student.platform != "moodle":
        return True
    if person.name == person.label:
        return len(words(student.name)) == 1
    return bool(_spellings(student.name) & _spellings(person.name)) or not set(
        words(student.name)
    ).isdisjoint(words(person.name))


def _spellings(name: str) -> set[str]:
    """Without punctuation, and with the family name at either end."""
    parts = words(name)[:10]
    return {"".join(parts[turn:] + parts[:turn]) for turn in range(len(parts))}
