"""Project 4's reference against scikit-learn and scipy, and its checks from other starts."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm
from sklearn.linear_model import Ridge

from assignments.project4_factorisation import symptoms
from grader.course.discovery import find_assignment
from grader.course.solutions import known_mistakes, reference_functions
from grader.engine.local import LocalPlugin
from grader.engine.replay import cases_of, failures
from grader.engine.verdicts import judge
from grader.preparing import public_cases
from grader.submissions.files import Submission
from solutions.project4_factorisation import hidden_checks, reference

PROJECT = find_assignment("project4")
RNG = np.random.default_rng(0)
USERS, OBJECTS = np.argwhere(RNG.random((7, 9)) < 0.6).T
RATINGS, U, V = RNG.normal(size=len(USERS)), RNG.normal(size=(7, 3)), RNG.normal(size=(9, 3))
STARTS = {
    "normal": lambda rng, shape: rng.standard_normal(shape),
    "small": lambda rng, shape: rng.normal(0, 0.01, shape),
    "uniform": lambda rng, shape: rng.random(shape),
}


def test_the_update_is_ridge_regression():
    updated = reference.pmf_update(USERS, OBJECTS, RATINGS, V, 7, 2, 0.3)
    for user, row in enumerate(updated):
        oracle = Ridge(0.6, fit_intercept=False).fit(
            V[OBJECTS[user == USERS]], RATINGS[user == USERS]
        )
        assert_allclose(row, oracle.coef_)


def test_the_objective_is_the_log_density_less_a_constant():
    def gap(U, V):
        density = norm.logpdf(RATINGS, (U @ V.T)[USERS, OBJECTS], 0.3**0.5).sum()
        density += norm.logpdf(np.vstack([U, V]), 0, 2**-0.5).sum()
        return density - reference.pmf_objective(USERS, OBJECTS, RATINGS, U, V, 2, 0.3)

    assert_allclose(gap(U, V), gap(0 * U, 3 * V))


def test_a_full_table_converges_to_its_shrunken_singular_values():
    table = np.random.default_rng(1).normal(size=(7, 9))
    left, sizes, right = np.linalg.svd(table, full_matrices=False)
    U, fitted, _ = reference.pmf(
        *np.indices((7, 9)).reshape(2, -1), table.ravel(), V, 7, 2, 0.3, 200
    )
    assert_allclose(U @ fitted.T, left[:, :3] * (sizes[:3] - 0.6) @ right[:3], atol=1e-6)


@pytest.mark.parametrize("start", STARTS)
def test_no_start_comes_near_the_held_out_threshold(start):
    users, objects, ratings = hidden_checks.all_ratings().values()
    given = slice(hidden_checks.GIVEN)
    left = ratings - ratings[given].mean()
    for seed in range(20):
        V = STARTS[start](np.random.default_rng(seed), (30, 3))
        U, V, _ = reference.pmf(users[given], objects[given], left[given], V, 40, 10, 0.1, 12)
        errors = (left - (U @ V.T)[users, objects])[given.stop :]
        assert np.sqrt(np.mean(errors**2)) < 0.75 * min(hidden_checks.THRESHOLDS)


@pytest.mark.parametrize("start", ["small", "uniform"])
def test_a_recommenders_symptoms_are_named_from_any_start(start):
    case_set = public_cases(PROJECT)
    checks = [c for c in PROJECT.checks if c.hooks == ["Recommender"] and not c.hidden]
    named = {words for words in vars(symptoms).values() if isinstance(words, str)}
    mistakes = [each for each in known_mistakes(PROJECT) if each.diagnosis in named]
    assert len(mistakes) > 14
    for mistake in mistakes:

        class Restarted(mistake.function):
            def factorise(self, ratings, own, n_iter):
                if np.ptp(own):  # a constant start is the mistake
                    own = STARTS[start](np.random.default_rng(abs(hash(own.sum()))), own.shape)
                return super().factorise(ratings, own, n_iter)

        plugin = LocalPlugin(PROJECT, reference_functions(PROJECT) | {"Recommender": Restarted})

        def attempt(check, portion, plugin=plugin):
            return failures(PROJECT, check, cases_of(case_set, check, portion), plugin)

        found = [each for c in checks for each in judge(c, partial(attempt, c)).failures]
        assert {each.wrong.diagnosis for each in found} == {mistake.diagnosis}, mistake.name


@pytest.mark.parametrize(
    ("old", "new", "score", "words"),
    [
        ("np.random.normal(0, lam**-0.5,", "np.random.normal(0, 1000,", 100, ""),
        ("U.copy(), V.copy()", "U, V", 80, ".copy()"),
        ("users, objects, lam * sigma2", "users, objects, lam", 50, "λ = 2 on the diagonal"),
        ("np.outer(other[j], other[j])", "other[j] @ other[j]", 0, "outer product"),
        ("np.outer(other[j], other[j])", "other[j] @ other[j] * np.eye(d)", 50, "collapse"),
    ],
)
def test_a_script_is_judged_by_its_gradients(session, old, new, score, words):
    text = (PROJECT.solutions / "scripts" / "plain.py").read_text("utf-8").replace(old, new)
    script = Submission("hw4_PMF.py", {"hw4_PMF.py": text.encode()})
    result = session.grade(script, PROJECT, public_cases(PROJECT))
    assert result.score == score
    assert words in "".join(check.diagnosis or "" for check in result.checks)


@pytest.mark.parametrize("change", [{"d": 5}, {"n_objects": 40}])
def test_a_recommenders_factors_have_the_sizes_that_it_was_made_with(change):
    class Resized(reference.Recommender):
        def __init__(self, n_users, n_objects, d, lam, sigma2):
            sizes = {"n_users": n_users, "n_objects": n_objects, "d": d} | change
            super().__init__(**sizes, lam=lam, sigma2=sigma2)

    check = next(each for each in PROJECT.checks if each.id == "fitted_factors")
    plugin = LocalPlugin(PROJECT, reference_functions(PROJECT) | {"Recommender": Resized})
    failure = next(failures(PROJECT, check, public_cases(PROJECT).cases[check.id], plugin))
    assert "It should have shape" in failure.wrong.message
