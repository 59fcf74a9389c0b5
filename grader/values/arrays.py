"""numpy arrays, of any dtype."""

import contextlib
import math
import sys
import typing
from typing import Any

import numpy as np
from numpy import ndarray  # `np.ndarray` is slow to look up, as numpy has a __getattr__
from numpy.typing import NDArray

from grader.model.failures import WrongAnswer
from grader.values.kind import (
    Difference,
    Kind,
    Scope,
    Tolerance,
    difference,
    fingerprint,
    kind_of,
    literal,
    loaded_class,
    show,
    unlike,
)

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

_MAX_SHOWN = 40
_WORDS = {np.floating: "floats", np.integer: "integers", np.bool_: "booleans"}
_WIDEST = {np.floating: np.float64, np.integer: np.int64}


def as_array(value: Any) -> ndarray[Any, Any] | None:
    """Lists, columns and tensors count as arrays if they are regular."""
    with contextlib.suppress(ValueError, OverflowError, TypeError, RuntimeError):
        array = np.asarray(value)
        return np.array(array.tolist()) if array.dtype.kind == "O" else array
    return None


def as_numbers(value: Any) -> ndarray[Any, Any] | None:
    array = value if type(value) is ndarray and value.dtype.kind != "O" else _if_small(value)
    return array if array is not None and array.dtype.kind in "fiubc" else None


def _if_small(value: Any) -> ndarray[Any, Any] | None:
    """numpy pads all text to the longest, so a small answer could become a huge array."""
    return None if _has_text(value) else as_array(value)


