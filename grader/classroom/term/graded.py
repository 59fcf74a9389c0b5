"""One graded folder, with its records joined to the term's roster."""

import contextlib
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.classroom.grade_upload import GradeUpload, column_titles, is_excused
from grader.classroom.intake.roster import Roster
from grader.classroom.intake.students import Student, folded
from grader.classroom.lateness import timings
from grader.classroom.names import Names
from grader.classroom.platform import find_platform
from grader.classroom.policy import Policy, read_policy_file
from grader.classroom.spreadsheets import read_number
from grader.classroom.stored import StoredClass
from grader.model.errors import UsageError
from grader.model.record import Record
from grader.model.text import shell_command


class FolderEntry(NamedTuple):
    """What a folder holds for one person."""

    record: Record | None = None
    due: datetime | None = None
    doubt: str = ""
    """Why it cannot be used until a person has looked."""
    is_excused: bool = False


class GradedFolder:
    """One assignment's results, by the people on the term's roster."""

    def __init__(self, root: Path, group: str, roster: Roster, ignored: Collection[str]) -> None:
        """`ignored` keys are `folded`."""
        stored = StoredClass(root)
        if not stored.has_every_mark():
            command = shell_command(["grader", "mark", str(root), "--apply"])
            raise UsageError(f"The marks in {root} are newer than its grades. Run: {command}")
        if not stored.records:
            raise UsageError(f"No run of `grader grade` has finished in {root}.")
        self.id, self.root, self.group = stored.assignment, root, group
        self.remarks: list[str] = []
        students = list(stored.students.values())
        self.policy, times = Policy(), {}
        try:
            # Only for its deadlines and its late rule. The scores are those of the last run.
            self.policy = read_policy_file(stored.policy) if stored.policy else Policy()
            times = timings(self.policy, students, Names(students))
        except UsageError:
            self.remarks.append(
                f"Its policy, {stored.policy}, is gone or no longer fits the folder, so missing "
                "work may count as 0 before its deadline."
            )
        self.due = self.policy.due and self.policy.local(self.policy.due)
        self.owns_roster = roster.platform.roster_per_assignment and any(
            s.platform == roster.platform.name and roster.platform.find(s, roster) for s in students
        )
        """Whether the term's roster is the worksheet of this very assignment."""
        self._column: GradeUpload | None = None
        if self.owns_roster or not roster.platform.roster_per_assignment:
            titles = column_titles(self.id, next(iter(stored.records.values())).title)
            with contextlib.suppress(UsageError):  # the term's roster need not have the column
                self._column = GradeUpload(roster, 100, self.policy.upload_column, titles)
        self.strangers: list[str] = []
        """The keys of work that fits nobody on the roster."""
        self._unowned: list[str] = []
        self._entries: dict[int | None, FolderEntry] = {}
        for student in students:
            record, timing = stored.records.get(student.key), times.get(student.key)
            hand_in = stored.folder.state.hand_ins.get(student.work)
            if record and hand_in and record.work not in ("", hand_in.work.id):
                record = None  # it is of the work that a stopped run replaced
            if record:  # a term needs only its figures
                record = msgspec.structs.replace(record, checks=[], notices=[])
            if folded(student.key) not in ignored:
                self._add(student, FolderEntry(record, timing.due if timing else self.due), roster)

    def entry(self, person: Student) -> FolderEntry:
        entry = self._entries.get(person.line, FolderEntry(due=self.due))
        grade = self._column.present_grade(person) if self._column else ""
        if is_excused(grade):
            return FolderEntry(is_excused=True)
        if read_number(grade) and not _has_work(entry):
            doubt = "Nothing found, but the roster has a grade. Put it in the policy's [[scores]]."
            return entry._replace(doubt=doubt)
        if self._unowned and not _has_work(entry):
            doubt = f"Nothing found, but {self._unowned[0]} fits nobody and may be theirs."
            return entry._replace(doubt=doubt)
        return entry

    def _add(self, student: Student, entry: FolderEntry, roster: Roster) -> None:
        people = _people(student, roster)
        if not entry.record and student.handed_in:
            entry = entry._replace(doubt="The run that grades it has not finished.")
        if not _has_work(entry):
            if len(people) == 1:
                self._entries.setdefault(people[0].line, entry)
            return
        if not people:
            self.strangers.append(student.key)
            # With an id it is someone who has left. Without, it may be a misnamed file.
            if not (student.id or student.aliases):
                self._unowned.append(student.key)
        for person in people:
            earlier, own = self._entries.get(person.line, FolderEntry()), entry
            if len(people) > 1:
                own = FolderEntry(doubt=f"{student.key} fits several people on the roster.")
            elif _has_work(earlier):
                own = FolderEntry(doubt=f"Several submissions fit them, {student.key} among them.")
            self._entries[person.line] = own


def _has_work(entry: FolderEntry) -> bool:
    record = entry.record
    return bool(
        entry.doubt or (record and (record.status != "missing" or record.score is not None))
    )


def _people(student: Student, roster: Roster) -> list[Student]:
    """Those on the roster who share the most ids, logins and emails with the student."""
    platform = find_platform(student.platform)
    if platform.local_ids:  # they are another number in each assignment
        aliases = [alias for alias in student.aliases if alias != student.id]
        student = replace(student, id="", aliases=aliases)
    is_native = platform is roster.platform and not platform.local_ids
    people = platform.find(student, roster) if is_native else roster.find(student)
    shared = [len(student.identifiers() & person.identifiers()) for person in people]
    return [person for person, count in zip(people, shared, strict=True) if count == max(shared)]
