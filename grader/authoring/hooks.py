"""A hook as its hookspec declares it, and calling hooks as if they were local functions."""

import inspect
import math
import re
import typing
from collections import defaultdict, namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Annotated, Any

import numpy as np
import pluggy

from grader import PROJECT
from grader.authoring.expect import WrongAnswer
from grader.model.errors import AuthorError
from grader.values.arrays import Floats, Ints

hookspec = pluggy.HookspecMarker(PROJECT)

_LABEL = re.compile(r"(\w*) *(\(.*\))?")
_INTEGERS = (int, np.integer)
_WORDS = {Floats: "floats", Ints: "integers", float: "a float", int: "an integer"}
Shape = tuple[int | None, ...]


def _shape_of(argument: Any) -> Shape:
    return np.shape(argument) if type(argument) is list else getattr(argument, "shape", ())


class Value:
    """A parameter, or a part of an answer: `float`, `Annotated[Floats, "cov (d, d)"]`, …"""

    def __init__(self, annotation: Any, name: str) -> None:
        label = ""
        if typing.get_origin(annotation) is Annotated:
            annotation, label = typing.get_args(annotation)
        match = _LABEL.fullmatch(label)
        if not match:
            raise AuthorError(f'{label!r} should be a name, a shape or both, as in "w (d,)".')
        self.type = annotation
        self.name: str = match[1] or name
        self.shape: str = match[2] or ""
        self.axes: list[str] = re.findall(r"[^(), ][^(),]*", self.shape)
        self.is_array = annotation in (Floats, Ints)
        self._whole = annotation in (Ints, int)
        self._shape_code = compile(f"({''.join(f'{axis},' for axis in self.axes)})", "", "eval")

    def __str__(self) -> str:
        words = _WORDS.get(self.type) or f"a {self.type.__name__}"
        return f"{words}, shape {self.shape}" if self.shape else words

    def expected_shape(self, sizes: Mapping[str, Any]) -> Shape | None:
        """None if any will do."""
        return eval(self._shape_code, {}, sizes) if self.shape or not self.is_array else None

    def conform(self, value: Any, shape: Shape | None, subject: str) -> Any:
        """The value in its declared type. Raises WrongAnswer if it does not fit."""
        if type(value) is self.type and (self.type is int or math.isfinite(value)):
            return value
        try:
            array = np.asarray(value)
            if array.dtype.kind not in "fiub":
                raise ValueError
        except (ValueError, OverflowError):
            message = f"{subject} should be {self}; it is not a regular array of numbers."
            raise WrongAnswer(message, actual=value) from None
        if shape is not None and array.shape != shape:
            self._check_shape(array, shape, subject)
        if array.dtype.kind == "f":
            self._check_numbers(array, subject)
        if not self.is_array:
            return self.type(array)
        return array.astype(np.int64 if self._whole else np.float64, copy=False)

    def _check_numbers(self, array: Floats, subject: str) -> None:
        # The sum of squares settles nearly every answer, in a third of the time.
        if not math.isfinite(np.vdot(array, array)) and not np.isfinite(array).all():
            problem = "NaN" if np.isnan(array).any() else "infinity"
            raise WrongAnswer(f"{subject} contains {problem}.", actual=array)
        if self._whole and (array != array.round()).any():
            raise WrongAnswer(f"{subject} should be {self}; it has fractions.", actual=array)

    def _check_shape(self, array: Any, wanted: Shape, subject: str) -> None:
        sizes = zip(wanted, array.shape, strict=False)
        if array.ndim == len(wanted) and all(size in (None, mine) for size, mine in sizes):
            return
        has = f"has shape {array.shape}" if array.ndim else "is a single number"
        needs = f"have shape {self.shape}, here {wanted}" if wanted else "be a single number"
        raise WrongAnswer(f"{subject} {has}. It should {needs}.", actual=array)


