"""A condition is given only if it parts the failing inputs from the passing ones."""

import re

import pytest


@pytest.mark.parametrize(
    ("old", "new", "when"),
    [
        ("seq[i] < x", "seq[i] <= x", "`x` equals an element of `seq`"),
        ("    i = 0", "    i = 0 * seq[0]", "`seq` is empty"),
        ("set(labels)", "range(k)", "a group is empty: `labels` lacks one of .* `k` − 1"),
        ("x.sum() / len", "x[:100].sum() / len", r"n is above \d"),
    ],
)
def test_condition(plain, old, new, when):
    (check,) = plain.failed((old, new)).values()
    assert re.match(f"only when {when}", check.when), check.when


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x.sum() / len", "x.max() / len"),
        ("x.sum() / len", "(x.sum() + int(abs(x[0]) * 1e6) % 2) / len"),
    ],
    ids=["always wrong", "wrong at random"],
)
def test_none_is_made_up(plain, old, new):
    (check,) = plain.failed((old, new)).values()
    assert check.when is None
