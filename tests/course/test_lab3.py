"""Lab 3: the reference against known values and brute force, and slips that reach other hooks."""

from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import brute

from solutions.lab3_bandit import reference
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


def edited(right, wrong):
    """The reference with one slip. Its hooks call each other, as a student's do."""
    source = Path(reference.__file__).read_text("utf-8")
    assert right in source
    return source.replace(right, wrong)


@pytest.mark.parametrize("pi", ["3.14", "3.1416", "3.14159"])
def test_a_short_pi_costs_a_little_and_is_named(grade_text, pi):
    result = grade_text(edited("2 * pi", f"2 * {pi}"), "lab3")
    assert 97 < result.score < 100
    assert "π has too few digits" in result.checks[0].diagnosis


@pytest.mark.parametrize(
    ("right", "wrong", "charged"),
    [
        ("2 * pi", "2 * 3.14159", "rastrigin_value"),
        ("improvement > 0", "improvement >= 0", "one_step"),
        ("bounds.index(max(bounds))", "max(zip(bounds, range(99)))[1]", "largest_bound"),
    ],
)
def test_a_slight_slip_is_not_charged_again_in_its_callers(grade_text, right, wrong, charged):
    result = grade_text(edited(right, wrong), "lab3")
    assert [check.id for check in result.checks if check.status != "passed"] == [charged]


def test_a_wrong_reward_leaves_the_points_for_the_right_point(grade_text):
    wrong_sign = edited("(candidate, improvement)", "(candidate, -improvement)")
    (check,) = grade_text(wrong_sign, "lab3", only=["one_step"]).checks
    assert check.score == check.max_score / 2


def test_a_small_constant_is_no_rule_for_untried_arms(grade_text):
    result = grade_text(
        """
        import numpy as np

        def ucb_choose(t, counts, gains, c):
            pulls = counts + 1e-9
            return np.argmax(gains / pulls + c * (np.log1p(t) / pulls) ** 0.5)
        """,
        "lab3",
        only=["ucb_choose"],
    )
    assert [check.score for check in result.checks] == [0, 18]
