"""A hook as its hookspec declares it: the kinds of its inputs and of its answer."""

import inspect
import typing
from collections import abc, defaultdict
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter
from types import UnionType
from typing import Annotated, Any, Literal, Self

from msgspec import Struct

from grader.model.errors import AuthorError
from grader.values.arrays import Array, Floats
from grader.values.containers import Union
from grader.values.kind import Kind, Scope, declared
from grader.values.parameters import Header, annotation_of, parameter, passed_as, spread
from grader.values.records import Structured
from grader.values.scalars import Nothing
from grader.values.sequences import List, Tuple

Sort = Literal["function", "class", "variable", "method", "attribute"]


class Updated:
    """Marks a parameter that the hook changes in place: `Annotated[Floats, "(d,)", Updated]`.
    The check gets its new value in the answer, under the parameter's name."""


class Target(Struct, frozen=True, array_like=True):
    """What the sandbox needs to know to call a hook."""

    name: str
    sort: Sort
    parameters: list[str]
    may_return_none: bool
    kept: bool | list[int]
    """Whether the answer stays behind a handle, or which of its parts do."""
    updated: list[int]
    """The arguments to send back, after the answer if one is declared."""
    returns_something: bool
    may_change: list[int]
    """Those arguments, and the plugin's own objects."""
    passed: list[str] = []
    """How a call spells each parameter. Empty if they all simply go by position."""
    is_lazy: bool = False
    """Whether the answer may be an iterator, to be run to its end."""
    records: list[list[str]] = []
    """The fields of each record in the answer. An object that has them is sent as those."""

    def call(self, function: Callable[..., Any], values: Sequence[Any]) -> Any:
        """`values` has one for each parameter but `self`."""
        if self.passed:
            arguments, keywords = spread(self.passed, values)
            answer = function(*arguments, **keywords)
        else:
            answer = function(*values)
        is_pending = self.is_lazy and isinstance(answer, abc.Iterable)
        return list(answer) if is_pending and not hasattr(answer, "__getitem__") else answer

    def with_updates(self, returned: Any, arguments: Sequence[Any]) -> Any:
        if not self.updated:
            return returned
        return (*[returned] * self.returns_something, *(arguments[n] for n in self.updated))


