"""An assignment's handout, with its hooks, points and questions listed from the code.

The lists also stand in `handout.md`, between markers, so that it reads whole on GitHub.
`grader show ID --update` rewrites them there.
"""

import base64
import mimetypes
import os
import re
import textwrap

from grader.course.assignment import Assignment
from grader.course.questions import declared_questions


def handout(assignment: Assignment) -> str:
    """Markdown. A generated part goes last if the file has no markers for it."""
    file = assignment.folder / "handout.md"
    text = file.read_text("utf-8-sig") if file.exists() else f"# {assignment.title}\n"
    text = _with_part(text, "hooks and points", _tables(assignment))
    return _with_part(text, "questions", _questions(assignment))


def handout_for_notebook(assignment: Assignment) -> str:
    """With its pictures inside it, and without the questions and the commands for a .py file."""

    def embedded(link: re.Match[str]) -> str:
        file = assignment.folder / link[2]
        if not (
            os.path.isfile(file) and file.resolve().is_relative_to(assignment.folder.resolve())
        ):
            return link[0]
        content = base64.b64encode(file.read_bytes()).decode()
        return f"{link[1]}data:{mimetypes.guess_type(file)[0]};base64,{content}"

    text = _with_part(handout(assignment), "questions", "")
    text = re.sub(r"(?m)^(<!-- .* -->|    grader (start|check|demo) .*)\n\n?", "", text)
    return re.sub(r"(!\[[^]]*\]\()([^)\s]+)", embedded, text)


def _with_part(text: str, name: str, content: str) -> str:
    part = f"<!-- {name}: made by `grader show ID --update` -->\n\n{content}\n\n<!-- end -->"
    text, replaced = re.subn(rf"(?s)<!-- {name}:.*?<!-- end -->", lambda _: part, text)
    return text if replaced or not content else f"{text}\n{part}\n"


def _questions(assignment: Assignment) -> str:
    lines = []
    for question in declared_questions(assignment):
        worth = f" ({question.worth:g} point{'s' * (question.worth != 1)})" * bool(question.worth)
        text = textwrap.indent(question.text, "   ").lstrip()
        lines.append(f"{question.number}. {text}{worth}")
    if not lines:
        return ""
    title = (assignment.module("questions").__doc__ or "Questions").strip().removesuffix(".")
    intro = "Answer these where your starter asks them. A person reads the answers."
    return "\n".join([f"## {title}", "", intro, "", *lines])


def _tables(assignment: Assignment) -> str:
    lines = ["## Hooks", ""]
    for hook in assignment.hooks.values():
        parts = [f"`{part.name}` ({part})" if part.name else str(part) for part in hook.parts]
        returns = f"Returns {'a tuple: ' * hook.returns_tuple}{', '.join(parts)}."
        lines.append(f"- **`{hook.signature}`** {' '.join(hook.doc.split())} {returns}")
    lines += ["", "## Points", "", "| Check | What must hold | Points |", "| --- | --- | ---: |"]
    for check in assignment.checks:
        title = check.title.replace("|", "\\|")
        lines.append(f"| `{check.id}` | {title} | {check.points} |")
    return "\n".join(lines)
