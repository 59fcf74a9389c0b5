"""Apply the policy to what the checks found. Nothing here takes a regrade."""

import difflib
import math
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from grader.classroom.intake.students import Student, folded
from grader.classroom.outcome import Outcome
from grader.classroom.policy import Policy
from grader.classroom.times import parse_time, slashed_order
from grader.course.assignment import Assignment
from grader.model.doubts import Topic
from grader.model.errors import UsageError
from grader.model.record import Adjustment, Lateness, Record
from grader.model.result import CheckResult, rounded
from grader.model.text import printable


class Scorer:
    """Making one finds all that is wrong between the policy and the class, before any grading."""

    def __init__(self, assignment: Assignment, policy: Policy, students: list[Student]) -> None:
        self._assignment = assignment
        self._policy = policy
        self.max_score = sum(policy.points.get(c.id, c.points) for c in assignment.checks)
        if not self.max_score:
            raise UsageError("The policy leaves no points to earn.")
        names = _Names(students)
        self._extensions = {names.key(who): due for who, due in policy.extensions.items()}
        if len(self._extensions) < len(policy.extensions):
            raise UsageError("The policy gives one student two extensions, under different names.")
        self._adjustments: dict[str, list[Adjustment]] = {}
        for each in policy.adjustments:
            adjustment = Adjustment(rounded(each.points), printable(each.reason))
            self._adjustments.setdefault(names.key(str(each.student)), []).append(adjustment)
        order = slashed_order(each.submitted for each in students)
        self._submitted = {each.key: self._submission_time(each, order) for each in students}
        self._days_late = {each.key: self._count_days(each) for each in students if each.uploads}

    def record(self, student: Student, outcome: Outcome) -> Record:
        result = outcome.result
        checks = list(map(self._weighted, result.checks)) if result else []
        max_score = sum(check.max_score for check in checks) or self.max_score
        has_score = outcome.status in ("graded", "crashed", "empty")
        earned = sum(check.score for check in checks) if has_score else None
        lateness = self._lateness(student, earned or 0, max_score)
        adjustments = self._adjustments.get(student.key, [])
        score = None
        # An adjustment also grades by hand what could not be read, but never covers our fault.
        if has_score or (adjustments and outcome.status != "fault"):
            change = sum(each.points for each in adjustments) - (
                lateness.penalty if lateness else 0
            )
            score = rounded(max((earned or 0) + change, 0))
        record = Record(
            student=student.key,
            name=printable(" ".join(student.name.split()), 200),
            status=outcome.status,
            reason=outcome.reason,
            assignment=self._assignment.id,
            title=self._assignment.title,
            score=score,
            max_score=max_score,
            earned=earned,
            submitted=self._submitted[student.key],
            lateness=lateness,
            adjustments=adjustments,
            checks=checks,
        )
        if not result:
            return record
        copied = "submission", "notices", "confinement", "student_seconds"
        return replace(record, **{name: getattr(result, name) for name in copied})

    def _weighted(self, check: CheckResult) -> CheckResult:
        points = self._policy.points.get(check.id)
        if points is None or not check.max_score:
            return check
        return replace(
            check, score=rounded(check.score * points / check.max_score), max_score=points
        )

    def _lateness(self, student: Student, earned: float, max_score: float) -> Lateness | None:
        days, late = self._days_late.get(student.key, 0), self._policy.late
        if days == 0:
            return None
        percent = min(late.percent + late.percent_per_day * (days or 1), late.max_percent)
        return Lateness(days, rounded(min(max_score * percent / 100, earned)))

    def _count_days(self, student: Student) -> int | None:
        """None if it is late by an unknown time."""
        late, extension = self._policy.late, self._extensions.get(student.key)
        due, submitted = extension or self._policy.due, self._submitted[student.key]
        if due and submitted:
            # In UTC, so that a change of the clocks makes no day longer.
            delay = submitted - self._policy.local(due).astimezone(UTC)
            delay -= timedelta(minutes=late.grace_minutes)
            return max(math.ceil(delay / timedelta(days=1)), 0)
        if student.marked_late and extension:
            student.doubt(
                Topic.TIME, "Marked late at an unknown time, so the extension excuses it."
            )
        elif student.marked_late:
            if late.percent_per_day:
                student.doubt(
                    Topic.TIME, "Marked late at an unknown time, which counts as one day."
                )
            return None
        elif (late.percent or late.percent_per_day) and not student.marks_lateness:
            lacking = "the policy has no due date" if submitted else "the time is unknown"
            student.doubt(Topic.TIME, f"Taken to be on time: {lacking}.")
        return 0

    def _submission_time(self, student: Student, order: str | None) -> datetime | None:
        if not (student.submitted and student.uploads):
            return None
        try:
            return self._policy.local(parse_time(student.submitted, order))
        except ValueError as error:
            if self._policy.due or student.key in self._extensions:
                raise UsageError(f"When did {student.key} hand in? {error}.") from None
            return None


class _Names:
    """A policy may name a student by key, or by any id, email or name that is theirs alone."""

    def __init__(self, students: list[Student]) -> None:
        self._keys: dict[str, set[str]] = {}
        for student in students:
            for name in student.identifiers() | {folded(student.name)}:
                self._keys.setdefault(name, set()).add(student.key)
        self._keys |= {folded(student.key): {student.key} for student in students}

    def key(self, name: str) -> str:
        keys = sorted(self._keys.get(folded(name), ()))
        if len(keys) > 1:
            raise UsageError(f"The policy names {name!r}, which fits {' and '.join(keys[:5])}.")
        if not keys:
            guesses = difflib.get_close_matches(folded(name), self._keys, n=1)
            raise UsageError(
                f"The policy names {name!r}, who is not in this class."
                + "".join(f" Did you mean {guess!r}?" for guess in guesses)
                + " If they have handed in nothing yet, pass --roster."
            )
        return keys[0]
