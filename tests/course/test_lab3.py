"""Lab 3: the reference against known values and brute force."""

import numpy as np
import pytest
from scipy.optimize import brute

from solutions.lab3_bandit.reference import bandit_search, rastrigin, search_step, ucb_choose


@pytest.mark.parametrize(
    ("x", "value"), [([0, 0, 0], 0), ([1, -2], 5), ([0.5], 20.25), ([0.25, 4.5], 50.3125)]
)
def test_values_worked_by_hand(x, value):
    assert rastrigin(np.array(x, float)) == pytest.approx(value)


def test_the_lowest_point_of_the_box_is_the_origin():
    assert brute(rastrigin, [(-5.12, 5.12)] * 2, Ns=41) == pytest.approx([0, 0], abs=1e-4)


@pytest.mark.parametrize(
    ("counts", "gains", "c", "arm"),
    [
        ([5, 0, 0], [9, 0, 0], 1, 1),
        ([1, 4], [0, 4], 1.4, 0),  # with t = 8, the arms tie at c = 2/√(ln 9) = 1.349…
        ([1, 4], [0, 4], 1.3, 1),
        ([4, 2, 2], [0, 1, 1], 1, 1),
    ],
)
def test_choices_worked_by_hand(counts, gains, c, arm):
    assert ucb_choose(8, np.array(counts), np.array(gains, float), c) == arm


@pytest.mark.parametrize(
    ("x", "noise", "ends_at", "reward"),
    [(2, -2, 1, 3), (2, 2, 2, 0), (2, -8, 2, 0), (-4.5, -3, -5.12, 11.325286)],
)
def test_steps_worked_by_hand(x, noise, ends_at, reward):
    point, paid = search_step(np.array([x], float), 0.5, np.array([noise], float))
    assert (*point, paid) == pytest.approx((ends_at, reward))


@pytest.mark.parametrize("seed", range(3))
def test_a_run_can_be_rebuilt_from_its_own_history(seed):
    rng = np.random.default_rng(seed)
    x, steps, noise = rng.uniform(-5, 5, 3), np.array([0.05, 0.5, 3]), rng.normal(size=(150, 3))
    values, arms = bandit_search(x, steps, noise, 4.0)
    rewards = -np.diff(values, prepend=rastrigin(x))
    assert arms[:3].tolist() == [0, 1, 2]
    for t in range(3, len(noise)):
        paid = [rewards[:t][arms[:t] == arm] for arm in range(3)]
        assert arms[t] == np.argmax([r.mean() + 4 * np.sqrt(np.log1p(t) / len(r)) for r in paid])
    for arm, row, value in zip(arms, noise, values, strict=True):
        x = min(x, np.clip(x + steps[arm] * row, -5.12, 5.12), key=rastrigin)
        assert value == pytest.approx(rastrigin(x))
