"""Project 3's script is verified without the reference, and must agree with it."""

import numpy as np
import pytest

from assignments.project3_clustering.script_files import Mixtures
from assignments.project3_clustering.script_steps import em_misses, kmeans_balance
from solutions.project3_clustering import reference

pytestmark = pytest.mark.parametrize("seed", range(20))


def points(rng):
    shape = rng.integers(40, 90), rng.integers(1, 5)
    return (rng.standard_normal(shape) + rng.normal(0, 5)) * 10 ** rng.uniform(-2, 2)


def test_an_em_step_misses_by_just_what_is_added_to_it(seed):
    rng = np.random.default_rng(seed)
    X = points(rng)
    before = reference.gmm_m_step(X, rng.dirichlet(np.ones(5) / 2, len(X)))
    right = reference.gmm_m_step(X, reference.gmm_e_step(X, *before))
    for changed, unit in enumerate([1, X.std(), X.var()]):
        added = [np.zeros_like(each) for each in right]
        added[changed] = rng.normal(0, 1e-3 * unit, right[changed].shape)
        after = (each + extra for each, extra in zip(right, added, strict=True))
        misses = em_misses(*(Mixtures(*(x[None] for x in each)) for each in (before, after)), X)
        for miss, extra, scale in zip(misses, added, [1, X.std(), X.var()], strict=True):
            assert miss[0] == pytest.approx(abs(extra), abs=1e-9 * scale)


def test_a_kmeans_step_balances_in_any_order_and_nothing_else_does(seed):
    rng = np.random.default_rng(seed)
    X = points(rng)
    history = np.array([X[:5], *reference.kmeans(X, X[:5], 3)])
    history[2] = rng.permutation(history[2])
    assert kmeans_balance(history, X).misses.max() < 1e-9 * X.std()
    history[3, seed % 5, 0] += 1e-3 * X.std()
    assert kmeans_balance(history, X).misses.max() == pytest.approx(1e-3 * X.std())
