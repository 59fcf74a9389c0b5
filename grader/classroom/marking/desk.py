"""What the marking page shows and saves, one answer at a time across the class."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.folder import ROSTER_COPY
from grader.classroom.marking.marks import Digests, Marks
from grader.classroom.marking.results import CHANGED, override_mark
from grader.classroom.marking.rows import KEYS, RUBRIC, Edit, Row, row_at
from grader.classroom.marking.sheet import MAX_COMMENT, rubric_keys
from grader.classroom.marking.store import file_signature
from grader.classroom.remembered import remembered_policy
from grader.classroom.spreadsheets import typed_text
from grader.classroom.state import STATE
from grader.classroom.stored import StoredClass
from grader.course.assignment import Assignment
from grader.model.errors import UsageError
from grader.model.result import rounded
from grader.model.text import printable
from grader.submissions.written.answers import digest_of

_PRESENT_SECONDS = 10
"""How long after its last request a tab still has its answer to itself."""

Status = Literal["unmarked", "marked", "flagged"]


class Place(Struct, frozen=True):
    """Where a tab is, and where it wants to go."""

    tab: str = ""
    question: str = ""
    """Empty if the assignment has none."""
    student: str = ""
    position: int | None = None
    move: Literal["", "first", "next", "previous", "unmarked"] = ""
    names: bool = False
    everything: bool = False
    """Whether to show the code and the checks, in place of the answer."""


class Desk:
    """One class, open for marking. It serves one request at a time."""

    marks: Marks
    order: list[str]
    """The keys of those with work, shuffled, so that a position gives no name away."""

    def __init__(self, assignment: Assignment, root: Path) -> None:
        self._assignment, self._root = assignment, root
        self._digests: Digests = {}
        self._signature: object = None
        self._basis: object = None
        self._tabs: dict[str, tuple[str, str, float]] = {}
        self._statuses: dict[Row, Status] = {}
        self._rubric: list[Row | None] = []
        self.follow_folder()

    def follow_folder(self) -> None:
        """Takes in what `grade` has added since the last call."""
        if (signature := file_signature(self._root / STATE)) == self._signature:
            return
        stored = StoredClass(self._root)
        state = stored.folder.state
        if not any(each.work.file for each in state.hand_ins.values()):
            raise UsageError(
                f"{self._root} has no copy of anyone's work, as when an earlier release wrote it. "
                "Run `grader grade` on the download again."
            )
        points = remembered_policy(state, self._assignment).points
        roster = file_signature(self._root / ROSTER_COPY)
        # Each writing of the reports changes the scores, which are nothing to this page.
        if (basis := (replace(state, scores={}, marks=""), points, roster)) != self._basis:
            students = list(stored.students.values())
            marks = Marks(self._assignment, stored.folder, students, points, self._digests)
            marks.prepare()
            copied = [k for k, each in marks.owners.items() if state.hand_ins[each.work].work.file]
            self.marks, self.order, self._statuses = marks, sorted(copied, key=digest_of), {}
        self._signature, self._basis = signature, basis

    def find(self, place: Place) -> Place:
        """With the question and the student that it leads to."""
        questions = list(self.marks.questions)
        counted = [id for id in questions if self.marks.worth[id]] or questions
        question = place.question if place.question in questions else "".join(counted[:1])
        position = self.order.index(place.student) if place.student in self.order else 0
        position = position if place.position is None else place.position
        position += {"next": 1, "previous": -1}.get(place.move, 0)
        if question and place.move in ("first", "unmarked"):
            # Once a question is done, the next unmarked answer is in another that counts.
            for each in [question, *counted] if place.move == "unmarked" else [question]:
                start = position + 1 if (place.move, each) == ("unmarked", question) else 0
                if (found := self._unmarked(each, start, place.tab)) is not None:
                    question, position = each, found
                    break
        return replace(place, question=question, student=self.order[position % len(self.order)])

    def state(self, place: Place) -> dict[str, Any]:
        """All of the page that a mark can change."""
        marks, question = self.marks, place.question
        self._tabs[place.tab] = question, place.student, time.monotonic()
        statuses = {id: self._statuses_of(id) for id in marks.questions}
        row = row_at(marks.rows, place.student, question)
        scale = marks.scale(question) if question else 0
        mark = marks.mark(row, scale)
        items = [row_at(marks.rows, RUBRIC, question, key) for key in KEYS]
        own: Sequence[str] = statuses.get(question) or [""] * len(self.order)
        position = self.order.index(place.student)
        return {
            "question": question,
            "student": place.student,
            "position": position,
            "row": row,
            "points": _rounded(mark.points),
            "out_of": scale,
            "flag": mark.problem or CHANGED * (own[position] == "flagged"),
            "rubric": [
                {"key": item.rubric, "row": item, "points": _rounded(item.points_out_of(scale))}
                for item in items
                if item.comment
            ],
            "new_item": next((item for item in items if not item.comment), None),
            "statuses": own,
            "done": {id: each.count("marked") for id, each in statuses.items()},
            "remaining": self._remaining(question, own) if question else "",
        }

    def save(self, edit: Edit) -> None:
        """Raises UsageError, and saves nothing, if the row could not be used."""
        after = replace(
            edit.after,
            points=edit.after.points and round(edit.after.points, 6),
            rubric=rubric_keys(edit.after.rubric),
            comment=printable(typed_text(edit.after.comment.strip()), MAX_COMMENT),
            marker=printable(edit.after.marker.strip(), 40),
            answer=printable(edit.after.answer, 40),
            conflict="",
        )
        if after.key != edit.before.key or after.student not in (RUBRIC, *self.marks.owners):
            raise UsageError("That work is not in this class. Load the page again.")
        if problem := after.malformed() or self._problem(after):
            raise UsageError(problem)
        self.marks.update([Edit(edit.before, after)])

    def _problem(self, row: Row) -> str:
        marks = self.marks
        if row.question not in marks.questions:
            is_override = row.out_of is not None and not row.is_blank
            return override_mark(marks, row, row.out_of or 0).problem if is_override else ""
        scale = marks.scale(row.question)
        if row.student != RUBRIC:
            return marks.mark(row, scale).problem
        if abs(row.points_out_of(scale) or 0) > scale:
            return f"An item is worth from {-scale:g} to {scale:g} points."
        if row.points is not None and not row.comment:
            return "An item needs some words."
        rows = (row_at(marks.rows, key, row.question) for key in self.order)
        if not row.comment and (uses := sum(row.rubric in each.rubric for each in rows)):
            return f"It is in {uses:,} of the marks. Take it off those first, or give it 0 points."
        return ""

    def _statuses_of(self, question: str) -> list[Status]:
        marks = self.marks
        rubric = [marks.rows.get((RUBRIC, id, key)) for id in marks.questions for key in KEYS]
        if rubric != self._rubric:
            self._rubric, self._statuses = rubric, {}
        rows = (marks.rows.get((key, question, "")) for key in self.order)
        return [
            (self._statuses.get(row) or self._status(row)) if row else "unmarked" for row in rows
        ]

    def _status(self, row: Row) -> Status:
        mark = self.marks.mark(row, self.marks.scale(row.question))
        status: Status = "flagged" if mark.problem else "unmarked"
        if mark.points is not None:
            status = "flagged" if self.marks.has_changed(row) else "marked"
        self._statuses[row] = status
        return status

    def _unmarked(self, question: str, start: int, tab: str) -> int | None:
        """The next that needs a person, passing over those that other tabs have open."""
        taken = {
            student
            for other, (at, student, seen) in self._tabs.items()
            if other != tab and at == question and time.monotonic() - seen < _PRESENT_SECONDS
        }
        statuses, count = self._statuses_of(question), len(self.order)
        open_ = [n % count for n in range(start, start + count) if statuses[n % count] != "marked"]
        return min(open_, key=lambda n: self.order[n] in taken, default=None)

    def _remaining(self, question: str, statuses: Sequence[str]) -> str:
        words = {"unmarked": "to mark", "flagged": "to look at again"}
        left = [f"{statuses.count(each):,} {words[each]}" for each in words if each in statuses]
        worth = "" if self.marks.worth[question] else " The policy gives it no points."
        return f"{', '.join(left) or 'This question is all marked'}.{worth}"


def _rounded(points: float | None) -> float | None:
    return points and rounded(points)
