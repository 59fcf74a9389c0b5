"""What can be said of a call's arguments, whatever their kinds: facts, and sizes."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from grader.values.arrays import as_numbers
from grader.values.kind import Kind

Facts = Iterator[tuple[str, Any]]
"""Each completes "only when …", and comes with whether it is so."""

_MAX_ITEMS = 20_000


def sizes(arguments: Mapping[str, Any], kinds: Mapping[str, Kind]) -> dict[str, float]:
    """Whole numbers, axes and lengths, each by a phrase that can be followed by "is 1"."""
    found: dict[str, float] = {}
    for name, value in arguments.items():
        if name in kinds and kinds[name].axes:
            axes = zip(kinds[name].axes, kinds[name].shape_of(value), strict=False)
            found |= {axis: size for axis, size in axes if axis.isidentifier()}
        elif type(value) is int:
            found[name] = value
        elif getattr(value, "ndim", 0) == 2:
            found[f"the number of rows of `{name}`"] = value.shape[0]
            found[f"the number of columns of `{name}`"] = value.shape[1]
        elif _has_length(value):
            found[f"the length of `{name}`"] = len(value)
    return {f"`{key}`" if key in arguments else key: size for key, size in found.items()}


def magnitudes(arguments: Mapping[str, Any]) -> dict[str, float]:
    found = {}
    for name, value in arguments.items():
        if type(value) is float:
            found[f"`{name}`"] = value
        elif (numbers := _numbers(value)) is not None and numbers.size and numbers.dtype == float:
            found[f"the largest magnitude in `{name}`"] = float(abs(numbers).max())
    return found


def facts(arguments: Mapping[str, Any], known: Mapping[str, float]) -> dict[str, bool]:
    """`known` has the sizes. The plainer facts come first."""
    groups = [_of_value(f"`{name}`", value) for name, value in arguments.items()]
    groups += [_of_size(name, size) for name, size in known.items()]
    for (first, a), (second, b) in itertools.permutations(arguments.items(), 2):
        groups.append(_of_pair(f"`{first}`", a, f"`{second}`", b))
    groups += [_of_labels(f"`{name}`", value, known) for name, value in arguments.items()]
    for (first, m), (second, n) in itertools.combinations(known.items(), 2):
        groups.append(_of_sizes(first, m, second, n))
    return {words: bool(is_so) for group in groups for words, is_so in group}


def _of_size(name: str, size: float) -> Facts:
    yield f"{name} is 1", size == 1
    yield f"{name} is above 1", size > 1
    yield f"{name} is odd", size % 2
    yield f"{name} is even", not size % 2


def _of_sizes(first: str, m: float, second: str, n: float) -> Facts:
    yield f"{first} equals {second}", m == n
    yield f"{first} differs from {second}", m != n
    yield f"{first} is less than {second}", m < n
    yield f"{first} is greater than {second}", m > n


def _of_value(name: str, value: Any) -> Facts:
    yield f"{name} is None", value is None
    if isinstance(value, bool):
        yield from ((f"{name} is {flag}", value is flag) for flag in (True, False))
    elif isinstance(value, int | float):
        yield f"{name} is 0", value == 0
        yield f"{name} is not 0", value != 0
        yield f"{name} is negative", value < 0
    elif _has_length(value):
        yield f"{name} is empty", not len(value)
        yield f"{name} is not empty", len(value)
        if 0 < len(value) <= _MAX_ITEMS:
            yield from _of_text(name, value) if isinstance(value, str) else _of_items(name, value)


def _of_text(name: str, text: str) -> Facts:
    yield f"{name} has a capital letter", text != text.lower()
    yield f"{name} has a digit", any(map(str.isdigit, text))
    yield f"{name} has punctuation", not all(c.isalnum() or c.isspace() for c in text)
    yield f"{name} has extra white space", text != " ".join(text.split())
    yield f"{name} has a character outside ASCII", not text.isascii()
    yield f"{name} repeats a word", len(set(text.split())) < len(text.split())


def _of_items(name: str, value: Any) -> Facts:
    if hasattr(value, "isna"):
        yield f"{name} has a missing value", value.isna().to_numpy().any()
        yield f"the index of {name} is not 0, 1, 2…", list(value.index) != list(range(len(value)))
        yield f"{name} repeats a row", value.astype(str).duplicated().any()
    elif (numbers := _numbers(value)) is not None and numbers.ndim:
        item = "row" if numbers.ndim > 1 else "value"
        if not (isinstance(value, np.ndarray) and value.dtype.kind == "i"):  # labels start at 0
            yield f"{name} holds a 0", (numbers == 0).any()
        yield f"{name} holds a negative number", (numbers < 0).any()
        yield f"{name} holds no positive number", (numbers <= 0).all()
        yield f"{name} holds NaN", np.isnan(numbers).any()
        yield f"{name} repeats a {item}", len({row.tobytes() for row in numbers}) < len(numbers)
        if numbers.ndim == 1:
            yield f"{name} is not in ascending order", (numbers[1:] < numbers[:-1]).any()
    elif isinstance(value, list | tuple):
        yield f"{name} repeats an item", len(set(map(repr, value))) < len(value)
        yield (
            f"{name} has an empty item",
            any(x in ("", [], None) for x in value if type(x) in (str, list, type(None))),
        )


def _of_pair(first: str, a: Any, second: str, b: Any) -> Facts:
    if type(a) in (int, float) and (numbers := _numbers(b)) is not None and numbers.ndim == 1:
        yield f"{first} equals an element of {second}", (a or type(a) is int) and a in numbers
        yield f"{first} equals no element of {second}", (numbers != a).all()
        yield f"{first} is above every element of {second}", numbers.size and (numbers < a).all()
        yield f"{first} is below every element of {second}", numbers.size and (numbers > a).all()
    elif type(a) is str and isinstance(b, dict | set | list | tuple):
        is_in = any(type(each) is str and each == a for each in b)
        yield from ((f"{first} is in {second}", is_in), (f"{first} is not in {second}", not is_in))


def _of_labels(name: str, value: Any, known: Mapping[str, float]) -> Facts:
    """Whether a class or a cluster is empty."""
    numbers = _numbers(value)
    if numbers is not None and numbers.ndim == 1 and numbers.dtype.kind == "i" and numbers.size:
        for count, size in known.items():
            if 0 <= numbers.min() <= numbers.max() < size != len(numbers):
                words = f"a group is empty: {name} lacks one of the numbers 0 to {count} − 1"
                yield words, len(set(numbers.tolist())) < size


def _has_length(value: Any) -> bool:
    """A sparse matrix and a tensor without axes have `__len__`, and refuse it."""
    try:
        return len(value) >= 0
    except TypeError:
        return False


def _numbers(value: Any) -> np.ndarray | None:
    is_container = isinstance(value, np.ndarray | list | tuple) or hasattr(value, "detach")
    numbers = as_numbers(value) if is_container else None
    return None if numbers is None or numbers.dtype.kind == "c" else numbers