class Hook:
    def __init__(self, spec: Callable[..., Any]) -> None:
        self.name = spec.__name__
        self.doc = inspect.getdoc(spec) or ""
        hints = typing.get_type_hints(spec, include_extras=True)
        self.parameters = list(inspect.signature(spec).parameters)
        if not self.doc or not hints.keys() >= {*self.parameters, "return"}:
            raise AuthorError(f"The hookspec {self.name} needs a docstring and type annotations.")
        self.inputs = [Value(hints[name], name) for name in self.parameters]
        returns = hints["return"]
        self.returns_tuple = typing.get_origin(returns) is tuple
        parts = typing.get_args(returns) if self.returns_tuple else [returns]
        self.parts = [Value(part, f"part{n}" * self.returns_tuple) for n, part in enumerate(parts)]
        if any(part.type not in _WORDS for part in self.parts):
            raise AuthorError(
                f"{self.name} must return Floats, Ints, float, int or a tuple of them."
            )
        if self.returns_tuple:
            self._tuple = namedtuple("Answer", [part.name for part in self.parts])  # type: ignore[misc]

        self._subjects = [
            f"`{part.name}` from {self.name}"
            if self.returns_tuple
            else f"The answer of {self.name}"
            for part in self.parts
        ]
        self._shapes: dict[tuple[Any, ...], list[Shape | None]] = {}

    @property
    def is_real(self) -> bool:
        """Whether the answer holds no labels, indices or counts."""
        return all(part.type in (Floats, float) for part in self.parts)

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def sizes(self, arguments: Sequence[Any]) -> dict[str, Any]:
        """The value of each name that a shape can use. An unknown one is None: any size."""
        sizes: dict[str, Any] = defaultdict(lambda: None)
        for value, argument in zip(self.inputs, arguments, strict=True):
            if value.is_array:
                sizes.update(zip(value.axes, np.shape(argument), strict=False))
            else:
                sizes[value.name] = argument
        return sizes

    def conform(self, answer: Any, arguments: Sequence[Any]) -> Any:
        """The answer as finite arrays or numbers of the declared shapes, or WrongAnswer."""
        shapes = self._expected_shapes(arguments)
        if not self.returns_tuple:
            return self.parts[0].conform(answer, shapes[0], self._subjects[0])
        if not self.is_whole_tuple(answer):
            names = ", ".join(part.name for part in self.parts)
            message = f"{self.name} should return {len(self.parts)} things: ({names})."
            raise WrongAnswer(message, actual=answer)
        return self.pack(map(Value.conform, self.parts, answer, shapes, self._subjects))

    def _expected_shapes(self, arguments: Sequence[Any]) -> list[Shape | None]:
        key = tuple([x if isinstance(x, _INTEGERS) else _shape_of(x) for x in arguments])
        if key not in self._shapes:
            sizes = self.sizes(arguments)
            self._shapes[key] = [part.expected_shape(sizes) for part in self.parts]
        return self._shapes[key]

    def is_whole_tuple(self, answer: Any) -> bool:
        has_length = isinstance(answer, (list, tuple)) or getattr(answer, "ndim", 0) > 0
        return has_length and len(answer) == len(self.parts)

    def pack(self, answer: Any) -> Any:
        """A tuple with the declared field names, if the hook returns one."""
        return self._tuple(*answer) if self.returns_tuple else answer


def declared_hooks(module: ModuleType) -> dict[str, Hook]:
    members = vars(module).items()
    return {name: Hook(spec) for name, spec in members if hasattr(spec, f"{PROJECT}_spec")}


Backend = Callable[[Hook, list[Sequence[Any]]], list[Any]]
"""Makes calls to one hook and returns the answers."""


class Caller:
    def __init__(self, hook: Hook, backend: Backend) -> None:
        self._hook = hook
        self._backend = backend

    def __call__(self, *arguments: Any) -> Any:
        return self._backend(self._hook, [arguments])[0]

    def many(self, calls: Iterable[Sequence[Any]]) -> list[Any]:
        """One answer per tuple of arguments, for the price of one trip to the sandbox."""
        return self._backend(self._hook, list(calls))


class Hooks:
    """`hooks.ridge_fit(X, y, lam)` calls that hook. Arguments go by position.

    Answers have the hookspec's types and shapes and are finite; tuples have named fields.
    """

    def __init__(self, hooks: Iterable[Hook], backend: Backend) -> None:
        vars(self).update({hook.name: Caller(hook, backend) for hook in hooks})

    def __getattr__(self, name: str) -> Caller:
        raise AttributeError(
            f"{name} is not among the hooks declared here: {', '.join(vars(self))}"
        )
