"""The file that a student starts from, made from the hookspecs."""

import textwrap

from grader.authoring.hooks import Hook
from grader.course.assignment import Assignment

_HEADER = '''"""{title}.

Read the handout:   grader show {id}
Check your work:    grader check {id}.py

Replace each `raise NotImplementedError` with your code, in any order. Keep the
decorators and the parameters' names, and leave the arguments unchanged. You may
use numpy and the standard library, and one hook may call another.
"""
'''


def starter(assignment: Assignment) -> str:
    header = _HEADER.format(title=assignment.title, id=assignment.id)
    return "\n\n".join([f"{header}\n{imports(assignment)}", *map(stub, assignment.hooks.values())])


def imports(assignment: Assignment) -> str:
    return "import numpy as np\n\nfrom grader import hookimpl\n"


def stub(hook: Hook) -> str:
    lines = [hook.doc, "", "Arguments:", *(f"    {each.name}: {each}" for each in hook.inputs)]
    lines.append("Returns a tuple:" if hook.returns_tuple else "Returns:")
    lines += [f"    {part.name}: {part}" if part.name else f"    {part}" for part in hook.parts]
    docstring = "\n".join(lines).replace("\\", "\\\\")
    body = textwrap.indent(f'"""{docstring}\n"""\nraise NotImplementedError\n', "    ")
    return f"@hookimpl\ndef {hook.signature}:\n{body}"
