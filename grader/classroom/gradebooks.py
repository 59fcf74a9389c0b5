"""Our own gradebook, and beside it the file that the platform imports."""

from grader.classroom.grade_upload import GradeUpload, column_titles
from grader.classroom.intake.roster import Roster
from grader.classroom.intake.students import Student
from grader.classroom.spreadsheets import to_csv
from grader.course.assignment import Assignment
from grader.model.record import Record
from grader.model.result import rounded
from grader.model.text import printable

GRADEBOOK = "gradebook.csv"
_COLUMNS = ["student", "name", "status", "score", "max_score"]
_COLUMNS += ["earned", "days_late", "late_penalty", "adjustment", "note", "by_hand", "comments"]


class Gradebooks:
    """Collects a class's records, one by one."""

    def __init__(
        self, assignment: Assignment, max_score: float, roster: Roster | None, column: str | None
    ) -> None:
        titles = column_titles(assignment.id, assignment.title)
        self.upload = GradeUpload(roster, max_score, column, titles)
        self._checks = dict.fromkeys(_column_of(check.id) for check in assignment.checks)
        self._rows: list[dict[str, object]] = []

    def add(self, student: Student, record: Record) -> None:
        late, by_hand = record.lateness, record.by_hand
        notes = [record.reason, by_hand.reason if by_hand else ""]
        notes += [note.message for note in student.notes]
        cells = [
            *(record.student, record.name, record.status, record.score, record.max_score),
            record.earned,
            late and (late.days or "unknown"),
            late and late.penalty,
            rounded(sum(each.points for each in record.adjustments)) or None,
            printable(" ".join(filter(None, notes))),
            by_hand and by_hand.points,
            "\n".join(record.comments),
        ]
        scores = {_column_of(check.id): check.score for check in record.checks}
        self._checks |= dict.fromkeys(scores)
        self._rows.append({**dict(zip(_COLUMNS, cells, strict=True)), **scores})
        if record.score is not None:
            self.upload.add(student, record.score / record.max_score, _comment(record))

    def files(self) -> dict[str, bytes]:
        header = [*_COLUMNS, *self._checks]
        rows = [[row.get(column) for column in header] for row in self._rows]
        return {GRADEBOOK: to_csv([header, *rows]), **self.upload.files()}


def _column_of(check: str) -> str:
    return f"check {check}" if check in _COLUMNS else check


def _comment(record: Record) -> str:
    """The score and where points went, for a platform that takes a comment with a grade."""
    reason = record.by_hand.reason if record.by_hand else record.reason
    lines = [f"{record.score} / {record.max_score}", reason]
    lost = [] if reason else [check for check in record.checks if check.score < check.max_score]
    lines += [f"{check.title}: {check.score} / {check.max_score}" for check in lost]
    lines += dict.fromkeys(check.diagnosis or "" for check in lost)
    lines += record.comments
    if record.lateness and record.lateness.penalty:
        lines.append(f"Late: {-record.lateness.penalty:+}")
    lines += [f"{each.reason}: {each.points:+}" for each in record.adjustments]
    return "\n".join(filter(None, lines))
