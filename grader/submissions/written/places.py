"""Where a student writes an answer: a string in a Python file, or under a heading in a notebook."""

import re
import textwrap

from grader.authoring.questions import Question

PLACEHOLDER = "Write your answer here."
_WIDTH = 96


def answer_stub(question: Question) -> str:
    """The question as a comment, and a string for its answer. Raw, so that LaTeX is safe in it."""
    paragraphs = f"Question {question.number}. {question.text}".split("\n\n")
    wrapped = "\n\n".join(textwrap.fill(paragraph, _WIDTH) for paragraph in paragraphs)
    comment = "\n".join(f"# {line}".rstrip() for line in wrapped.split("\n"))
    return f'{comment}\nanswer_{question.id} = r"""\n{PLACEHOLDER}\n"""\n'


def answer_cells(question: Question) -> list[str]:
    """Two Markdown cells. All the cells up to the next heading of this level are the answer."""
    return [f"### Question {question.number} (`{question.id}`)\n\n{question.text}", PLACEHOLDER]


def assignment_to(question: Question) -> re.Pattern[str]:
    """Finds `answer_ID =`, even in code that does not compile."""
    return re.compile(rf"^[ \t]*answer_{question.id}[ \t]*(?::[ \t]*str[ \t]*)?\+?=", re.M | re.I)


def heading_of(question: Question) -> re.Pattern[str]:
    """Finds the first line of `answer_cells`, whatever number the question had then."""
    return re.compile(rf"^#+ +Question \d+ \(`{question.id}`\).*", re.M)


def has_place(question: Question, text: str) -> bool:
    """Whether a Python file's text, or the joined cells of a notebook, have a place for it."""
    return bool(assignment_to(question).search(text) or heading_of(question).search(text))
