"""The file that a student starts from, made from the hookspecs."""

import textwrap

from grader.course.assignment import Assignment
from grader.values.hooks import Hook
from grader.values.objects import Instance

_HEADER = '''"""{title}.

Read the handout:   grader show {id}
Check your work:    grader check {id}.py

{rules}
"""

{imports}'''
_USUAL_IMPORTS = {"pandas": "import pandas as pd", "torch": "import torch"}


def starter(assignment: Assignment) -> str:
    header = _HEADER.format(
        title=assignment.title,
        id=assignment.id,
        rules=textwrap.fill(rules(assignment), 80),
        imports=imports(assignment),
    )
    return "\n\n".join([header, *map(stub, assignment.hooks.values())])


def allowed_imports(assignment: Assignment) -> str:
    return f"{', '.join(['numpy', *assignment.imports])} and the standard library"


def rules(assignment: Assignment) -> str:
    has_variables = any(hook.sort == "variable" for hook in assignment.hooks.values())
    blanks = "`raise NotImplementedError`" + " and `...`" * has_variables
    return (
        f"Replace each {blanks} with your code, in any order. Keep the decorators and the "
        "parameters' names, and leave the arguments unchanged. You may use "
        f"{allowed_imports(assignment)}, and one hook may call another."
    )


def imports(assignment: Assignment) -> str:
    lines = [line for name, line in _USUAL_IMPORTS.items() if name in assignment.imports]
    return "\n".join(["import numpy as np", *lines, "", "from grader import hookimpl", ""])


def stub(hook: Hook) -> str:
    if hook.sort == "variable":
        comment = f"{hook.doc}\nIt should be {hook.answer}."
        return f"{textwrap.indent(comment, '# ')}\n{hook.name} = ...\n"
    if hook.sort != "class":
        return f"@hookimpl\n{_function(hook.name, hook.parameters, _described(hook))}"
    assert isinstance(hook.answer, Instance)
    members = hook.answer.members.items()
    attributes = [
        f"    {name}: {each.answer}" for name, each in members if each.sort == "attribute"
    ]
    doc = [hook.doc, *["", "Attributes:"] * bool(attributes), *attributes]
    body = [_docstring(doc)]
    if hook.parameters:
        body.append(_function("__init__", ["self", *hook.parameters], _arguments(hook)))
    body += [_function(n, m.parameters, _described(m)) for n, m in members if m.sort == "method"]
    return f"@hookimpl\nclass {hook.name}:\n" + textwrap.indent("\n".join(body), "    ")


def _function(name: str, parameters: list[str], doc: list[str]) -> str:
    body = textwrap.indent(f"{_docstring(doc)}raise NotImplementedError\n", "    ")
    return f"def {name}({', '.join(parameters)}):\n{body}"


def _docstring(lines: list[str]) -> str:
    text = "\n".join(lines).replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return f'"""{text}\n"""\n' if len(lines) > 1 or text.endswith('"') else f'"""{text}"""\n'


def _arguments(hook: Hook) -> list[str]:
    lines = [
        f"    {name}: {kind}" + ", which you update in place" * (n in hook.target.updated)
        for n, (name, kind) in enumerate(zip(hook.parameters, hook.inputs, strict=True))
        if name != "self"
    ]
    return ["Arguments:", *lines] if lines else []


def _described(hook: Hook) -> list[str]:
    lines = _arguments(hook)
    if hook.target.returns_something:
        parts = hook.returned_parts
        lines.append("Returns a tuple:" if parts != [hook.returned] else "Returns:")
        lines += [f"    {part.name}: {part}" if part.name else f"    {part}" for part in parts]
    return [hook.doc, *[""] * bool(lines), *lines]