def _has_text(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(_has_text(item) for item in value if type(item) is not float)
    if hasattr(value, "to_numpy"):
        return _has_text(value.to_numpy())
    if isinstance(value, ndarray) and value.dtype.kind == "O":
        return _has_text(value.ravel().tolist())
    return isinstance(value, str | bytes)


def real_numbers(kind: Kind, value: Any, subject: str, whole: bool) -> ndarray[Any, Any]:
    """An answer as an array of finite numbers. Raises WrongAnswer if it is not one."""
    array = as_numbers(value)
    if array is None and isinstance(value, list | tuple | ndarray):
        message = f"{subject} should be {kind}; it is not a regular array of numbers."
        raise WrongAnswer(message, actual=value)
    if array is None:
        raise kind.misfit(value, subject)
    if array.dtype.kind == "c":
        if array.imag.any():
            raise WrongAnswer(f"{subject} should be {kind}; it has complex numbers.", actual=array)
        array = array.real
    if array.dtype.kind == "f":
        # The sum of squares settles nearly every answer, in a third of the time.
        if not math.isfinite(np.vdot(array, array)) and not np.isfinite(array).all():
            problem = "NaN" if np.isnan(array).any() else "infinity"
            raise WrongAnswer(f"{subject} contains {problem}.", actual=array)
        if whole and (array != array.round()).any():
            raise WrongAnswer(f"{subject} should be {kind}; it has fractions.", actual=array)
    return array


class Array(Kind):
    """`Floats` and `Ints` take any finite numbers of the right shape, as float64 and int64.
    `NDArray[dtype]` demands that dtype, and `np.ndarray` keeps whichever the answer has."""

    words = "an array"

    def __init__(self, annotation: Any, name: str = "", shape: str = "") -> None:
        super().__init__(annotation, name, shape)
        self._dtype: Any = None
        for argument in typing.get_args(annotation)[-1:]:
            if typing.get_origin(argument) is np.dtype:
                (argument,) = typing.get_args(argument)
            scalar = typing.get_origin(argument) or argument
            self._dtype = scalar if scalar is not Any and issubclass(scalar, np.generic) else None

    def describe(self) -> str:
        exact = f"an array of {self._dtype.__name__}" if self._dtype else self.words
        return _WORDS.get(self._dtype, exact)

    @property
    def is_loose(self) -> bool:
        return not self.shape

    @staticmethod
    def declares(annotation: Any) -> bool:
        index = loaded_class("pandas", "Index")  # which crosses the wire as an array
        return (typing.get_origin(annotation) or annotation) in (ndarray, NDArray, index)

    @staticmethod
    def holds(value: Any) -> bool:
        return isinstance(value, ndarray)

    @staticmethod
    def encode(value: Any) -> Any:
        """The wire takes float64 and int64 as they are, so only other dtypes come here."""
        array = np.asarray(value)
        if array.dtype.kind in "biufcmM":
            return [array.dtype.str, list(array.shape), array.tobytes()]
        return ["U" if array.dtype.kind == "U" else "O", list(array.shape), array.ravel().tolist()]

    @staticmethod
    def decode(simpler: Any) -> Any:
        name, shape, content = simpler
        require_modest(shape, len(content))
        if name in ("U", "O"):
            items = np.fromiter(content, object, len(content)).reshape(shape)
            sizes = list(map(len, content)) if name == "U" else []
            is_compact = max(sizes, default=0) * len(sizes) <= 100 * sum(sizes) + 10**6
            return items.astype(str) if name == "U" and is_compact else items
        if (dtype := np.dtype(str(name))).kind not in "biufcmM":
            raise ValueError("not a dtype of numbers")
        if dtype.kind == "b":
            return (np.frombuffer(content, np.uint8) != 0).reshape(shape)
        return np.frombuffer(content, dtype).reshape(shape).copy()

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        if widest := _WIDEST.get(self._dtype):
            if type(value) is ndarray:  # a wrong shape says more than what is in it
                self.require_shape(value, value.shape, subject, scope)
            array = real_numbers(self, value, subject, widest is np.int64)
            if array is not value:
                self.require_shape(array, array.shape, subject, scope)
            return array.astype(widest, copy=False)
        found = value if self.holds(value) else as_numbers(value)
        if found is None and (isinstance(value, list | tuple) or hasattr(value, "to_numpy")):
            found = np.fromiter(value, object) if np.ndim(value[:0]) == 1 else value.to_numpy()
        if found is None:
            raise self.misfit(value, subject)
        self.require_shape(found, found.shape, subject, scope)
        if self._dtype and found.size and not np.issubdtype(found.dtype, self._dtype):
            message = f"{subject} should be {self}; its dtype is {found.dtype}."
            raise WrongAnswer(message, actual=found)
        return found.astype(bool) if self._dtype is np.bool_ else found

    @classmethod
    def compare(cls, actual: Any, expected: Any, tolerance: Tolerance | None) -> Difference | None:
        mine, right = as_numbers(actual), as_numbers(expected)
        if right is None:  # text, dates or objects
            return difference(_as_lists(actual), expected.tolist(), tolerance)
        if mine is None:
            return unlike(actual, expected)
        if right.ndim and mine.shape != right.shape:
            return Difference(f"it has shape {mine.shape} and should have {right.shape}")
        index = worst_entry(mine, right, tolerance)
        if index is None:
            return None
        words = f"it is {show(mine[index], 7)} and should be {show(right[index[: right.ndim]], 7)}"
        return Difference(words, str(list(index)) if index else "")

    @classmethod
    def fingerprint(cls, value: Any) -> str:
        if (numbers := as_numbers(value)) is None:
            return fingerprint(value.tolist())
        weights = 1 + np.arange(numbers.size) ** 0.5
        with np.errstate(all="ignore"):
            return f"{numbers.shape} {abs(numbers.ravel() * 1.0) @ weights:.3e}"

    @staticmethod
    def show(value: Any, digits: int) -> str:
        if not value.ndim:
            return show(value.item(), digits)
        if not value.size:
            return f"an empty array of shape {value.shape}"
        formats: Any = {
            "float_kind": lambda number: f"{number + 0:.{digits}g}",
            "numpystr": lambda text: show(str(text)),
            "object": lambda item: show(item, digits),
        }
        text = (
            np.array2string(
                value, 60, separator=", ", threshold=_MAX_SHOWN, edgeitems=2, formatter=formats
            )
            if value.ndim <= 4
            else "[…]"
        )
        return f"{text}\n(shape {value.shape})" if value.size > _MAX_SHOWN else text

    @staticmethod
    def literal(value: Any) -> str | None:
        if not value.size:
            return f"np.zeros({value.shape}, {str(value.dtype)!r})"
        is_usual = value.dtype.kind in "bU" or value.dtype in (np.float64, np.int64)
        dtype = "" if is_usual else f", {str(value.dtype)!r}"
        if (flat := literal(value.tolist())) is None:
            return None
        if len(flat) <= 50 or value.dtype.kind not in "fiub":
            return f"np.array({flat}{dtype})"
        # Long lines are broken inside the brackets, where a terminal's own wrapping would do harm.
        exact: Any = {"float_kind": lambda number: literal(float(number))}
        text = np.array2string(
            value, 72, separator=", ", prefix="    ", formatter=exact, threshold=sys.maxsize
        )
        return f"np.array(\n    {text}{dtype})"

    def nonsense(self, right: Any) -> dict[str, Any]:
        return numeric_nonsense(right)


def _as_lists(value: Any) -> Any:
    return value.tolist() if kind_of(value) and hasattr(value, "tolist") else value


def require_modest(shape: Any, size: int) -> None:
    """An empty array takes no bytes, yet a list of its billion empty rows would."""
    if min(shape, default=0) < 0 or math.prod(filter(None, shape)) > max(size, 10**6):
        raise ValueError("the shape is too large")


def worst_entry(mine: Any, right: Any, tolerance: Tolerance | None) -> tuple[int, ...] | None:
    """The index at which two arrays of numbers differ most. None if they agree.

    NaN and infinity agree with themselves.
    """
    if tolerance is None:
        error = wrong = mine != right
    else:
        rtol, scale, least_scale = tolerance
        gap = np.subtract(mine, right, dtype=np.result_type(mine, right, float))
        if scale is None:
            # Enough to pass, and far quicker: the whole error is within the entries' typical size.
            if right.dtype == float == gap.dtype and (
                np.vdot(gap, gap) * gap.size < rtol**2 * np.vdot(right, right) < np.inf
            ):
                return None
            scale = np.max(abs(right * 1.0), initial=0, where=np.isfinite(right))
        error = abs(gap)
        allowed = rtol * (scale + least_scale)
        # A scale computed from a huge answer can overflow, and must not then allow everything.
        wrong = ~((error <= allowed) & (allowed < np.inf))
    if not np.count_nonzero(wrong):
        return None
    wrong = wrong & ~(np.isnan(mine) & np.isnan(right) | np.isinf(right) & (mine == right))
    if not wrong.any():
        return None
    worst = np.unravel_index(np.argmax(np.where(wrong, error, -1)), np.shape(wrong))
    return tuple(map(int, worst))[np.ndim(wrong) - mine.ndim :]


def numeric_nonsense(right: Any) -> dict[str, Any]:
    if (numbers := as_numbers(right)) is None:
        return {}
    flat = {"all zeros": np.zeros_like(numbers), "all ones": np.ones_like(numbers)}
    if numbers.dtype.kind == "b":
        return flat
    return flat | {
        "negated": -1.0 - numbers,
        "far out of range": (abs(numbers) + 1.0) * 1e9,
        "about to overflow": np.full(numbers.shape, 1e308),
    }