class Hook:
    """A function, a class, a variable, or a member of an object, whose first input is `self`."""

    def __init__(
        self, name: str, doc: str, parameters: Sequence[Parameter], returns: Any, sort: Sort
    ) -> None:
        self.name = name
        self.doc = doc
        self.sort = sort
        inputs = {each.name: annotation_of(each) for each in parameters}
        self.parameters = list(inputs)
        self._passed = list(map(passed_as, parameters[sort == "method" :]))
        updated = [p for p in inputs if Updated in getattr(inputs[p], "__metadata__", ())]
        try:
            self.header = Header(parameters)
            self.inputs = [declared(inputs[each], each) for each in inputs]
            if any(typing.get_origin(kind.type) is abc.Iterator for kind in self.inputs):
                raise AuthorError("An Iterator cannot be passed. Declare an Iterable.")
            self.answer = self.returned = returned = declared(returns)
        except AuthorError as error:
            raise AuthorError(f"In the hookspec {name}: {error.args[0]}") from None
        is_in_parts = isinstance(returned, Tuple) and returned.is_fixed
        self.returned_parts = returned.items if is_in_parts else [returned]
        """What the function returns. `answer` and its `parts` hold updated arguments too."""
        returns_something = not isinstance(returned, Nothing)
        if updated:
            parts = [Annotated[returns, f"returned {returned.shape}"]] * returns_something
            parts += [Annotated[inputs[p], f"{p} {declared(inputs[p]).shape}"] for p in updated]
            self.answer = declared(tuple[*parts])  # type: ignore[valid-type]
        self.returns_tuple = isinstance(self.answer, Tuple) and self.answer.is_fixed
        self.parts = self.answer.items if self.returns_tuple else [self.answer]
        kept = [n for n, part in enumerate(self.parts) if not part.is_plain]
        self.target = Target(
            name,
            sort,
            self.parameters,
            _allows_none(returned),
            kept if self.returns_tuple else bool(kept),
            list(map(self.parameters.index, updated)),
            returns_something,
            [
                n
                for n, kind in enumerate(self.inputs)
                if self.parameters[n] in updated or not kind.is_plain
            ],
            [] if all(map(str.isidentifier, self._passed)) else self._passed,
            isinstance(returned, List) and returned.is_lazy,
            [kind.names for kind in self.answer.walk() if isinstance(kind, Structured)],
        )
        self.is_stateless = all(
            kind.is_plain for each in [*self.inputs, self.answer] for kind in each.walk()
        )
        """Whether a call stands alone: it takes and returns no object or function."""
        self._subjects = [f"`{part.name}` from {self.label}" for part in self.parts]

    @classmethod
    def of(
        cls,
        spec: Callable[..., Any],
        name: str,
        sort: Sort,
        owner: type | None = None,
        needs_doc: bool = True,
    ) -> Self:
        """From an annotated function. `owner` is the class of a method."""
        doc, hints = inspect.cleandoc(spec.__doc__ or ""), type_hints(spec, owner)
        if (needs_doc and not doc) or "return" not in hints:
            raise AuthorError(f"The hookspec {name} needs a docstring and type annotations.")
        return cls(name, doc, cls.parameters_of(spec, owner), hints["return"], sort)

    @staticmethod
    def parameters_of(spec: Callable[..., Any], owner: type | None) -> list[Parameter]:
        """With their annotations. Those of any member begin with `self`, even a static one's."""
        hints = type_hints(spec, owner)
        own = list(inspect.signature(spec).parameters.values())
        if owner and own and own[0].name in ("self", "cls"):
            del own[0]
        if absent := [each.name for each in own if each.name not in hints]:
            raise AuthorError(
                f"The hookspec {spec.__qualname__} needs type annotations: {absent[0]} has none."
            )
        first = [parameter("self", owner)] if owner else []
        return first + [_by_either(each.replace(annotation=hints[each.name])) for each in own]

    def gather(self, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Sequence[Any]:
        """A call as Python would take it, as one value for each parameter."""
        if len(arguments) == len(self.parameters) and not (keywords or self.target.passed):
            return arguments
        try:
            return self.header.gather(arguments, keywords)
        except TypeError as error:
            raise TypeError(f"{self.signature}: {error}") from None

    def kinds(self) -> list[Kind]:
        """All that it declares, those of its objects' members included."""
        hooks, found = [self], []
        for hook in hooks:  # grows as it goes
            own = [kind for each in [*hook.inputs, hook.answer] for kind in each.walk()]
            members = (each for kind in own for each in getattr(kind, "members", {}).values())
            hooks += [member for member in dict.fromkeys(members) if member not in hooks]
            found += own
        return found

    @property
    def label(self) -> str:
        return self.name.removesuffix(".__call__")

    @property
    def signature(self) -> str:
        if self.sort in ("variable", "attribute"):
            return self.name
        return f"{self.label}({', '.join(self._passed)})"

    @property
    def declaration(self) -> str:
        """Like `signature`, which spells a call, but with the defaults."""
        if self.sort in ("variable", "attribute"):
            return self.name
        return self.label + self.header_without_self

    @property
    def header_without_self(self) -> str:
        own = list(self.header.parameters.values())[self.sort == "method" :]
        return str(Header(own))

    @property
    def is_real(self) -> bool:
        """Whether the answer holds real numbers alone: no labels, indices, counts or text."""
        return all(part.type in (Floats, float) for part in self.parts)

    def sizes(self, arguments: Sequence[Any]) -> dict[str, Any]:
        """The value of each name that a shape can use. An unknown one is None: any size."""
        sizes: dict[str, Any] = defaultdict(lambda: None)
        for kind, argument in zip(self.inputs, arguments, strict=True):
            if kind.axes:
                sizes.update(zip(kind.axes, kind.shape_of(argument), strict=False))
            elif not isinstance(kind, Array):
                sizes[kind.name] = argument
        return sizes

    def conform(
        self,
        answer: Any,
        arguments: Sequence[Any],
        call: Callable[..., list[Any]] | None = None,
        lenient: bool = False,
    ) -> Any:
        """The answer as the hookspec declares it, or WrongAnswer. See `Scope` for the rest."""
        scope = Scope(self.sizes(arguments), call, lenient)
        if self.returns_tuple:
            assert isinstance(self.answer, Tuple)
            demand = f"{self.label} should return"
            return self.answer.conform_parts(answer, demand, self._subjects, scope)
        is_value = self.sort in ("variable", "attribute")
        subject = f"`{self.name}`" if is_value else f"The answer of {self.label}"
        return self.answer.conform(answer, subject, scope)


def _by_either(each: Parameter) -> Parameter:
    """pluggy passes by name, so `/` means nothing."""
    is_positional = each.kind is each.POSITIONAL_ONLY
    return each.replace(kind=each.POSITIONAL_OR_KEYWORD) if is_positional else each


def _allows_none(kind: Kind) -> bool:
    options = kind.items if isinstance(kind, Union) else [kind]
    return any(each.holds(None) or each.type in (Any, object) for each in options)


def type_hints(spec: Callable[..., Any], owner: type | None) -> dict[str, Any]:
    try:
        hints = typing.get_type_hints(spec, include_extras=True)
    except NameError as error:
        raise AuthorError(f"In the hookspec {spec.__qualname__}: {error}.") from None
    return {name: _with_self(hint, owner) for name, hint in hints.items()}


def _with_self(hint: Any, owner: type | None) -> Any:
    """With the class in place of `Self`, as in `list[Self]` or `Self | None`."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    replaced = tuple(_with_self(each, owner) for each in arguments)
    if any(new is not old for new, old in zip(replaced, arguments, strict=True)):
        return (typing.Union if origin is UnionType else origin)[replaced]
    return owner if hint is Self else hint
