"""Join the download to the roster. A doubtful match is no match, and is noted."""

from collections import Counter
from dataclasses import replace

from grader.classroom.intake.roster import Roster
from grader.classroom.intake.students import Student
from grader.classroom.platform import find_platform
from grader.model.doubts import Topic
from grader.model.errors import UsageError


def join_roster(students: list[Student], roster: Roster) -> list[Student]:
    """Copies of the students with what the roster adds, then those on it who handed nothing in."""
    matches = [match for student in students for match in _matches(student, roster)]
    claims = Counter(people[0].line for _, people in matches if len(people) == 1)
    for student, people in matches:
        if len(people) == 1 and claims[people[0].line] == 1:
            _add_facts(student, people[0])
        else:
            student.doubt(Topic.IDENTITY, _why_unmatched(people))
    missing = [replace(person) for person in roster.people if person.line not in claims]
    return [student for student, _ in matches] + missing


def _matches(student: Student, roster: Roster) -> list[tuple[Student, list[Student]]]:
    """The student, or each member of their group, with the people on the roster who fit."""
    platform, student = find_platform(student.platform), replace(student)
    if platform is not roster.platform:
        if platform.takes_upload and roster.platform.takes_upload:
            raise UsageError(
                f"The download is from {platform.name.title()}, but the roster {roster.name} is "
                f"from {roster.platform.name.title()}."
            )
        return [(student, roster.find(student, by_id=not platform.local_ids))]
    return [
        (replace(student, label=person.label, id=person.id, teammate=number > 0), [person])
        for number, person in enumerate(platform.members(student, roster))
    ] or [(student, platform.find(student, roster))]


def _add_facts(student: Student, person: Student) -> None:
    student.line, student.name = person.line, person.name
    student.aliases = [*student.aliases, person.label, person.id, *person.aliases]
    student.submitted = student.submitted or person.submitted
    student.due = student.due or person.due
    student.feedback_names = student.feedback_names | person.feedback_names
    if student.platform == person.platform:  # a draft says nothing of work that came another way
        student.hold = student.hold or person.hold


def _why_unmatched(people: list[Student]) -> str:
    if not people:
        return "Not on the roster, so no upload file has this grade."
    if len(people) > 1:
        lines = ", ".join(str(person.line) for person in people[:10])
        return f"Fits lines {lines} of the roster, so it is given to none."
    return (
        f"Line {people[0].line} of the roster fits several submissions, so it gets the grade of "
        "none. Remove all but one."
    )
