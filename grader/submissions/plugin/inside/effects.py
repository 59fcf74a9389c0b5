"""Which global names a top-level statement uses and changes, read from its syntax tree."""

import ast
import re
from collections.abc import Collection, Iterable

from msgspec import Struct

RANDOM = "<random>"
"""Stands for the state of the global generators. A file's name likewise stands for the file."""
_FILE_NAME = re.compile(r"[\w/. -]{1,200}\.[A-Za-z]\w{1,6}")
_TAKES_TIME = (ast.Call, ast.BinOp, ast.AugAssign, ast.For, ast.While, ast.With, ast.comprehension)


class Effects(Struct):
    reads: set[str] = set()
    binds: set[str] = set()
    alters: set[str] = set()
    """Objects that it plainly changes in place, as in `table[0] = 1` and `table.append(1)`."""
    reads_later: set[str] = set()
    """What the functions that it defines read when they are called."""
    changes_later: set[str] = set()
    declared_global: set[str] = set()
    takes_time: bool = False

    @property
    def changes(self) -> set[str]:
        return self.binds | self.alters


def effects_of(nodes: Iterable[ast.AST], own_modules: Collection[str] = ()) -> Effects:
    """`helpers.table` counts as `table`, if `helpers` is among `own_modules`."""
    found, pending, loop_names = Effects(), list(nodes), set[str]()
    while pending:
        node = pending.pop()
        if type(node) is ast.Constant and type(node.value) is not str:  # as in pasted data
            continue
        children: Iterable[ast.AST | None] = ast.iter_child_nodes(node)
        found.takes_time |= isinstance(node, _TAKES_TIME)
        match node:
            case ast.Name(name, context):
                (found.reads if isinstance(context, ast.Load) else found.binds).add(name)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                _add_function(node, found, own_modules)
                children = [*node.args.defaults, *node.args.kw_defaults]
                found.reads_later |= effects_of(filter(None, children), own_modules).reads
            case ast.ClassDef():
                body = effects_of(node.body, own_modules)
                _add_scope(body, set(), found)
                found.binds.add(node.name)
                children = [*node.decorator_list, *node.bases, *node.keywords]
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                inner = effects_of(ast.iter_child_nodes(node), own_modules)
                _add_scope(inner, inner.binds, found)
                children = [node.generators[0].iter]
            case ast.Import() | ast.ImportFrom():
                for alias in node.names:
                    found.binds.add((alias.asname or alias.name).partition(".")[0])
                    if alias.asname and isinstance(node, ast.ImportFrom):
                        found.reads.add(alias.name)
            case ast.Global(names):
                found.declared_global.update(names)
            case ast.For(target, iterable):
                loop_names |= effects_of([target]).binds - effects_of([iterable]).reads
            case ast.AugAssign(ast.Name(name)):
                found.reads.add(name)
            case ast.Expr(ast.Call(ast.Attribute(receiver))):
                found.alters |= _roots(receiver, own_modules)
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                found.alters |= _roots(node, own_modules)
            case ast.Attribute(ast.Name(module), name) if module in own_modules:
                found.reads.add(name)
            case ast.Attribute(attr="random") | ast.Attribute(ast.Name("random")):
                found.reads.add(RANDOM)
            case ast.Attribute(attr="hookimpl"):
                found.reads.add("hookimpl")
            case ast.Constant(str(text)) if _FILE_NAME.fullmatch(text):
                found.reads.add(text)
        pending += filter(None, children)
    found.reads -= loop_names
    return found


def _add_function(
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda,
    found: Effects,
    own_modules: Collection[str],
) -> None:
    if isinstance(node, ast.Lambda):
        body = effects_of([node.body], own_modules)
    else:
        body = effects_of(node.body, own_modules)
        found.binds.add(node.name)
        found.reads |= effects_of(node.decorator_list, own_modules).reads
    parameters = {each.arg for each in ast.iter_child_nodes(node.args) if isinstance(each, ast.arg)}
    local = parameters | body.binds - body.declared_global
    found.reads_later |= (body.reads | body.reads_later) - local
    found.changes_later |= (body.changes | body.changes_later) - local


def _add_scope(inner: Effects, local: set[str], found: Effects) -> None:
    """Of a class body or a comprehension, which runs at once but binds nothing outside."""
    found.reads |= inner.reads - local
    found.alters |= inner.alters - local
    found.reads_later |= inner.reads_later - local
    found.changes_later |= inner.changes_later - local
    found.takes_time |= inner.takes_time


def _roots(node: ast.expr, own_modules: Collection[str]) -> set[str]:
    """The name at the start of `a.b[0].c`, if there is one."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        match node:
            case ast.Attribute(ast.Name(module), name) if module in own_modules:
                return {name}
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
