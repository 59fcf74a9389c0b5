"""Scores given by hand in the policy. Each belongs to the work that it was given for."""

from grader.classroom.intake.students import Student, folded
from grader.classroom.names import Names
from grader.classroom.policy import Policy
from grader.classroom.state import State
from grader.model.doubts import Topic
from grader.model.errors import UsageError
from grader.model.record import ScoreByHand
from grader.model.result import rounded
from grader.model.text import printable

_NO_WORK = "none"


def scores_by_hand(
    policy: Policy, students: list[Student], state: State, before: dict[str, str]
) -> dict[str, ScoreByHand]:
    """The scores that still hold, by key. Each of the others becomes a doubt.

    A new score is for the work that the instructor could see when they wrote it. `before` has
    that work's id for each hand-in, as of the start of this run.
    """
    names, by_key = Names(students), {student.key: student for student in students}
    seen, holding = set(), {}
    for entry in policy.scores:
        student = by_key[names.key(str(entry.student))]
        if student.key in seen:
            raise UsageError(f"The policy gives {student.key} two scores by hand.")
        seen.add(student.key)
        points = rounded(entry.points)
        now = state.hand_ins[student.work].work.id if student.handed_in else _NO_WORK
        name = f"{folded(str(entry.student))}: {points}"
        given_for = entry.work or state.scored_work.get(name) or before.get(student.work) or now
        state.scored_work[name] = given_for
        if given_for == now:
            holding[student.key] = ScoreByHand(points, printable(entry.reason))
        else:
            message = (
                f"The {points} given by hand was for other work, so it no longer counts. Delete "
                f'it from the policy, or add work = "{now}" to give it for this work.'
            )
            student.doubt(Topic.POLICY, message)
    return holding
