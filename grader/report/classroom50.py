"""Classroom 50's result.json. Its runner names the submission through the environment."""

import os
import time

from grader.course.assignment import MAX_SCORE
from grader.model.errors import UsageError
from grader.model.result import Result
from grader.report import plain
from grader.report.formats import as_json

_REQUIRED = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
}
_OPTIONAL = {"review": "REVIEW_URL", "owner": "OWNER", "assignment_type": "ASSIGNMENT_TYPE"}
# Every submission's tests are kept in the class's one file of scores.
_MESSAGE_BYTES = 300


def render(result: Result) -> str:
    tests = [
        _test(check.title, check.score, check.max_score, check.diagnosis or check.message)
        for check in result.checks
    ]
    return _document(result.score, result.max_score, tests)


def rejection(reason: str) -> str:
    """For files that cannot be graded. With no tests, the runner would report a success."""
    return _document(0, MAX_SCORE, [_test("The submission can be graded", 0, MAX_SCORE, reason)])


def _test(name: str, score: float, max_score: float, message: str) -> dict[str, object]:
    return {
        "test-name": name,
        "passed": score == max_score,
        "score": int(score),
        "max-score": int(max_score),
        "message": plain.clip(message, _MESSAGE_BYTES),
    }


def _document(score: float, max_score: float, tests: list[dict[str, object]]) -> str:
    if unset := [name for name in _REQUIRED.values() if not os.environ.get(name)]:
        raise UsageError(f"This format needs {', '.join(unset)}, which Classroom 50's runner sets.")
    given = {key: os.environ.get(name) for key, name in (_REQUIRED | _OPTIONAL).items()}
    return as_json(
        {
            "schema": "classroom50/result/v1",
            "review": given["commit"],
            **{key: value for key, value in given.items() if value},
            "datetime": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            "score": int(score),
            "max-score": int(max_score),
            "tests": tests,
        }
    )
