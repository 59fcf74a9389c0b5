"""Stop a run whose input is mostly for another assignment."""

from collections import Counter

from grader.classroom.intake.students import Student, safe_name
from grader.classroom.state import State
from grader.classroom.works import read_work
from grader.course.assignment import Assignment
from grader.model.errors import UsageError
from grader.submissions.inference import holds_work_for, other_assignment

_SAMPLE = 10
_FEWEST_UNKNOWN = 3
"""One or two students may really follow their code with an essay. A class does not."""
_UNKNOWN = "some other assignment"


def refuse_wrong_download(
    students: list[Student], assignment: Assignment, state: State | None
) -> None:
    scores = state.scores if state else {}
    stored = {each.work.id for each in state.hand_ins.values()} if state else set()

    def meant_for(student: Student) -> str | None:
        """None if it may be for this assignment."""
        id, submission, outcome = read_work(student.uploads)
        code = None if outcome else submission
        if code and (other := other_assignment(code, assignment)):
            return other
        # Reports, or code from outside the course, are known only by what they would replace.
        is_replacing = scores.get(safe_name(student.label)) and id not in stored
        if is_replacing and len(students) >= _FEWEST_UNKNOWN:
            return None if code and holds_work_for(code, assignment) else _UNKNOWN
        return None

    # The usual download is cleared by a few of its students.
    if any(map(meant_for, students[:: len(students) // _SAMPLE + 1])):
        others = Counter(filter(None, map(meant_for, students)))
        if 2 * others.total() > len(students):
            raise UsageError(
                f"This input seems to be for {others.most_common(1)[0][0]}: {others.total():,} of "
                f"its {len(students):,} submissions are not work on {assignment.id}. Nothing was "
                "changed."
            )
