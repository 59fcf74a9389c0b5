"""What a Gradescope bundle runs:
`python -m grader.tools.shipping.on_gradescope ROOT FOLDER PACKAGE`.

Any fault of ours is an exception, which leaves the unscored results that run_autograder wrote.
"""

import hmac
import sys
from pathlib import Path

from grader.course.assignment import Assignment
from grader.engine.drawing import draw_book
from grader.model.errors import SubmissionError
from grader.model.storage import write_atomically
from grader.model.text import printable
from grader.report import gradescope
from grader.sandbox.limits import Limits
from grader.session import Session
from grader.submissions.files import read_submission

# The container's 768 MB also hold the judge, the warm processes and the sandbox's files.
LIMITS = Limits(memory_mb=320)


def main(root: Path, folder: str, package: str) -> None:
    source, results = root / "source", root / "results"
    assignment = Assignment(source / "course" / "assignments" / folder, package)
    with Session() as session:
        session.launcher.require_confinement([source, results])
        try:
            submission = read_submission(root / "submission")
            # Each report shows some right answers, so every edit must meet new cases.
            seed = hmac.digest(
                (source / "secret").read_bytes(), submission.digest().encode(), "sha256"
            )
            book = draw_book(assignment, int.from_bytes(seed))
            document = gradescope.render(session.grade(submission, assignment, book, limits=LIMITS))
        except SubmissionError as error:
            document = gradescope.rejection(printable(str(error)))
    write_atomically(results / "results.json", document.encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
