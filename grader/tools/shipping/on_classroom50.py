"""What a Classroom 50 bundle runs in the student's checkout:
`python -m grader.tools.shipping.on_classroom50 ID`.

Any fault of ours is an exception, which the platform records as an error and not as a score.
"""

import sys
from pathlib import Path

from grader.course.discovery import find_assignment
from grader.engine.store import PUBLIC_SEED, public_book
from grader.model.errors import SubmissionError
from grader.model.text import printable
from grader.report import classroom50, github, markdown
from grader.session import Session
from grader.submissions.files import read_submission


def main(assignment_id: str) -> None:
    assignment = find_assignment(assignment_id)
    book = public_book(assignment)
    try:
        with Session() as session:
            result = session.grade(read_submission(Path()), assignment, book, seed=PUBLIC_SEED)
    except SubmissionError as error:
        reason = printable(str(error))
        Path("result.json").write_text(classroom50.rejection(reason), "utf-8")
        print(github.rejection(reason))
    else:
        Path("result.json").write_text(classroom50.render(result), "utf-8")
        Path("release-body.md").write_text(markdown.render(result), "utf-8")
        print(github.render(result))


if __name__ == "__main__":
    main(sys.argv[1])
