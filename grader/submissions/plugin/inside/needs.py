"""Work out how much the hooks depend on each top-level statement.

Names are matched across all of a submission's modules, which covers star imports. Where in doubt,
a statement counts as needed.
"""

import ast
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from grader.submissions.plugin.inside.effects import RANDOM, Effects, effects_of
from grader.submissions.plugin.inside.syntax import Statement
from grader.submissions.plugin.load_messages import Need, Signature

_REACH_ANY_NAME = {"eval", "exec", "globals", "locals", "setattr", "vars"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


class Needs:
    def __init__(
        self, statements: list[Statement], hooks: Mapping[str, Signature], modules: Collection[str]
    ) -> None:
        """`modules` are the names of the submission's own."""
        self._statements = {each.number: each for each in statements}
        own = _aliases(statements, modules)
        self._effects = {each.number: effects_of([each.node], own) for each in statements}
        self._binders = _index({n: effects.binds for n, effects in self._effects.items()})
        imported = self._bound_by(lambda node: isinstance(node, _IMPORTS))
        self._libraries = imported - self._bound_by(lambda node: not isinstance(node, _IMPORTS))
        self._changeable = self._bound_by(lambda node: not _binds_a_fixed_value(node))
        self._reach = {n: self._through_calls(each.reads) for n, each in self._effects.items()}
        # The order of two modules' statements is not known until they run.
        self._ordered = len({each.source.path for each in statements}) == 1

        functions = {name for name, hook in hooks.items() if hook.sort != "variable"}
        roots = hooks.keys() | self._plugin_names()
        defined = self._bound_by(lambda node: isinstance(node, _DEFINITIONS))
        self._sure = self._surely_needed(roots, functions & defined)
        self._maybe, used = self._maybe_needed(roots)
        self.unused = self._changeable - used
        """The variables that neither the hooks nor a needed statement use."""

    def of(self, statement: Statement) -> Need:
        number = statement.number
        need = Need.SURE if number in self._sure else Need(number in self._maybe)
        is_quick = not self._effects[number].takes_time or _runs_a_file(statement.node)
        return Need.ALWAYS if is_quick and (need or not statement.guarded) else need

    def _surely_needed(self, roots: set[str], defined_hooks: set[str]) -> set[int]:
        """What binds or plainly alters a name that the hooks use, and what that uses in turn."""
        in_hooks = self._through_calls(defined_hooks)
        changes = {}
        for number, effects in self._effects.items():
            # A hook that fills a cache does not make its callers needed.
            called = (e for name in self._reach[number] - in_hooks for e in self._binding(name))
            changes[number] = effects.alters.union(*(each.changes_later for each in called))
            changes[number] = changes[number] - self._libraries | effects.binds
            if not isinstance(self._statements[number].node, _DEFINITIONS):
                changes[number] -= defined_hooks  # `entropy = entropy(cov)` leaves the hook
        changers = _index(changes)

        needed: set[int] = set()
        used_until: dict[str, float] = defaultdict(float)
        pending: list[tuple[str, float]] = [(name, math.inf) for name in roots]
        while pending:
            name, place = pending.pop()
            if place <= used_until[name]:
                continue
            used_until[name] = place
            for number in [n for n in changers[name] if n < place and n not in needed]:
                needed.add(number)
                before = number if self._ordered else math.inf
                pending += [(each, before) for each in self._reach[number]]
                pending += [(each, math.inf) for each in self._effects[number].reads_later]
        return needed

    def _maybe_needed(self, roots: set[str]) -> tuple[set[int], set[str]]:
        """Also what handles a changeable object that they use, or changes a library's settings."""
        shared = self._changeable | _REACH_ANY_NAME | {RANDOM}
        handlers = _index(
            {n: {x for x in reach if x in shared or "." in x} for n, reach in self._reach.items()}
        )
        pending = [*self._sure, *filter(self._calls_a_library, self._statements)]
        pending += [n for name in _REACH_ANY_NAME for n in handlers.pop(name, [])]
        pending += [n for name in roots for n in self._binders[name]]
        needed, used = set[int](), set(roots)
        while pending:
            if (number := pending.pop()) not in needed:
                needed.add(number)
                effects = self._effects[number]
                uses = self._reach[number] | effects.reads_later - {RANDOM}
                pending += [n for name in uses - used for n in self._binders[name]]
                # What it binds may be another name for an object that it uses.
                pending += [n for name in uses | effects.binds for n in handlers.pop(name, [])]
                used |= uses
        return needed, used

    def _plugin_names(self) -> set[str]:
        """What holds a marked function, with the subclasses and instances of such a class."""
        names, classes = set[str](), set[str]()
        for number, effects in self._effects.items():
            if "hookimpl" in effects.reads or effects.reads & classes:
                names |= effects.binds
                if isinstance(self._statements[number].node, ast.ClassDef):
                    classes |= effects.binds
        return names

    def _calls_a_library(self, number: int) -> bool:
        """For its effect alone, as `np.seterr(all="ignore")` does."""
        match self._statements[number]:
            case Statement(node=ast.Expr(ast.Call(function)), guarded=False):
                is_library = effects_of([function]).reads & self._libraries
                return bool(is_library) and not ast.unparse(function).endswith("sleep")
        return False

    def _through_calls(self, names: Iterable[str]) -> set[str]:
        """The names, and all that the functions among them may read."""
        found, pending = set[str](), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += [each for effects in self._binding(name) for each in effects.reads_later]
        return found

    def _binding(self, name: str) -> list[Effects]:
        return [self._effects[number] for number in self._binders.get(name, [])]

    def _bound_by(self, is_kind: Callable[[ast.stmt], bool]) -> set[str]:
        chosen = (number for number, each in self._statements.items() if is_kind(each.node))
        return {name for number in chosen for name in self._effects[number].binds}


def _index(names: Mapping[int, set[str]]) -> defaultdict[str, list[int]]:
    numbers = defaultdict(list)
    for number, each in names.items():
        for name in each:
            numbers[name].append(number)
    return numbers


def _aliases(statements: list[Statement], modules: Collection[str]) -> set[str]:
    imports = (n for each in statements for n in ast.walk(each.node) if isinstance(n, ast.alias))
    renamed = {each.asname for each in imports if each.name.rpartition(".")[2] in modules}
    return {*modules, *filter(None, renamed)}


def _binds_a_fixed_value(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=ast.Constant() | ast.UnaryOp(operand=ast.Constant())):
            return True
        case ast.ClassDef(body=body):
            return all(isinstance(each, ast.Expr) or _binds_a_fixed_value(each) for each in body)
    return isinstance(node, (*_DEFINITIONS, *_IMPORTS))


def _runs_a_file(node: ast.stmt) -> bool:
    """Like an import, `%run` leaves it to each of the file's statements whether it runs."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="run_line_magic"))):
            return True
    return False
