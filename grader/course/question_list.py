"""An assignment's written questions, from its questions.py."""

import math
from functools import cache

from grader.authoring.questions import Question
from grader.course.assignment import Assignment
from grader.model.errors import AuthorError


@cache
def declared_questions(assignment: Assignment) -> list[Question]:
    if (rubric := assignment.folder / "rubric.toml").exists():
        raise AuthorError(f"Students would get {rubric}. Move it to {assignment.solutions}.")
    module = assignment.module("questions")
    members = vars(module).items() if module else ()
    found = [(name, member) for name, member in members if isinstance(member, Question)]
    for name, question in found:
        if type(question.points) not in (int, float) or not 0 < question.points < math.inf:
            raise AuthorError(
                f"The question {name} needs points above 0 to be marked out of. "
                "To leave it out of the grade, add optional=True."
            )
        if not question.text:
            raise AuthorError(f"The question {name} has no text.")
        if name in {check.id for check in assignment.checks}:
            raise AuthorError(f"{name} is both a question and a check. Rename one of them.")
    return [each._replace(id=name, number=n) for n, (name, each) in enumerate(found, start=1)]
