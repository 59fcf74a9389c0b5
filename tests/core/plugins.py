"""Project 1 plugins for the tests to vary."""

import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs" / "examples" / "project1.py"
RIGHT = EXAMPLE.read_text().replace("x0 @ x0.T", "np.outer(x0, x0)")
ENTROPY_CHECKS = {"entropy_value", "entropy_falls"}


def with_entropy(body, top=""):
    """The right plugin, with `body` run first in `entropy`, which no other hook calls."""
    body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    plugin = RIGHT.replace("def entropy(cov):\n", f"def entropy(cov):\n{body}\n")
    return f"{plugin}\n{textwrap.dedent(top)}\n"


def failures(result):
    return {check.id: check for check in result.checks if check.status != "passed"}


def entropy_failure(result):
    """Asserts that only entropy's checks were lost, and returns the first."""
    assert failures(result).keys() == ENTROPY_CHECKS
    return failures(result)["entropy_value"]
