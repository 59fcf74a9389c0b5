"""Small mechanical changes to a reference solution."""

import ast
import copy
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.submissions.files import Submission

_OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
_PAIRS = (
    "min max, argmin argmax, minimum maximum, sum mean, zeros ones, any all, sin cos, outer dot"
)
_NAMES = {a: b for pair in _PAIRS.split(", ") for a, b in (pair.split(), pair.split()[::-1])}
_NAMES |= {"log": "log2", "exp": "exp2", "sqrt": "abs", "eye": "ones"}


class Mutant(NamedTuple):
    key: str
    """Names the change, and stays the same when other lines are edited."""
    function: str
    submission: Submission


def mutants(reference: Submission, hooks: Collection[str]) -> Iterator[Mutant]:
    """Of the reference's functions, classes and checked variables, and the shared code they use."""
    trees = {path: ast.parse(content) for path, content in reference.files.items()}
    for path, name, definition in _definitions_in_use(trees, hooks):
        seen: Counter[str] = Counter()
        for change in _mutate_in_place(definition):
            seen[change] += 1
            repeat = f" (#{seen[change]})" * (seen[change] > 1)
            files = reference.files | {path: ast.unparse(trees[path]).encode()}
            key = f"{name}: {change}{repeat}"
            yield Mutant(key, name, Submission(reference.name, files))


def _definitions_in_use(
    trees: dict[str, ast.Module], hooks: Collection[str]
) -> list[tuple[str, str, ast.stmt]]:
    """Each with its file and its name."""
    definitions: list[tuple[str, str, ast.stmt]] = []
    for path, tree in trees.items():
        for node in tree.body:
            match node:
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                    definitions.append((path, name, node))
                case ast.Assign(targets=[ast.Name(id=name)]) if name in hooks:
                    definitions.append((path, name, node))
    used = [each for each in definitions if each[0].endswith("/reference.py")]
    for _, _, definition in used:  # grows as it goes
        nodes = list(ast.walk(definition))
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        names |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        used += [each for each in definitions if each[1] in names and each not in used]
    return used


def _mutate_in_place(node: ast.AST, context: ast.AST | None = None) -> Iterator[str]:
    """Describes each change while it is in effect, and undoes it afterwards."""
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list"):
            continue
        children = value if isinstance(value, list) else [value]
        for index, child in enumerate(children):
            if not isinstance(child, ast.AST):
                continue
            # A bare number says little, so it is described within what holds it.
            holder = node if isinstance(node, ast.expr) else context or node
            shown = holder if isinstance(child, ast.Constant | ast.Name) else child
            for replacement in _replacements(child):
                before = _first_line(shown)
                children[index] = replacement
                setattr(node, field, children if isinstance(value, list) else replacement)
                yield f"{before} → {_first_line(replacement if shown is child else shown)}"
                children[index] = child
                setattr(node, field, value)
            yield from _mutate_in_place(child, node if isinstance(node, ast.expr) else None)


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


def _changed(node: ast.AST, **fields: object) -> ast.AST:
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (_changed(node, op=other()) for other in _OPERATORS.get(type(op), []))
            if isinstance(node, ast.BinOp):
                yield node.left
                if isinstance(op, ast.Add | ast.Mult):
                    yield node.right
        case ast.Compare(ops=[first, *rest]):
            for other in _OPERATORS.get(type(first), []):
                yield _changed(node, ops=[other(), *rest])
        case ast.UnaryOp(operand=operand) | ast.Attribute(value=operand, attr="T"):
            yield operand
        case ast.Call(func=ast.Attribute(value=original, attr="copy"), args=[]):
            yield original
        case ast.Call(func=ast.Name(id="range"), args=[*first, last]):
            for step in ast.Add(), ast.Sub():
                yield _changed(node, args=[*first, ast.BinOp(last, step, ast.Constant(1))])
            if not first:
                yield _changed(node, args=[ast.Constant(1), last])
        case ast.Constant(value=bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(value=int(number) | float(number)):
            yield from (ast.Constant(number + step) for step in (1, -1))
        case ast.Attribute(attr=name) if name in _NAMES:
            yield _changed(node, attr=_NAMES[name])
        case ast.Name(id=name, ctx=ast.Load()) if name in ("min", "max", "any", "all"):
            yield _changed(node, id=_NAMES[name])
        case ast.Break():
            yield ast.Continue()
    match node:
        case ast.Assign() | ast.AugAssign() | ast.If() | ast.Continue() | ast.Expr(ast.Call()):
            yield ast.Pass()
