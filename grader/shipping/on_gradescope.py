"""What a Gradescope bundle runs: `python -m grader.shipping.on_gradescope ROOT ID`.

Any fault of ours is an exception, which leaves the unscored results that run_autograder wrote.
"""

import sys
from pathlib import Path

from grader.cases.store import public_book
from grader.course.discovery import find_assignment
from grader.errors import SubmissionError
from grader.report import gradescope
from grader.sandbox.limits import Limits
from grader.session import Session
from grader.storage import write_atomically
from grader.submission.files import read_submission
from grader.text import printable

# The container's 768 MB also hold the judge, the warm processes and the sandbox's files.
LIMITS = Limits(memory_mb=320)


def main(root: Path, assignment_id: str) -> None:
    assignment = find_assignment(assignment_id)
    book = public_book(assignment)  # in this bundle, the shipped cases are private ones
    with Session() as session:
        session.launcher.require_confinement([root / "source", root / "results"])
        try:
            submission = read_submission(root / "submission")
            document = gradescope.render(session.grade(submission, assignment, book, limits=LIMITS))
        except SubmissionError as error:
            document = gradescope.rejection(printable(str(error)))
    write_atomically(root / "results" / "results.json", document.encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
