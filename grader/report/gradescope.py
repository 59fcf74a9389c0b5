"""Gradescope's results.json."""

from grader.model.result import Result
from grader.report import plain
from grader.report.formats import as_json

_TEXT_BYTES = 10_000
# Gradescope reads the top-level output as HTML unless told otherwise.
_AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def render(result: Result) -> str:
    tests = [
        {
            "number": str(number),
            "name": check.title,
            "status": "passed" if check.status == "passed" else "failed",
            "score": check.score,
            "max_score": check.max_score,
            "output": plain.explanation(check, _TEXT_BYTES),
        }
        for number, check in enumerate(result.checks, start=1)
    ]
    return _document(plain.notices(result, _TEXT_BYTES), score=result.score, tests=tests)


def rejection(reason: str) -> str:
    """For files that cannot be graded as they were handed in."""
    return _document(f"{reason}\nNothing was graded. Put that right and submit again.", score=0)


def _document(output: str, **fields: object) -> str:
    return as_json({"output": output, **_AS_TEXT, **fields})
