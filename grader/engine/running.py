"""Run a check's body on one case."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from grader.authoring.checks import Check
from grader.authoring.expect import least_scale

_SMALL_CASE_SCALE = 1e-3


def run_body(check: Check, values: Mapping[str, Any], small: bool) -> None:
    """`values` holds `student`, `reference` and the case's inputs."""
    token = least_scale.set(_SMALL_CASE_SCALE if small else 0.0)
    try:
        with np.errstate(all="ignore"):  # a wrong answer can be large enough to overflow
            check.body(**{name: values[name] for name in check.parameters})
    finally:
        least_scale.reset(token)
