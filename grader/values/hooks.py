"""A hook as its hookspec declares it: the kinds of its inputs and of its answer."""

import inspect
import typing
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from msgspec import Struct

from grader.model.errors import AuthorError
from grader.values.arrays import Array, Floats
from grader.values.kind import Kind, Scope, declared
from grader.values.scalars import Nothing
from grader.values.sequences import Tuple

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

    def with_updates(self, returned: Any, arguments: Sequence[Any]) -> Any:
        if not self.updated:
            return returned
        return (*[returned] * self.returns_something, *(arguments[n] for n in self.updated))


class Hook:
    """A function, a class, a variable, or a member of an object, whose first input is `self`."""

    def __init__(
        self, name: str, doc: str, inputs: Mapping[str, Any], returns: Any, sort: Sort
    ) -> None:
        self.name = name
        self.doc = doc
        self.sort = sort
        self.parameters = list(inputs)
        updated = [p for p in inputs if Updated in getattr(inputs[p], "__metadata__", ())]
        try:
            self.inputs = [declared(inputs[parameter], parameter) for parameter in inputs]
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
            any(kind.holds(None) or kind.type is Any for kind in [returned, *returned.items]),
            kept if self.returns_tuple else bool(kept),
            list(map(self.parameters.index, updated)),
            returns_something,
            [
                n
                for n, kind in enumerate(self.inputs)
                if self.parameters[n] in updated or not kind.is_plain
            ],
        )
        self.is_stateless = all(
            kind.is_plain for each in [*self.inputs, self.answer] for kind in each.walk()
        )
        """Whether a call stands alone: it takes and returns no object or function."""
        self._subjects = [f"`{part.name}` from {self.label}" for part in self.parts]

    @classmethod
    def of(cls, spec: Callable[..., Any], name: str, sort: Sort, owner: type | None = None) -> Self:
        """From an annotated function. `owner` is the class of a method."""
        doc, hints = inspect.getdoc(spec), _hints(spec, owner)
        if not doc or "return" not in hints:
            raise AuthorError(f"The hookspec {name} needs a docstring and type annotations.")
        return cls(name, doc, cls.parameters_of(spec, owner), hints["return"], sort)

    @staticmethod
    def parameters_of(spec: Callable[..., Any], owner: type | None) -> dict[str, Any]:
        """Each one's annotation."""
        hints = {"self": owner} | _hints(spec, owner) if owner else _hints(spec, None)
        names = list(inspect.signature(spec).parameters)
        if not hints.keys() >= set(names):
            raise AuthorError(f"The hookspec {spec.__qualname__} needs type annotations.")
        return {name: hints[name] for name in names}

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
        return f"{self.label}({', '.join(self.parameters[self.sort == 'method' :])})"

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


def _hints(spec: Callable[..., Any], owner: type | None) -> dict[str, Any]:
    try:
        hints = typing.get_type_hints(spec, include_extras=True)
    except NameError as error:
        raise AuthorError(f"In the hookspec {spec.__qualname__}: {error}.") from None
    return {name: owner if hint is Self else hint for name, hint in hints.items()}
