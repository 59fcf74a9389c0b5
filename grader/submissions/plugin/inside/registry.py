"""Find a plugin's hooks, say what is wrong with any of them, and register the rest with pluggy."""

import contextlib
import difflib
import inspect
from collections.abc import Callable, Iterator, Mapping
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import pluggy

from grader import PROJECT, hookimpl
from grader.sandbox.channel import RawFrame
from grader.sandbox.protocol import Problem
from grader.submissions.plugin.inside.loader import Loader
from grader.submissions.plugin.protocol import Loaded

Function = Callable[..., Any]


def register(loader: Loader, hooks: dict[str, list[str]]) -> tuple[dict[str, Function], Loaded]:
    """The callable hooks, which take positional arguments, and the report for the judge."""
    manager = pluggy.PluginManager(PROJECT)
    marked: dict[str, Function] = {}
    unmarked: dict[str, Function] = {}
    for module in loader.modules.values():
        for owner, name in _members(module):
            function = getattr(owner, name)
            if options := _marks(function):
                marked[options.get("specname") or name] = function
            else:
                unmarked[name] = function

    unusable: dict[str, Problem] = {}
    plugin = SimpleNamespace()
    for name, parameters in hooks.items():
        found = (
            _adapt(name, marked[name], parameters)
            if name in marked
            else _why_absent(name, hooks, marked, unmarked, loader)
        )
        if isinstance(found, Problem):
            unusable[name] = found
        else:
            setattr(plugin, name, hookimpl(found))
    manager.register(plugin, "submission")

    usable = [name for name in hooks if name not in unusable]
    # Each hook has one implementation, so pluggy's loop over them would only cost time.
    functions = {name: getattr(manager.hook, name).get_hookimpls()[0].function for name in usable}
    return functions, Loaded(
        unusable,
        loader.problems,
        definitions={name: at for name in usable for at in _definition(marked[name])},
        calls={name: sorted(_names_used(marked[name]) & hooks.keys() - {name}) for name in usable},
    )


def _marks(function: Function) -> dict[str, Any] | None:
    options = getattr(function, f"{PROJECT}_impl", None)
    return options if isinstance(options, dict) else None


def _members(module: ModuleType) -> Iterator[tuple[object, str]]:
    """The module's functions, and the methods of any class that implements hooks."""
    for name, value in list(vars(module).items()):
        if inspect.isclass(value):
            methods = [key for key in vars(value) if _marks(getattr(value, key, None))]  # type: ignore[arg-type]
            if methods:
                with contextlib.suppress(Exception):  # its hooks are then reported as absent
                    instance = value()
                    yield from ((instance, method) for method in methods)
        elif callable(value):
            yield module, name


def _adapt(name: str, function: Function, parameters: list[str]) -> Function | Problem:
    """Give the function the hookspec's signature. pluggy alone would not pass an argument to a
    parameter that has a default or is keyword-only."""
    passed: list[str] = []
    own = inspect.signature(function).parameters
    spare = [parameter for parameter in parameters if parameter not in own]
    for key, parameter in own.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            passed += [f"{each}={each}" for each in spare]
        elif parameter.kind is parameter.VAR_POSITIONAL:
            passed, spare = [each for each in parameters if each in own] + spare, []
        elif key in parameters:
            passed.append(key if parameter.kind is parameter.POSITIONAL_ONLY else f"{key}={key}")
        elif parameter.default is parameter.empty or _closest(key, spare):
            guess = _closest(key, spare) or (spare[0] if len(spare) == 1 else None)
            message = f"{name} has a parameter `{key}` that the grader does not pass. "
            message += f"Did you mean `{guess}`? " if guess else ""
            message += f"Arguments go by name: {name}({', '.join(parameters)})."
            return Problem("error", message, _definition(function))
    # pluggy reads the parameters' names from the code, so the adapter must really have them.
    source = f"lambda {', '.join(parameters)}: _hook({', '.join(passed)})"
    adapter: Function = eval(source, {"_hook": function})
    return adapter


def _why_absent(
    name: str,
    hooks: Mapping[str, object],
    marked: dict[str, Function],
    unmarked: dict[str, Function],
    loader: Loader,
) -> Problem:
    if name in loader.undefined:
        cause = loader.undefined[name]
        return Problem("error", cause.message, cause.frames)
    if name in unmarked:
        message = f"{name} has no @hookimpl on the line above its def, so it is not a hook."
        return Problem("missing", message, _definition(unmarked[name]))
    absent = [hook for hook in hooks if hook not in marked and hook not in unmarked]
    for other, function in (marked | unmarked).items():
        if other not in hooks and _closest(other, absent, 0.6 if other in marked else 0.85) == name:
            message = f"There is no hook called `{other}`. Did you mean `{name}`?"
            return Problem("missing", message, _definition(function))
    if loader.problems and not marked:
        return loader.problems[0]
    return Problem("missing", f"{name} is not written yet.", unwritten=True)


def _closest(word: str, options: list[str], cutoff: float = 0.6) -> str | None:
    folded = {option.lower(): option for option in options}
    matches = difflib.get_close_matches(word.lower(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def _definition(function: Function) -> list[RawFrame]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return [(code.co_filename, code.co_firstlineno, code.co_name)] if code else []


def _names_used(function: Function) -> set[str]:
    """The global names in a function and in the helpers beside it that it calls."""
    function = inspect.unwrap(function)
    scope = getattr(function, "__globals__", {})
    names: set[str] = set()
    pending = [getattr(function, "__code__", None)]
    while pending:
        if isinstance(code := pending.pop(), CodeType):
            helpers = [scope.get(name) for name in set(code.co_names) - names]
            names.update(code.co_names)
            pending += code.co_consts
            pending += [each.__code__ for each in helpers if isinstance(each, FunctionType)]
    return names
