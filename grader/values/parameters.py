"""A hookspec's parameters. A call travels as one value for each, with the defaults filled in:
`*args` as one tuple, and `**kwargs` as one dict."""

import inspect
from collections.abc import Mapping, Sequence
from inspect import Parameter
from typing import Any

from grader.model.errors import AuthorError

_PASSED_AS: dict[Any, str] = {
    Parameter.VAR_POSITIONAL: "*{0}",
    Parameter.KEYWORD_ONLY: "{0}={0}",
    Parameter.VAR_KEYWORD: "**{0}",
}


def parameter(name: str, annotation: Any) -> Parameter:
    return Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, annotation=annotation)


def annotation_of(each: Parameter) -> Any:
    """Of the one value that travels for it."""
    if each.kind is Parameter.VAR_POSITIONAL:
        return tuple[each.annotation, ...]  # type: ignore[name-defined]
    if each.kind is Parameter.VAR_KEYWORD:
        return dict[str, each.annotation]  # type: ignore[name-defined]
    return each.annotation


def passed_as(each: Parameter) -> str:
    """As a call spells it: "x", "*values" or "mode=mode"."""
    return _PASSED_AS.get(each.kind, "{0}").format(each.name)


def spread(passed: Sequence[str], values: Sequence[Any]) -> tuple[list[Any], dict[str, Any]]:
    """The values as the positional and the keyword arguments of a call."""
    arguments, keywords = [], dict[str, Any]()
    for spelling, value in zip(passed, values, strict=True):
        if spelling.startswith("**"):
            keywords |= value
        elif spelling.startswith("*"):
            arguments += value
        elif "=" in spelling:
            keywords[spelling.partition("=")[0]] = value
        else:
            arguments += [value]
    return arguments, keywords


class Header(inspect.Signature):
    """As text, it is what follows the name in the starter's `def`."""

    def __init__(self, parameters: Sequence[Parameter]) -> None:
        for each in parameters:
            is_simple = isinstance(each.default, int | float | str | bytes | tuple | None)
            if not is_simple and each.default is not each.empty:
                raise AuthorError(f"The default of {each.name} must be a number, text or None.")
        super().__init__([each.replace(annotation=each.empty) for each in parameters])

    def gather(self, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> list[Any]:
        """Undoes `spread`. Raises TypeError as a call would."""
        bound = self.bind(*arguments, **keywords)
        bound.apply_defaults()
        return list(bound.arguments.values())
