"""An assignment's handout, with its tables of hooks and points made from the code.

The tables also stand in `handout.md`, between the markers, so that it reads whole on GitHub.
`grader show ID --update` rewrites them there.
"""

import re

from grader.course.assignment import Assignment

START, END = "<!-- hooks and points: made by `grader show ID --update` -->", "<!-- end -->"
_GENERATED = re.compile(r"<!-- hooks and points.*?<!-- end -->", re.DOTALL)


def handout(assignment: Assignment) -> str:
    """Markdown. The tables go last if the file has no markers."""
    file = assignment.folder / "handout.md"
    text = file.read_text("utf-8-sig") if file.exists() else f"# {assignment.title}\n"
    tables = f"{START}\n\n{_tables(assignment)}\n\n{END}"
    text, replaced = _GENERATED.subn(lambda _: tables, text)
    return text if replaced else f"{text}\n{tables}\n"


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
