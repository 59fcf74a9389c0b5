"""Where a student writes an answer: a string in a Python file, or under a heading in a notebook."""

import re
import textwrap

from grader.authoring.questions import Question

PLACEHOLDER = "Write your answer here."
_WIDTH = 96

# Patterns, and not a parser, since an answer counts even if the code around it does not compile.
_STRING = r"""[rRfFuU]{0,2}(?:
    \"\"\"(.*?)(?:\"\"\"|\Z) | '''(.*?)(?:'''|\Z) | "((?:[^"\\\n]|\\.)*+)"? | '([^\n]*)'
)"""
STRING = re.compile(_STRING, re.VERBOSE | re.DOTALL)
VARIABLE = re.compile(
    rf"""^[ \t]*+answer_(?P<id>\w++)[ \t]*+(?::[ \t]*+str[ \t]*+)?\+?=[\s(\\]*+
        (?P<strings>(?:\s*+{_STRING})*+)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
HEADING = re.compile(
    r"^(?:#++|\*\*) *+(?:Question|Q) *+(?P<number>\d{1,3})\b(?: \(`(?P<id>\w++)`\))?(?:[.:*]++)?",
    re.MULTILINE | re.IGNORECASE,
)
"""The first line of `answer_cells`, or a heading that a student typed, such as `## Q2`."""


def answer_stub(question: Question) -> str:
    """The question as a comment, and a string for its answer. Raw, so that LaTeX is safe in it."""
    paragraphs = f"Question {question.number}. {question.text}".split("\n\n")
    wrapped = "\n\n".join(textwrap.fill(paragraph, _WIDTH) for paragraph in paragraphs)
    comment = "\n".join(f"# {line}".rstrip() for line in wrapped.split("\n"))
    return f'{comment}\nanswer_{question.id} = r"""\n{PLACEHOLDER}\n"""\n'


def answer_cells(question: Question) -> list[str]:
    """Two Markdown cells. The student may add more, and code cells with plots."""
    return [f"### Question {question.number} (`{question.id}`)\n\n{question.text}", PLACEHOLDER]


def has_place(question: Question, text: str) -> bool:
    """Whether a Python file's text, or the joined cells of a notebook, have a place for it."""
    places = [*VARIABLE.finditer(text), *HEADING.finditer(text)]
    return any((place["id"] or "").lower() == question.id.lower() for place in places)
