"""A made-up outcome, for the tests that need no grading."""

from grader.classroom.outcome import Outcome
from grader.course.discovery import find_assignment
from grader.model.result import CheckResult, Result

ASSIGNMENT = find_assignment("project1")
_CHECKS = [
    CheckResult(c.id, c.title, c.hooks, "failed", 0, c.points)
    if "entropy" in c.hooks
    else CheckResult(c.id, c.title, c.hooks, "passed", c.points, c.points)
    for c in ASSIGNMENT.checks
]
LOST_ENTROPY = Outcome(
    "graded",
    result=Result(
        assignment="project1",
        title="",
        submission="a.py",
        score=86,
        max_score=100,
        seed=None,
        checks=_CHECKS,
    ),
)
