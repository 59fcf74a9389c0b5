"""The file of grades that a platform imports."""

from collections.abc import Sequence

from grader.classroom.intake.roster import Roster
from grader.classroom.intake.students import Student, folded, squeezed
from grader.classroom.platform import Grade, GradeColumn, Platform, find_platform
from grader.classroom.spreadsheets import read_number, to_csv
from grader.model.doubts import Doubt, Topic
from grader.model.errors import UsageError
from grader.model.result import rounded


def is_excused(grade: str) -> bool:
    return grade.lower() in ("ex", "exempt")


def column_titles(id: str, title: str) -> list[str]:
    """What an assignment's column may be called."""
    return [title, id, f"{id} {title}"]


class GradeUpload:
    """Collects the grades for one column of a platform's gradebook.

    `column` names a column that must exist. Without it, the column is the one with any of the
    `titles`, or else a new one with the first. It is found at once, so that a doubt about it stops
    a run at its start.
    """

    def __init__(
        self,
        roster: Roster | None,
        max_score: float,
        column: str | None = None,
        titles: Sequence[str] = (),
    ) -> None:
        self.advice: list[str] = []
        self.doubts: dict[str, list[Doubt]] = {}
        """By student key. Like the advice, they are there once `files` has been called."""
        self._roster = roster if roster and roster.platform.takes_upload else None
        self._new = column or titles[0], max_score
        self._column = self._roster and self._choose_column(self._roster, column, titles)
        self._shares: list[tuple[Student, float, str]] = []

    def add(self, student: Student, share: float | None, comment: str = "") -> None:
        """`share` is of the maximum. With None, the student's grade stays as it is."""
        if share is not None:
            self._shares.append((student, share, comment))

    def present_grade(self, student: Student) -> str:
        """The student's cell in the roster's column, if there is one."""
        roster, place = self._roster, self._column.place if self._column else None
        return roster.rows[student.line].cells[place] if roster and place is not None else ""

    def files(self) -> dict[str, bytes]:
        self.advice, self.doubts, files = [], {}, {}
        roster = self._roster
        sources = sorted({student.platform for student, _, _ in self._shares})
        for platform in [roster.platform] if roster else map(find_platform, sources):
            column = self._column or platform.new_column(*self._new)
            grades = self._grades(platform, column) if column else []
            if column and (roster or grades):
                rows = platform.upload(roster, column, grades)
                files[f"{platform.name}-upload.csv"] = to_csv(rows, quote_all=platform.quotes_cells)
            elif roster:
                unclear = _which_column(roster, platform.columns(roster))
                self.advice.append(f"There is no file to upload. {unclear}")
            self.advice += filter(None, [platform.advice(roster, column, grades)])
        return files

    def _choose_column(
        self, roster: Roster, wanted: str | None, titles: Sequence[str]
    ) -> GradeColumn | None:
        """Only an exact title is taken: "Project 1 report" is another assignment."""
        columns = roster.platform.columns(roster)
        names = set(map(squeezed, [wanted] if wanted else titles))
        fitting = [each for each in columns if folded(each.heading) == folded(wanted or "")]
        fitting = fitting or [c for c in columns if not c.title or squeezed(c.title) in names]
        if not (fitting or wanted):
            return None
        if len(fitting) != 1:
            raise UsageError(_which_column(roster, fitting or columns))
        if not fitting[0].maximum:
            raise UsageError(
                f"{roster.name} does not give the assignment's maximum as one number above 0. "
                "Have the platform grade it in points, and download the file again."
            )
        return fitting[0]

    def _grades(self, platform: Platform, column: GradeColumn) -> list[Grade]:
        assert column.maximum
        roster, grades = self._roster, []
        for student, share, comment in self._shares:
            if not (student.line if roster else student.platform == platform.name and student.id):
                continue
            theirs = self.present_grade(student)
            if is_excused(theirs):
                self._doubt(student, "The roster has them excused, so no grade is uploaded.")
                continue
            if share > 1 and platform.caps_grades:
                self._doubt(student, "The platform takes no grade above the maximum, so gets that.")
                share = 1
            points = rounded(share * column.maximum)
            if points < round(read_number(theirs) or 0, 2):
                self._doubt(
                    student, f"The upload lowers the roster's grade of {theirs} to {points}."
                )
            grades.append(Grade(student, points, comment))
        return grades

    def _doubt(self, student: Student, message: str) -> None:
        self.doubts.setdefault(student.key, []).append(Doubt(Topic.UPLOAD, message))


def _which_column(roster: Roster, columns: list[GradeColumn]) -> str:
    if not columns:
        return f"{roster.name} has no column of points. Export it again with the assignment's."
    return (
        f"It is unclear which column of {roster.name} to fill in. In the policy or the term "
        f"file, set `column` to one of: {', '.join(repr(each.heading) for each in columns)}."
    )
