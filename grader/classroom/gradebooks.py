"""The gradebook, and the files that Canvas and Moodle import."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence

from grader.classroom.folder import CANVAS, GRADEBOOK, MOODLE
from grader.classroom.intake.roster import Roster, heading
from grader.classroom.intake.students import Student, folded, words
from grader.course.assignment import Assignment
from grader.model.errors import UsageError
from grader.model.record import Record
from grader.model.result import rounded
from grader.model.text import printable

_COLUMNS = ["student", "name", "status", "score", "max_score"]
_COLUMNS += ["earned", "days_late", "late_penalty", "adjustment", "note"]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"-?[\d.,]*")  # numbers, and Moodle's "-" for no date
_CANVAS_ASSIGNMENT = re.compile(r"(.+) \(\d+\)")


class Gradebooks:
    """Making one finds the column to fill, so that a doubt about it stops the run at its start."""

    def __init__(
        self, assignment: Assignment, max_score: int, roster: Roster | None, column: str | None
    ) -> None:
        self.advice: list[str] = []
        self._roster = roster
        self._title, self._maximum = column or assignment.title, float(max_score)
        self._column: int | None = None
        self._checks = dict.fromkeys(_column_of(check.id) for check in assignment.checks)
        self._rows: list[dict[str, object]] = []
        self._shares: list[tuple[Student, float | None]] = []
        if roster and roster.platform == "canvas":
            self._choose_column(roster, assignment, column)
        elif roster and roster.worksheet:
            maxima = {row[roster.worksheet.maximum] for row in roster.rows.values()}
            self._maximum = _maximum(maxima.pop() if len(maxima) == 1 else "", roster)

    def add(self, student: Student, record: Record) -> None:
        late = record.lateness
        cells = [
            *(record.student, record.name, record.status, record.score, record.max_score),
            record.earned,
            late and (late.days or "unknown"),
            late and late.penalty,
            rounded(sum(each.points for each in record.adjustments)) or None,
            printable(" ".join([record.reason, *student.notes]).strip()),
        ]
        scores = {_column_of(check.id): check.score for check in record.checks}
        self._checks |= dict.fromkeys(scores)
        self._rows.append({**dict(zip(_COLUMNS, cells, strict=True)), **scores})
        share = None if record.score is None else record.score / record.max_score
        self._shares.append((student, share))

    def files(self) -> dict[str, bytes]:
        header = [*_COLUMNS, *self._checks]
        rows = [[_text(row.get(column)) for column in header] for row in self._rows]
        files = {GRADEBOOK: _csv([header, *rows])}
        platforms = {student.platform for student, _ in self._shares}
        if self._roster and self._roster.platform == "canvas":
            files[CANVAS] = self._canvas(self._canvas_roster(self._roster))
        elif self._roster and self._roster.worksheet:
            files[MOODLE] = self._moodle(self._roster)
        elif known := [(s, share) for s, share in self._shares if s.platform == "canvas" and s.id]:
            files[CANVAS] = self._canvas((s.name, s.id, "", self._grade(n)) for s, n in known)
        elif "moodle" in platforms:
            self.advice.append("For a file to upload, pass Moodle's grading worksheet as --roster.")
        if CANVAS in files and self._column is None:
            self.advice.append(
                f"Canvas will take {self._title!r} for a new assignment unless one has that very "
                "title. To fill in another, pass Canvas's gradebook as --roster and name the "
                "assignment as canvas_column in the policy."
            )
        return files

    def _choose_column(self, roster: Roster, assignment: Assignment, wanted: str | None) -> None:
        """Only an exact title is taken: "Project 1 report" is another assignment."""
        titles = {
            index: match[1]
            for index, cell in enumerate(roster.header)
            if (match := _CANVAS_ASSIGNMENT.fullmatch(cell))
        }
        names = [assignment.id, assignment.title, f"{assignment.id} {assignment.title}"]
        squeezed = {"".join(words(name)) for name in ([wanted] if wanted else names)}
        fitting = [
            index for index in titles if folded(roster.header[index]) == folded(wanted or "")
        ]
        fitting = fitting or [i for i in titles if "".join(words(titles[i])) in squeezed]
        if len(fitting) > 1 or (wanted and not fitting):
            choices = ", ".join(repr(roster.header[index]) for index in fitting or titles)
            raise UsageError(
                f"It is unclear which column of {roster.name} to fill in. Set canvas_column in "
                f"the policy to one of: {choices}."
            )
        if fitting:
            self._column, self._title = fitting[0], roster.header[fitting[0]]
            possible = roster.points_possible[self._column] if roster.points_possible else ""
            self._maximum = _maximum(possible, roster)

    def _canvas_roster(self, roster: Roster) -> Iterable[Sequence[str]]:
        """A blank cell erases a grade in Canvas, so where we have none, theirs is kept."""
        section = list(map(heading, roster.header)).index("section")
        shares = {student.line: share for student, share in self._shares}
        for person, (line, row) in zip(roster.people, roster.rows.items(), strict=True):
            theirs = "" if self._column is None else row[self._column]
            grade = "EX" if theirs.upper() == "EX" else self._grade(shares.get(line)) or theirs
            yield person.name, person.id, row[section], grade

    def _canvas(self, students: Iterable[Sequence[str]]) -> bytes:
        rows = [
            ["Student", "ID", "Section", self._title],
            ["Points Possible", "", "", self._grade(1)],
            # Canvas reads any row whose name holds these words as the maximum.
            *([name.replace("Points Possible", "points possible"), *r] for name, *r in students),
        ]
        return _csv([list(map(_text, row)) for row in rows])

    def _moodle(self, roster: Roster) -> bytes:
        """Moodle skips a blank grade, and also one above the maximum."""
        assert roster.worksheet
        shares = {student.line: share for student, share in self._shares}
        # What follows is the teachers' feedback, which Moodle reads back.
        feedback = roster.worksheet.graded + 1
        rows = [list(map(_text, roster.header))]
        for line, row in roster.rows.items():
            rows.append([*map(_text, row[:feedback]), *row[feedback:]])
            share = shares.get(line)
            rows[-1][roster.worksheet.grade] = self._grade(share and min(share, 1))
        return _csv(rows)

    def _grade(self, share: float | None) -> str:
        return "" if share is None else str(rounded(share * self._maximum))


def _column_of(check: str) -> str:
    return f"check {check}" if check in _COLUMNS else check


def _maximum(cell: str, roster: Roster) -> float:
    """Both platforms write it with two decimals, in the user's own notation."""
    number = re.fullmatch(r"(\d[\d.,\s]*?)(?:[.,](\d{1,2}))?", cell)
    maximum = float("{}.{}".format(re.sub(r"\D", "", number[1]), number[2] or 0)) if number else 0
    if not 0 < maximum < math.inf:
        raise UsageError(
            f"{roster.name} does not give the assignment's maximum as one number above 0. "
            "Have the platform grade it in points, and download the file again."
        )
    return maximum


def _text(value: object) -> str:
    """Text that a spreadsheet would run gets an apostrophe."""
    text = "" if value is None else printable(str(value), 30_000)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
