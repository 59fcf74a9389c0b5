"""totals.csv: a row for each student, in percent."""

from grader.classroom.spreadsheets import to_csv
from grader.classroom.term.graded import GradedFolder
from grader.classroom.term.settings import Term
from grader.classroom.term.totals import Score, StudentTerm
from grader.model.result import Points, rounded

TOTALS = "totals.csv"


def totals_table(term: Term, folders: list[GradedFolder], students: list[StudentTerm]) -> bytes:
    header = ["student", "name", "total", "so_far", *(f"group {name}" for name in term.groups)]
    header += [*(folder.id for folder in folders), "dropped", "late_days_used", "note"]
    rows = [
        [
            *(student.person.key, student.person.name),
            *map(_figure, [student.total, student.so_far, *student.groups.values()]),
            *map(_cell, student.scores),
            " ".join(score.folder.id for score in student.scores if score.is_dropped),
            term.late_days - student.days_left,
            " ".join([*(f"{s.folder.id}: {s.waiting}" for s in student.waiting), *student.behind]),
        ]
        for student in students
    ]
    return to_csv([header, *rows])


def _cell(score: Score) -> Points | str | None:
    return _figure(score.percent) if score.percent is not None or score.waiting else "excused"


def _figure(percent: float | None) -> Points | None:
    return None if percent is None else rounded(percent)
