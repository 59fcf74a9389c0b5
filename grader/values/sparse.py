"""scipy's sparse matrices and arrays. scipy is imported only once there is such a value."""

import sys
from typing import Any

import numpy as np

from grader.values.arrays import Array, as_numbers, worst_entry
from grader.values.kind import Difference, Kind, Scope, Tolerance, literal, show, unlike

_FORMATS = ("bsr", "coo", "csc", "csr", "dia", "dok", "lil")
_MAX_SIDE = 10**7
_MAX_SHOWN_CELLS = 400


class Sparse(Kind):
    """An answer in any format arrives in the declared one."""

    words = "a sparse matrix"
    library = "scipy"

    @staticmethod
    def declares(annotation: Any) -> bool:
        return getattr(annotation, "__module__", "").startswith("scipy.sparse._")

    @staticmethod
    def holds(value: Any) -> bool:
        return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)

    @staticmethod
    def encode(value: Any) -> Any:
        entries = value.tocsr().tocoo()  # in order, with duplicates summed
        is_matrix = type(value).__name__.endswith("matrix")
        return [value.format, is_matrix, list(value.shape), entries.data, entries.row, entries.col]

    @staticmethod
    def decode(simpler: Any) -> Any:
        from scipy import sparse

        form, is_matrix, shape, *arrays = simpler
        if form not in _FORMATS or max(shape) > _MAX_SIDE:
            raise ValueError("an unknown format, or too large a shape")
        data, rows, columns = map(as_numbers, arrays)
        make = sparse.coo_matrix if is_matrix else sparse.coo_array
        matrix = make((data, (rows, columns)), tuple(shape))
        # The other formats take memory for each row or column, however few bytes have come.
        is_modest = shape[form == "csc"] <= 1000 + 100 * matrix.nnz
        return matrix.asformat(form if form in ("coo", "csc") else "csr") if is_modest else matrix

    def conform(self, value: Any, subject: str, scope: Scope) -> Any:
        self.require_shape(value, super().conform(value, subject, scope).shape, subject, scope)
        return self.type(value) if self.type.__name__[:3] in _FORMATS else value

    @classmethod
    def compare(cls, actual: Any, expected: Any, tolerance: Tolerance | None) -> Difference | None:
        if not cls.holds(actual):
            is_dense = Array.holds(actual)
            return (
                Array.compare(actual, expected.toarray(), tolerance)
                if is_dense
                else unlike(actual, expected)
            )
        if actual.shape != expected.shape:
            return Difference(f"it has shape {actual.shape} and should have {expected.shape}")
        cells = (abs(actual) + abs(expected)).nonzero()
        if not len(cells[0]):
            return None
        mine, right = (np.asarray(each.tocsr()[cells]).ravel() for each in (actual, expected))
        if (index := worst_entry(mine, right, tolerance)) is None:
            return None
        words = f"it is {show(mine[index], 7)} and should be {show(right[index], 7)}"
        return Difference(words, str([int(axis[index]) for axis in cells]))

    @staticmethod
    def show(value: Any, digits: int) -> str:
        if np.prod(value.shape) <= _MAX_SHOWN_CELLS:
            return show(value.toarray(), digits)
        return f"a sparse matrix of shape {value.shape}, with {value.nnz} entries"

    @staticmethod
    def literal(value: Any) -> str | None:
        is_small = np.prod(value.shape) <= _MAX_SHOWN_CELLS
        return f"sparse.{type(value).__name__}({literal(value.toarray())})" if is_small else None

    def nonsense(self, right: Any) -> dict[str, Any]:
        return {"all zeros": right * 0}
