"""Values as bytes: what crosses to and from the sandbox, and what stored cases hold.

The format is MessagePack with extensions for arrays, big integers and seeds. Decoding builds
plain data only, and never more of it than a small multiple of the bytes given.
"""

import array
import numbers
import struct
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from msgspec.msgpack import Ext
from numpy import ndarray  # `np.ndarray` is slow to look up, as numpy has a __getattr__

_REALS, _INTEGERS, _BIG_INTEGER, _SEED = range(1, 5)
_DTYPES = {_REALS: np.dtype("<f8"), _INTEGERS: np.dtype("<i8")}
_READY = frozenset(_DTYPES.values())
_MAX_INTEGER_BYTES = 1024
_MAX_DEPTH = 8
_SHAPES = [struct.Struct(f"<B{ndim}I") for ndim in range(_MAX_DEPTH + 1)]
_SIZES = [struct.Struct(f"<x{ndim}I") for ndim in range(_MAX_DEPTH + 1)]
"""The same headers, read without their first byte, which is the number of axes."""


class Seed:
    """Pass this to a hook in place of a `numpy.random.Generator`; the hook receives a new one."""

    __slots__ = ("value",)

    def __init__(self, value: int) -> None:
        self.value = int(value)

    def generator(self) -> "np.random.Generator":
        return np.random.default_rng(self.value)

    def __repr__(self) -> str:
        return f"np.random.default_rng({self.value})"


class UnusableError(ValueError):
    """Not made of numbers, or too large. The text completes "it returned …"."""


def _array_to_ext(value: ndarray[Any, Any]) -> Ext:
    code = _REALS if value.dtype.kind == "f" else _INTEGERS
    header = _SHAPES[value.ndim].pack(value.ndim, *value.shape)
    return Ext(code, b"".join([header, value.astype(_DTYPES[code], "C", copy=False).data]))


def _encode_other(value: Any) -> Any:
    if isinstance(value, ndarray):
        return _array_to_ext(value)
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Seed):
        return Ext(_SEED, value.value.to_bytes(16, "little"))
    raise TypeError(f"cannot send or store a {type(value).__name__}")


def _decode_ext(code: int, data: memoryview) -> Any:
    if code in _DTYPES:
        header = _SIZES[data[0]]
        return ndarray(header.unpack_from(data), _DTYPES[code], data, header.size).copy()
    if code == _BIG_INTEGER and len(data) <= _MAX_INTEGER_BYTES:
        return int.from_bytes(data, "little", signed=True)
    if code == _SEED and len(data) == 16:
        return Seed(int.from_bytes(data, "little"))
    raise ValueError("unknown extension")


encode = msgspec.msgpack.Encoder(enc_hook=_encode_other).encode
_decode = msgspec.msgpack.Decoder(ext_hook=_decode_ext).decode


def decode(data: bytes) -> Any:
    try:
        return _decode(data)
    except (ValueError, TypeError, IndexError, struct.error, RecursionError) as error:
        raise UnusableError("bytes that are not a value") from error


def _is_ready(value: Any, max_bytes: int) -> bool:
    """Whether this is the usual kind of answer, which needs no converting."""
    if type(value) is ndarray:
        return value.dtype in _READY and 0 < value.ndim <= _MAX_DEPTH and value.nbytes <= max_bytes
    return type(value) is float or type(value) is np.float64


def encode_answer(value: Any, max_bytes: int) -> bytes:
    """Encode what a hook returned by its value alone, whatever its container or dtype."""
    if _is_ready(value, max_bytes) or (
        type(value) is tuple and all(_is_ready(part, max_bytes // len(value)) for part in value)
    ):
        return encode(value)
    room = max_bytes // 8

    def reserve(count: int) -> None:
        nonlocal room
        room -= count
        if room < 0:
            raise UnusableError(f"more than {max_bytes // 8:,} numbers, far more than it should")

    def plain(item: Any, depth: int) -> Any:
        if type(item) is int and item.bit_length() < 64:
            return item
        if isinstance(item, (ndarray, np.generic)):
            item = np.asarray(item)
            reserve(item.size)
            if item.dtype.kind not in "fiub" or item.ndim > _MAX_DEPTH:
                return plain(item.tolist(), depth + 1)
            return _array_to_ext(item) if item.ndim else _plain_number(item.item())
        if isinstance(item, (Sequence, array.array)) and not isinstance(item, (str, bytes)):
            if depth > _MAX_DEPTH:
                raise UnusableError("lists nested far too deeply")
            reserve(len(item))
            return [float(x) if isinstance(x, float) else plain(x, depth + 1) for x in item]
        return _plain_number(item)

    return encode(plain(value, 0))


def _plain_number(value: Any) -> int | float | Ext:
    if isinstance(value, float):
        return float(value)
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        whole = int(value.numerator)
        if -(2**63) <= whole < 2**63:
            return whole
        size = whole.bit_length() // 8 + 1
        if size > _MAX_INTEGER_BYTES:
            raise UnusableError(f"an integer of more than {8 * _MAX_INTEGER_BYTES} bits")
        return Ext(_BIG_INTEGER, whole.to_bytes(size, "little", signed=True))
    if isinstance(value, numbers.Number):
        number = complex(value)  # type: ignore[call-overload]
        if number.imag:
            raise UnusableError("complex numbers")
        return float(number.real)
    if value is None:
        raise UnusableError("None in place of a number or an array")
    raise UnusableError(f"an object of type {type(value).__name__}, not numbers")
