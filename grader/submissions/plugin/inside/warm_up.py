"""Imported by the zygote, so that first-use costs are paid once and not by every sandbox."""

import numpy as np
import numpy.random

import grader.authoring  # noqa: F401 - plugins may import it, and cannot read it later
from grader.sandbox.chance import replace_entropy

_rows = np.arange(6.0).reshape(3, 2)
_square = np.linalg.inv(_rows.T @ _rows + np.eye(2))
np.linalg.norm(np.linalg.solve(_square, _rows.mean(axis=0)))
np.unique(((_rows - 1) ** 2).sum(axis=1).argmin())  # imports numpy.ma
replace_entropy()
